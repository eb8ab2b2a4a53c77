/* When scripts run. Listeners and state changes wait until no hook is running, so that no script
   has the ground move under it. */
#pragma once
#include "sim/world/world.h"

/* Brackets work that is to count as one hook: `Owner *outer = world_hold(world, caller)`, and then
   `world_release(world, outer)`. The outermost release delivers events and does what was deferred,
   such as changing states. */
Owner *world_hold(World *world, Owner *caller);
void world_release(World *world, Owner *outer_caller);

/* Has the outermost release do the work, once the listeners have heard all. */
void world_defer(World *world, Deferred work);

/* Calls a hook, unless `owner` is NULL or is not running. */
void world_call(World *world, Owner *owner, Hook hook, const Value *arguments, int count);

/* Logs an event; listeners hear it at the next outermost release. `fields` is a table. */
void world_emit(World *world, const char *kind, EntityId entity, Value fields);

/* Logs `refused`, and returns `reason`. */
const char *world_refuse(World *world, const Entity *entity, const char *what, const char *reason);
