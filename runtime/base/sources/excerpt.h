/* The few lines of a file around the one that a problem points at. */
#pragma once
#include "base/sources/sources.h"

enum { EXCERPT_REACH = 3, EXCERPT_LINES = 2 * EXCERPT_REACH + 1 };

/* All zero is empty. */
typedef struct {
    char *lines[EXCERPT_LINES]; /* as they can be shown: a tab is spaces, and a long one is cut */
    int count;
    int first_number; /* of lines[0] in the file, from 1 */
    int culprit;      /* an index into `lines` */
} Excerpt;

/* Empty unless the problem begins with the `path:line:` of a line in `sources`. */
Excerpt excerpt_take(const Sources *sources, const char *problem);

/* Leaves it empty. */
void excerpt_free(Excerpt *excerpt);
