/* Colours as designers write them. */
#pragma once
#include "base/maths/maths.h"
#include <stdbool.h>
#include <stdint.h>

/* sRGB with straight alpha, each from 0 to 1. */
typedef struct {
    float r, g, b, a;
} Color;

/* Reads "#rrggbb" or "#rrggbbaa". False, with `color` untouched, for anything else. */
bool color_parse(const char *text, Color *color);

/* With `share` of its opacity, which is brought within 0 to 1. */
static inline Color color_faded(Color color, double share) {
    color.a *= (float)clamp(share, 0, 1);
    return color;
}
/* As 0xrrggbbaa, and back. */
uint32_t color_packed(Color color);
Color color_unpacked(uint32_t packed);
