#include "base/maths/maths.h"
#include <sleef.h>

/* SLEEF's "cinz" routines are bit for bit the same with and without fused multiply-add. */
#define REPEATABLE(name)                                                                           \
    double __wrap_##name(double x) {                                                               \
        return Sleef_cinz_##name##d1_u10purec(x);                                                  \
    }
#define REPEATABLE_OF_TWO(name)                                                                    \
    double __wrap_##name(double x, double y) {                                                     \
        return Sleef_cinz_##name##d1_u10purec(x, y);                                               \
    }

REPEATABLE(sin)
REPEATABLE(cos)
REPEATABLE(tan)
REPEATABLE(asin)
REPEATABLE(acos)
REPEATABLE(exp)
REPEATABLE(log)
REPEATABLE(log2)
REPEATABLE(log10)
REPEATABLE_OF_TWO(atan2)
REPEATABLE_OF_TWO(pow)

double wrap_degrees(double degrees) {
    if (degrees > -180 && degrees <= 180)
        return degrees + 0.0; /* never -0 */
    double wrapped = remainder(degrees, 360);
    return wrapped == -180 ? 180 : wrapped + 0.0;
}

double sin_degrees(double degrees) {
    double angle = wrap_degrees(degrees);
    if (angle > 90)
        angle = 180 - angle;
    else if (angle < -90)
        angle = -180 - angle;
    return Sleef_cinz_sind1_u10purec(angle * RADIANS_PER_DEGREE);
}

double cos_degrees(double degrees) {
    return sin_degrees(90 - fabs(wrap_degrees(degrees)));
}

double atan2_degrees(double y, double x) {
    if (x == 0 && y == 0)
        return 0;
    return wrap_degrees(Sleef_cinz_atan2d1_u10purec(y, x) / RADIANS_PER_DEGREE);
}

double acos_degrees(double cosine) {
    return Sleef_cinz_acosd1_u10purec(clamp(cosine, -1, 1)) / RADIANS_PER_DEGREE;
}
