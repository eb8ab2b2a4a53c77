/* Where a blade or a blast touches what it may hurt. */
#pragma once
#include "collision/trace/capsule.h"
#include "sim/actor/actor.h"

typedef struct {
    const Entity *target;
    double gap; /* negative on overlap */
    Vec3 point, normal;
    Name part; /* or NULL */
} Touch;

typedef LIST(Touch) Touches;

/* With the nearest of the actor's `count` hurtboxes, or with its capsule if that is -1. */
Touch touch_actor(Capsule probe, const Actor *target, const Capsule *hurtboxes, int count);

/* One for each solid actor and each object's solid that a sphere overlaps, by id. The list is in
   the arena, for the caller to free. */
Touches touches_in_sphere(const World *world, Vec3 center, double radius);
