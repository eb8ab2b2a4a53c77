/* A sphere swept against anything convex. The distance from its centre to the thing is convex
   along the sweep, so Newton's method closes on the first contact from before it and can never
   step past one. It takes one step for a face and a few for an edge.

   A file that includes this defines `separation_at` for its own kind of thing, and so gets a copy
   of the method with that inlined. `local` is that file's sweep, in the thing's frame. */
#pragma once
#include "collision/trace/sweep.h"

#define CONVERGED 1e-9  /* cm; ten times the rounding of a coordinate at the world's edge */
#define THINNEST 1e-5   /* cm; a thinner shape has no usable normal at an edge, and is a line */
#define LOOK_AHEAD 0.01 /* cm past its end, to judge whether a sweep that ends touching goes in */
#define MOST_STEPS 64   /* a graze is the slowest case, and quarters the gap with each step */

/* How far a point is from the thing, negative within it, and the way away from it. */
typedef struct {
    double distance;
    Vec3 normal;
} Separation;

/* Of the sphere's centre, `distance` along the sweep. */
INLINE Separation separation_at(const void *local, double distance);

/* Advances until the thing is `wanted` away. False if that does not happen by `limit`. */
INLINE bool close_in(const void *local, Vec3 direction, double wanted, double limit,
                     double *distance, Separation *separation) {
    for (int step = 0; step < MOST_STEPS; step++) {
        double gap = separation->distance - wanted;
        if (gap <= CONVERGED)
            return true;
        double approach = -vec3_dot(separation->normal, direction);
        if (approach <= 0 || gap - CONVERGED > approach * (limit - *distance + TRACE_TOUCH))
            return false;
        *distance += gap / approach;
        *separation = separation_at(local, *distance);
    }
    return true;
}

/* Sets the contact's `inside` and `distance`. `direction` is the sweep's, in the thing's frame. */
INLINE bool sweep_sphere(const void *local, Vec3 direction, double radius, const Sweep *sweep,
                         Contact *contact, Separation *separation) {
    *separation = separation_at(local, 0);
    contact->distance = 0;
    contact->inside = separation->distance < radius - TRACE_TOUCH;
    if (contact->inside)
        return true;
    if (!close_in(local, direction, radius, sweep->hit->distance, &contact->distance, separation))
        return false;
    /* A shape that only brushes past, as over the seam between two floors, is not stopped. */
    double further = contact->distance;
    Separation deeper = *separation;
    contact->distance = lesser(contact->distance, sweep->length);
    return vec3_dot(separation->normal, direction) < 0 &&
           close_in(local, direction, radius - TRACE_TOUCH, sweep->length + LOOK_AHEAD, &further,
                    &deeper);
}
