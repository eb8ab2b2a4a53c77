/* The actors and objects that a level places, and how they follow an edit to it. pairing.h says
   which placement is which. One that play has removed stays away. */
#pragma once
#include "sim/actor/actor.h"

/* Removes the objects of the level before, and spawns all of the world's level: its objects, then
   its actors, and then the objects' scripts start. */
void placements_spawn(World *world);

/* Before the world takes the new `level`: removes those whose placements are gone. */
void placements_remove_lost(World *world, const Level *level);

/* Once the world has new content in place of `old`, and before anything moves: gives every object
   its new form, and moves one by as much as its place was edited. `old_level` is NULL if the
   level is not of the content. */
void placements_rebind_objects(World *world, const Content *old, const Level *old_level);

/* Last: spawns the new placements. An actor whose position, yaw or team was edited takes it; one
   whose brain or data was edited is spawned afresh. */
void placements_follow(World *world, const Level *old_level);
