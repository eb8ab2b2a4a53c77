#include "base/maths/color.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>

bool color_parse(const char *text, Color *color) {
    if (text[0] != '#')
        return false;
    size_t digits = strspn(text + 1, "0123456789abcdefABCDEF");
    if (text[1 + digits] || (digits != 6 && digits != 8))
        return false;
    unsigned long bits = strtoul(text + 1, NULL, 16);
    if (digits == 6)
        bits = bits << 8 | 0xff;
    *color = (Color){(float)(bits >> 24 & 0xff) / 255, (float)(bits >> 16 & 0xff) / 255,
                     (float)(bits >> 8 & 0xff) / 255, (float)(bits & 0xff) / 255};
    return true;
}

uint32_t color_packed(Color color) {
    return (uint32_t)lroundf(color.r * 255) << 24 | (uint32_t)lroundf(color.g * 255) << 16 |
           (uint32_t)lroundf(color.b * 255) << 8 | (uint32_t)lroundf(color.a * 255);
}

Color color_unpacked(uint32_t packed) {
    return (Color){(float)(packed >> 24) / 255, (float)(packed >> 16 & 255) / 255,
                   (float)(packed >> 8 & 255) / 255, (float)(packed & 255) / 255};
}
