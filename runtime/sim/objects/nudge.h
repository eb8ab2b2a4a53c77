/* Actors that a solid has moved make room for themselves among the others. */
#pragma once
#include "sim/actor/actor.h"

/* An actor that has been moved, and which way. */
typedef struct {
    Actor *actor;
    Vec3 way;
} Nudge;

typedef LIST(Nudge) Nudges; /* in the arena */

/* Each pushes on whoever it now overlaps, who joins the list, once, and does likewise. Nobody is
   pushed through a solid, or out of its place on a floor that moves. */
void nudges_spread(World *world, Nudges *nudges);
