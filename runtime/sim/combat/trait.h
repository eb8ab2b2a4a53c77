/* Traits: scripts that an actor has beside its state, such as stamina or a status effect. It has at
   most one of each class. */
#pragma once
#include "sim/actor/actor.h"

/* NULL unless the actor has it now. */
Owner *trait_find(const Actor *actor, Name name);

/* Starts one with a new instance, or calls `refresh` on the one that it has. NULL, or the reason
   that it was refused, which is logged. `arguments` stay the caller's. */
const char *trait_add(World *world, Actor *actor, Name name, ScriptRef arguments);

/* Does nothing to one that has ended, or is ending. */
void trait_end(World *world, Owner *trait);

/* For an actor that is being removed. */
void traits_end(World *world, Actor *actor);
