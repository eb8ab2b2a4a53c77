/* The actors that a level places, and how they follow an edit to it. Placements have no names, so
   each new one is paired with an old one that is the same; failing that, with the nearest that is
   left with the same character, brain and data, and counts as an edit of that one. */
#pragma once
#include "sim/actor/actor.h"

/* Spawns all of the world's level. */
void placements_spawn(World *world);

/* Before the world takes the new `level`: removes the actors whose placements are gone. */
void placements_remove_lost(World *world, const Level *level);

/* After it has: spawns the new placements, and applies the edits. An actor whose position, yaw or
   team was edited takes it; one whose brain or data was edited is spawned afresh. */
void placements_follow(World *world, const Level *old_level);
