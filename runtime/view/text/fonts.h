/* Lines of text in any script. A line is cut into runs of one direction, script and font, each
   font being the best installed one that has the characters. */
#pragma once
#include <SDL.h>
#include <stdbool.h>

enum { MOST_LINE_BYTES = 1024 }; /* the rest of a longer line is left out */

typedef struct Fonts Fonts;

typedef struct {
    int pixels; /* the em */
    bool bold, monospace;
} Typeface;

Fonts *fonts_create(void);
void fonts_destroy(Fonts *fonts);

/* Visits the file of each font, plain or bold, that the characters of `text` are drawn in. It may
   visit one twice. */
void fonts_each_file(Fonts *fonts, const char *text, void (*visit)(void *context, const char *path),
                     void *context);

/* In pixels. `text` is `length` bytes of UTF-8. */
int fonts_measure(Fonts *fonts, const char *text, size_t length, Typeface typeface);

/* White on clear, as ARGB8888, with the baseline fonts_baseline down. The caller frees it. NULL if
   there is nothing to see. */
SDL_Surface *fonts_render(Fonts *fonts, const char *text, size_t length, Typeface typeface);

/* Leaves room for the tallest scripts. */
static inline int fonts_baseline(Typeface typeface) {
    return typeface.pixels * 3 / 2;
}
