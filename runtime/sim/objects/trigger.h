/* Triggers. Every enter has its leave, even when either side is removed. */
#pragma once
#include "sim/actor/actor.h"
#include "sim/world/object.h"

/* After movement: finds who has entered, left or passed through each trigger in this tick, and then
   tells them all, by actor and then by object, with each actor's leaves first. */
void triggers_step(World *world);

/* For one that is being removed, or has lost its trigger. */
void triggers_leave_all(World *world, Actor *actor);
void trigger_empty(World *world, Object *object);
