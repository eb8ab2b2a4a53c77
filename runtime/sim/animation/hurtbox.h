/* Where an actor's hurtboxes are. A pose is sampled only when something comes near. */
#pragma once
#include "collision/trace/capsule.h"
#include "sim/actor/actor.h"

/* Writes all of the character's, in its order. */
void hurtboxes_place(const Actor *actor, Capsule placed[MOST_HURTBOXES]);

/* The same, unless none could touch `probe`. Returns how many were written, or -1 for an actor that
   has only its capsule. */
int hurtboxes_near(const void *entity, Capsule probe, Capsule placed[MOST_HURTBOXES]);

/* The one that a hit struck, or NULL. */
const Hurtbox *hurtbox_of_hit(const World *world, const Hit *hit);

/* The same one's name, or nil. */
Value hurtbox_part(const World *world, const Hit *hit);
