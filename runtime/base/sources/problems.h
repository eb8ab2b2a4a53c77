/* What is wrong with a game's files, gathered so that one run reports it all. Each line reads
   `path:line: message`, or `path: key.path[2]: message` for a JSON value. */
#pragma once
#include "base/memory.h"
#include "base/text.h"
#include <stdio.h>

/* All zero is empty. */
typedef struct {
    char **items;
    int count, capacity;
    size_t reports; /* calls of problems_add, even those that added no line */
} Problems;

/* A line already there is not added again. Past 200 lines, one more says that others follow. */
void problems_add(Problems *problems, const char *format, ...) PRINTF_LIKE(2, 3);

/* Whether problems_add would drop any further line. */
bool problems_are_full(const Problems *problems);

/* The lines joined by newlines, for the caller to free. */
char *problems_text(const Problems *problems);
void problems_print(const Problems *problems, FILE *stream);

/* Releases everything and leaves the list empty. */
void problems_clear(Problems *problems);
