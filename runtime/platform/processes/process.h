/* About this run of the program. */
#pragma once

/* As it was typed, such as "build/release/riposte". */
const char *process_program_name(void);

/* The file that it is running from. */
const char *process_program_file(void);

/* Visits the file of each shared library that it has loaded, apart from those of the C library. */
void process_each_library(void (*visit)(void *context, const char *path), void *context);
