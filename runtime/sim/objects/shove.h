/* What a solid that moves does to actors: it carries its riders and pushes whoever is in the way.
   Actors are moved against every other solid, but through each other, so a crowd never stops a
   door. */
#pragma once
#include "sim/actor/actor.h"
#include "sim/world/object.h"

/* For an object that is about to go to `position` and turn by `turn` degrees in one tick. Moves the
   actors and returns NULL; or moves none, and returns one that cannot be got clear. */
Actor *shove_actors(World *world, const Object *object, Vec3 position, double turn);

/* For a solid that has jumped, changed or gone, and was in the box `before`: its riders keep their
   places on it, and all who now overlap it go to the nearest place where they fit. `from` and
   `from_yaw` are where the object was. */
void shove_after_jump(World *world, const Object *object, Box before, Vec3 from, double from_yaw);
