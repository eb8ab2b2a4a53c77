/* Where an object is shown. It needs no memory: the world keeps where each was a tick ago. */
#pragma once
#include "sim/world/object.h"

/* Upright. `blend` runs from the tick before, 0, to the last tick, 1. */
Transform object_place(const Object *object, double blend);

/* How far it turned in the last tick. */
double object_turn(const Object *object);

/* Where the last tick took a point that was on it. */
Vec3 object_carry(const Object *object, Vec3 point);

/* A box or a ramp in the world, about its solid, model file or trigger, or else a small
   one on its origin. */
SolidForm object_outline(const Object *object, double blend);
