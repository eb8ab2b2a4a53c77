/* Damage: who may refuse it, and what it does when nobody has. */
#pragma once
#include "sim/actor/actor.h"

typedef struct Damage {
    double amount, knockback;
    double hit_stop; /* seconds, for the one who is hurt */
    ActorId source;
    const char *kind;
    const char *part; /* of the hurtbox that was struck, whose factor `amount` has had; or NULL */
    Vec3 point, direction;
    bool has_point, has_direction; /* else they follow from where the two stand */

    /* The table that hooks see and edit, which is made if there is none; and what keeps the text of
       a hook's refusal. */
    ScriptRef table, refusal;
} Damage;

/* Asks an actor's state, equipment, brain and traits, or an object's class, each of which may edit
   or refuse it; then takes the health and calls on_hurt. NULL, or the reason for a refusal, which
   is logged and which lasts until damage_release. The world must be held. */
const char *damage_deal(World *world, Entity *target, Damage *damage);
void damage_release(World *world, Damage *damage);
