/* Queues what moves in the world: actors, their weapons, objects and projectiles. */
#pragma once
#include "view/render/parts.h"
#include "view/render/scenery.h"
#include "view/stage/stage.h"

void world_parts_add(const Stage *stage, const World *world, const Camera *camera, Parts *parts,
                     Scenery *scenery);
