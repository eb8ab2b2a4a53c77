/* The exact test of a sweep against one yawed box, ramp or upright capsule. */
#pragma once
#include "collision/trace/sweep.h"

/* With no width or depth, a prism is the axis of a capsule. */
typedef struct {
    Vec3 center, half;
    double cosine, sine; /* of its yaw */
} Prism;

static inline Vec3 turn(Vec3 a, double cosine, double sine) {
    return (Vec3){a.x * cosine - a.y * sine, a.x * sine + a.y * cosine, a.z};
}

/* A solid's prism, which for a mesh is only its frame; and the box around the solid. */
Prism solid_prism(const SolidForm *form);
Box solid_box(const SolidForm *form, const Prism *prism);

/* Each is false on a miss, and may be for a contact beyond the sweep's nearest so far. */
bool prism_sweep_solid(const Prism *prism, SolidShape shape, const Sweep *sweep, Contact *contact);
bool prism_sweep_capsule(const Prism *axis, double radius, const Sweep *sweep, Contact *contact);
