/* cmocka, with checks of doubles that fail on NaN. */
#pragma once
#include "base/maths/vec3.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* It rounds to floats, and passes a NaN or an infinity. */
#undef assert_float_equal

#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)

#define assert_near(value, expected, tolerance)                                                    \
    check_between(value, (expected) - (tolerance), (expected) + (tolerance), #value, __FILE__,     \
                  __LINE__)

#define assert_at(vector, x, y, z, tolerance)                                                      \
    check_at(vector, (Vec3){x, y, z}, tolerance, #vector, __FILE__, __LINE__)

static inline void check_between(double value, double low, double high, const char *text,
                                 const char *file, int line) {
    if (value >= low && value <= high)
        return;
    print_error("%s is %.12g, not from %.12g to %.12g\n", text, value, low, high);
    _fail(file, line);
}

static inline void check_at(Vec3 value, Vec3 expected, double tolerance, const char *text,
                            const char *file, int line) {
    if (vec3_distance(value, expected) <= tolerance)
        return;
    print_error("%s is (%.12g, %.12g, %.12g), not (%.12g, %.12g, %.12g)\n", text, value.x, value.y,
                value.z, expected.x, expected.y, expected.z);
    _fail(file, line);
}
