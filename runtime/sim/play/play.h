/* Playing a world: all that the layers above need to start it, step it and compare it. */
#pragma once
#include "sim/actor/actor.h"

/* Replaces the level, makes the actors fit it, and spawns its own. */
void world_set_level(World *world, const Level *level);

/* Starts the game's Rules class, if it has one. */
void world_start_rules(World *world);

/* One tick. docs/architecture.md gives the order. */
void world_step(World *world, const TickInput *input);

/* Covers every entity's fields, the random stream and every event so far. Recordings keep the
   version, which must rise whenever the hash of the same play changes. */
enum { WORLD_HASH_VERSION = 2 };
Hash world_hash(const World *world);
