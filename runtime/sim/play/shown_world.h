/* A world to be drawn for one player, in which everything is where sim/sight/ says that they see
   it. The view and the effect scripts read it as they would any world, so whatever follows an
   actor, such as a health bar, a trail or a sound, needs to know nothing of lag. */
#pragma once
#include "sim/world/world.h"

typedef struct ShownWorld ShownWorld;

ShownWorld *shown_world_create(void);
void shown_world_destroy(ShownWorld *shown);

/* `world` itself if the player sees the present. A copy is only to be read, and lasts until `world`
   changes or this is next called. */
const World *shown_world_of(ShownWorld *shown, const World *world, int player);
