/* One short move along the ground, over slopes and steps. */
#pragma once
#include "collision/mover/footing.h"

typedef struct {
    FootingKind footing; /* at its end */
    Vec3 feet;
    Planes walls; /* level normals of what turned it aside */
} Stride;

/* `wish` is level, and short beside the capsule's radius so that no feature is passed unseen. */
Stride stride_take(const Traversal *traversal, Vec3 feet, Vec3 wish);
