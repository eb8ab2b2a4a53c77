/* Scalar maths with the same bits on every processor. Angles are in degrees.
   The linker also sends every call of libm's sin, cos, pow and the like here, Lua's included. */
#pragma once
#include <math.h>

#define RADIANS_PER_DEGREE (3.14159265358979323846 / 180)

/* Exact at multiples of 90. */
double sin_degrees(double degrees);
double cos_degrees(double degrees);

/* Within (-180, 180]; 0 for (0, 0). */
double atan2_degrees(double y, double x);

/* `cosine` is clamped to [-1, 1] first. */
double acos_degrees(double cosine);

/* The same direction, within (-180, 180]. */
double wrap_degrees(double degrees);

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline double lerp(double from, double to, double share) {
    return from + (to - from) * share;
}

/* A NaN's sign and payload differ between processors, so it is made the one NAN wherever it could
   become text or bits. */
static inline double plain_nan(double number) {
    return isnan(number) ? (double)NAN : number;
}
