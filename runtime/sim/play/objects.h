/* The life of objects: coming, waking, following a reload, and going. */
#pragma once
#include "sim/world/object.h"

/* Why one cannot be made of this entry now, for the caller to free; or NULL. */
char *object_refusal(const World *world, const ObjectEntry *entry);

/* Puts it in the world. Its script does not run until object_start, so that all of a level's
   objects can be there by then. */
Object *object_create(World *world, const ObjectEntry *entry);

/* Calls `start`, unless it has been removed. */
void object_start(World *world, Object *object);

/* All who are in its trigger leave it first. */
void object_remove(World *world, Object *object);

/* Frees the removed objects. No hook may be running. */
void objects_collect(World *world);

/* Starts the tick of those that are awake, and puts to sleep those with nothing left to do. */
void objects_begin_tick(World *world);

/* Calls `phase` for each that is awake, by id, but for those made in this tick. */
void objects_each_awake(World *world, void (*phase)(World *, Object *));

/* The world has new content in place of `old`, and the object has `entry` in place of its own.
   Makes it so, and runs no script. */
void object_rebind(World *world, Object *object, const Content *old, const ObjectEntry *entry);

/* Once everything has been rebound: starts a class that is new, and empties a trigger that is gone.
 */
void object_resume(World *world, Object *object);
