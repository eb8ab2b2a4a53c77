/* Where objects are, and how they get from place to place. */
#pragma once
#include "sim/world/object.h"

/* Ends any glide where it is. */
void motion_stop(World *world, Object *object);

/* Puts it there at once, with its riders, and ends any glide. It cannot be blocked. */
void motion_jump(World *world, Object *object, Vec3 position);

/* Turns it at once, likewise. A glide goes on its way, but turns it no more. */
void motion_face(World *world, Object *object, double yaw);

/* Both, by so much, for an edit of its place: a glide goes on, moved as much. */
void motion_shift(World *world, Object *object, Vec3 offset, double turn);

/* After a change of its solid, its trigger or its solidity; and when it comes or goes. */
void motion_refit(World *world, Object *object);

/* Starts it on its way, in place of any other. It turns by `turn` degrees as it goes. */
void motion_glide(World *world, Object *object, Vec3 to, double turn, double seconds, Ease ease);

/* One tick of its glide, if it has one. All objects are prepared before any steps, so that a glide
   that their hooks begin starts in the next tick, whichever object is the older. */
void motion_prepare(World *world, Object *object);
void motion_step(World *world, Object *object);
