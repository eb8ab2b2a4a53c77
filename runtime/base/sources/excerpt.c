#include "base/sources/excerpt.h"
#include <stdlib.h>

enum { LONGEST_LINE = 400 };

static char *showable(const char *line, size_t length) {
    char *shown = text_copy("");
    size_t kept = length < LONGEST_LINE ? length : LONGEST_LINE;
    while ((line[kept] & 0xc0) == 0x80)
        kept--;
    for (size_t at = 0; at < kept; at++)
        text_append(&shown, "%.*s", line[at] == '\t' ? 2 : 1, line[at] == '\t' ? "  " : line + at);
    text_append(&shown, "%s", kept < length ? " ..." : "");
    return shown;
}

Excerpt excerpt_take(const Sources *sources, const char *problem) {
    int path_length = (int)strcspn(problem, ":\n");
    char *path = text_format("%.*s", path_length, problem);
    const Source *source = problem[path_length] == ':' ? sources_find(sources, path) : NULL;
    free(path);
    long wanted = source ? strtol(problem + path_length + 1, NULL, 10) : 0;
    Excerpt excerpt = {0};
    const char *line = wanted > 0 ? source->bytes : NULL;
    /* What follows the last newline is a line only for an error at the end of the file. */
    for (int number = 1; line && number - EXCERPT_REACH <= wanted && (*line || number == wanted);
         number++) {
        size_t length = strcspn(line, "\n");
        if (number + EXCERPT_REACH >= wanted)
            excerpt.lines[excerpt.count++] = showable(line, length);
        if (number == wanted) {
            excerpt.culprit = excerpt.count - 1;
            excerpt.first_number = number - excerpt.culprit;
        }
        line = line[length] ? line + length + 1 : NULL;
    }
    if (!excerpt.first_number)
        excerpt_free(&excerpt);
    return excerpt;
}

void excerpt_free(Excerpt *excerpt) {
    for (int i = 0; i < excerpt->count; i++)
        free(excerpt->lines[i]);
    *excerpt = (Excerpt){0};
}
