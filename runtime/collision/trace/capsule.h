/* Capsules at any angle, such as a limb or a blade. */
#pragma once
#include "base/maths/vec3.h"

typedef struct {
    Vec3 from, to;
    double radius;
} Capsule;

/* The point of the capsule's axis that is nearest to `point`. */
Vec3 capsule_nearest(Capsule capsule, Vec3 point);

/* The distance between two capsules' surfaces, negative on overlap; with the point on the surface
   of `target` that is nearest the other's axis, and the normal there. */
double capsule_gap(Capsule other, Capsule target, Vec3 *point, Vec3 *normal);
