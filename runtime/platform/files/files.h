/* Whole files on disk. On failure each returns false with errno set. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdio.h>

/* Reads a regular file of at most `limit` bytes (else EFBIG, before reading any). `*bytes` gains a
   zero byte after its end and is the caller's to free. */
bool file_read(const char *path, size_t limit, char **bytes, size_t *size);

/* Creates or replaces a file, and its folders. On failure an existing file is untouched. */
bool file_write(const char *path, const void *bytes, size_t size);

/* The same, but it returns only once the disk has the file. So even a loss of power leaves the old
   one or the new. That takes milliseconds, and is for what cannot be made again. */
bool file_write_durably(const char *path, const void *bytes, size_t size);

/* Adds to a file that is open for appending, past its buffer. On failure no part is added. */
bool file_append(FILE *file, const void *bytes, size_t size);

/* Creates a file, and its folders. EEXIST if anything is at `path`. */
bool file_create(const char *path, const void *bytes, size_t size);

/* Lets whoever may read a file run it. */
bool file_let_run(const char *path);

/* The absolute path, with every link followed, for the caller to free. NULL on failure. */
char *file_real_path(const char *path);

/* Whether `path`, which need not exist yet, is inside `folder` once every link is followed. */
bool file_is_within(const char *path, const char *folder);

/* Whether anything, even a dangling link, is at `path`. */
bool file_exists(const char *path);

/* Where this user's copy of a game keeps a file, for the caller to free; NULL if they have no home.
   `game` may be any text. Nothing is created. */
char *user_data_path(const char *game, const char *file);

bool folder_exists(const char *path);
