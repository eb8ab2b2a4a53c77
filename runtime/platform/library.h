/* Shared libraries that are opened while the program runs. They stay until it ends. */
#pragma once

typedef struct Library Library;

/* Both give NULL on failure, and library_error then says why. */
Library *library_open(const char *file_name);
void *library_find(Library *library, const char *symbol);

const char *library_error(void);
