/* Keeping a follower's camera out of walls, and its actor in the picture. */
#pragma once
#include "view/stage/follower.h"

#define PROBE_RADIUS 14.0 /* takes in the near plane's corners */

/* Moves `*point` by as much of `offset` as is clear, up to the share `most`. Returns the share that
   is clear. A probe that has no room where it starts, as in a small actor, is made smaller. */
double follower_advance(const Follower *follower, const World *world, Vec3 *point, Vec3 offset,
                        double most);

typedef struct {
    Vec3 pivot, end;
    double shoulder, reach; /* the shares that are clear */
} Arm;

/* As far as walls allow. `actor` may be NULL. */
Arm follower_extend_arm(const Follower *follower, const World *world, const Actor *actor,
                        Quat rotation, Glance glance);

/* Once a tick: eases the arm's length, its step clear of the body and its turn toward the actor. */
void follower_meet_walls(Follower *follower, const World *world, const Actor *actor);
