/* Files that a command has been told to write. A slip in such a path must not cost anybody's work,
   so an output takes the place only of an earlier one of its kind. */
#pragma once
#include "base/sources/problems.h"
#include <stdbool.h>
#include <stdio.h>

/* Whether there is nothing to lose at `path`, or a file that starts with `opening`. If not, it adds
   a problem, in which `kind` is such as "a recording". */
bool output_may_replace(const char *path, const char *kind, const char *opening,
                        Problems *problems);

/* The same for a command that has yet to start: it prints the problem. `path` may be NULL. */
bool output_check(const char *path, const char *kind, const char *opening);

/* The first of "fight.rec", "fight-2.rec" and so on that is free, for the caller to free. */
char *output_free_name(const char *stem, const char *extension);

/* As file_write, and then keeps the file open for file_append. Until fclose, or the end of the
   process, any other claim on it fails with EBUSY. NULL on failure, with errno set. */
FILE *output_claim(const char *path, const void *bytes, size_t size);
