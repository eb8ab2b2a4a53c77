/* The exact test of a sweep against one triangle, which stops it from either side. */
#pragma once
#include "collision/trace/sweep.h"

/* Its front is the side of (b - a) x (c - a). It must have some area. */
typedef struct {
    Vec3 corners[3];
} Triangle;

/* Out of its front; zero if it has no area. */
Vec3 triangle_normal(const Triangle *triangle);

/* False on a miss, and may be for a contact beyond the sweep's nearest so far. */
bool triangle_sweep(const Triangle *triangle, const Sweep *sweep, Contact *contact);

/* Whether the shape, at the start of the sweep, touches the triangle; and if so, where. */
bool triangle_touches(const Triangle *triangle, const Sweep *sweep, Contact *contact);
