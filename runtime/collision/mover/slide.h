/* What is left of a motion once it may go into none of the surfaces that it has met. */
#pragma once
#include "base/maths/vec3.h"

#define MOST_PLANES 8

/* Unit normals. A `count` of zero is empty. */
typedef struct {
    int count;
    Vec3 normals[MOST_PLANES];
} Planes;

/* False, adding nothing, if it is there already or there is no room. */
bool planes_add(Planes *planes, Vec3 normal);

/* The allowed motion nearest to `wish`: along one plane, along the crease of two, or none. It
   never turns back against the wish, which is why nothing jitters in a corner. */
Vec3 planes_clip(const Planes *planes, Vec3 wish);

/* The direction that leaves them all the most directly, or zero if none leaves them all. */
Vec3 planes_way_off(const Planes *planes);

/* As if every plane stood upright, so the height is kept. */
Vec3 planes_clip_as_walls(const Planes *planes, Vec3 wish);

/* As planes_clip, except that level motion is never turned into height, nor slows a fall: steep
   slopes can be neither climbed nor clung to by pushing at them. */
Vec3 planes_clip_without_lift(const Planes *planes, Vec3 wish);
