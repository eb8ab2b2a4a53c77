/* What a solid that moves does to actors: it carries its riders and pushes whoever is in the way.
   Actors are moved against every other solid, but through each other, so a crowd never stops a
   door. */
#pragma once
#include "sim/actor/actor.h"
#include "sim/world/object.h"

typedef void ObjectMove(World *world, Object *object, Stand to);

/* For an object that is to go to `to` in one tick. Moves the actors, has `move` take it there and
   returns NULL; or moves nothing, and returns an actor that cannot be got clear. */
Actor *shove_actors(World *world, Object *object, Stand to, ObjectMove *move);

/* For a solid that has jumped, changed or gone, and was in the box `before`: its riders keep their
   places on it, and all who now overlap it go to the nearest place where they fit. */
void shove_after_jump(World *world, const Object *object, Box before, Stand was);
