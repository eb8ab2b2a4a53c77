/* Colours as designers write them. */
#pragma once
#include <stdbool.h>

/* sRGB with straight alpha, each from 0 to 1. */
typedef struct {
    float r, g, b, a;
} Color;

/* Reads "#rrggbb" or "#rrggbbaa". False, with `color` untouched, for anything else. */
bool color_parse(const char *text, Color *color);
