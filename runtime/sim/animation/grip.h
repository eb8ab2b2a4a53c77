/* One actor carrying another at a socket. The one that is carried does not move by itself, and does
   not block its carrier, nor any that carries that one; all else still meets it. */
#pragma once
#include "sim/actor/actor.h"

enum { DEEPEST_GRIP = 8 }; /* of actors that carry one another */

typedef struct Grip {
    Owned owned;
    Actor *carried;
    Name socket;
    Vec3 offset; /* in the socket's frame */
    double yaw;
    Vec3 place; /* where it last put the carried one's feet */
} Grip;

/* Why `carrier` cannot take up `carried`, as the end of a sentence about the carrier; or NULL. */
const char *grip_refusal(const World *world, const Actor *carrier, const Actor *carried);

/* The caller fills in all but `owned` and `place`. Any other grip on the same actor ends. When this
   one ends, the actor goes to the nearest place where it fits, on its carrier's side of any wall.
 */
void grip_begin(World *world, Grip *grip, Owner *owner, ScriptRef script);

/* Brings every carried actor to its socket. */
void grips_follow(World *world);

/* It has been teleported, and so is all that it carries. */
void grips_take_along(World *world, const Actor *carrier);
