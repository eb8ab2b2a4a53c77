#include "base/sources/problems.h"
#include <stdlib.h>

enum { MOST_PROBLEMS = 200 };

void problems_add(Problems *problems, const char *format, ...) {
    problems->reports++;
    if (problems->count == MOST_PROBLEMS)
        list_push(problems, text_copy("there are more problems; mend these first"));
    if (problems->count > MOST_PROBLEMS)
        return;
    va_list arguments;
    va_start(arguments, format);
    char *line = text_vformat(format, arguments);
    va_end(arguments);
    for (int i = 0; i < problems->count; i++) {
        if (strcmp(problems->items[i], line) == 0) {
            free(line);
            return;
        }
    }
    list_push(problems, line);
}

bool problems_are_full(const Problems *problems) {
    return problems->count > MOST_PROBLEMS;
}

char *problems_text(const Problems *problems) {
    char *text = text_copy("");
    for (int i = 0; i < problems->count; i++)
        text_append(&text, "%s%s", i ? "\n" : "", problems->items[i]);
    return text;
}

void problems_print(const Problems *problems, FILE *stream) {
    for (int i = 0; i < problems->count; i++)
        fprintf(stream, "%s\n", problems->items[i]);
}

void problems_clear(Problems *problems) {
    for (int i = 0; i < problems->count; i++)
        free(problems->items[i]);
    free(problems->items);
    *problems = (Problems){0};
}
