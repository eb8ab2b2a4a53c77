/* Bringing actors into the world, and taking them out. */
#pragma once
#include "sim/actor/actor.h"

/* Its state's `enter` and its brain's `start` have run on return, and may have removed it.
   NULL, with nothing changed, at MOST_ACTORS. */
Actor *actor_spawn(World *world, const Character *character, const Placement *placement);

/* Runs its last hooks and takes it out of play. */
void actor_remove(World *world, Actor *actor);

/* Frees the removed actors. No hook may be running. */
void actors_collect(World *world);
