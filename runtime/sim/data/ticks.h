/* The simulation's time, which is whole ticks. */
#pragma once
#include "base/maths/maths.h"
#include <stdint.h>

enum { TICK_RATE = 60 };
#define TICK_SECONDS (1.0 / TICK_RATE)

/* What a comparison of ticks allows for: in binary, 0.1 s is a little more than 6. */
#define ROUNDING_TICKS 1e-6

/* The whole ticks that it takes for `seconds` to pass. */
static inline int64_t ticks_covering(double seconds) {
    return (int64_t)clamp(ceil(seconds * TICK_RATE - ROUNDING_TICKS), 0, INT32_MAX);
}
