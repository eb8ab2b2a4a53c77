/* Only its capsule keeps an actor out of walls, so its weapon and its limbs may reach through a
   thin one. What does is cut off where it goes in. */
#pragma once
#include "view/render/parts.h"
#include "view/stage/stage.h"

typedef struct {
    Cut body, weapon; /* the weapon is the one in hand */
} WallCuts;

WallCuts wall_cuts_find(const Puppet *puppet, const World *world, const Actor *actor);
