/* Small flying things: swept each tick, drawn as a prop, and resting where they land. */
#pragma once
#include "sim/sight/history.h"

enum { MOST_PROJECTILES = 16384 };

typedef struct Projectile {
    Owned owned;
    uint32_t id;
    int index; /* in the world's list */
    Name prop; /* or NULL */
    Vec3 position, previous_position, velocity;
    Vec3 direction; /* where the prop's +X points */
    double gravity, radius;
    double last_tick;  /* by the world's clock; it ends after this one */
    ActorId source;    /* never struck */
    EntityId launcher; /* the object whose script started it, which it never strikes either; or 0 */
    bool collides;

    bool stuck, is_in_actor;
    EntityId stuck_to;                  /* it rides on this actor or object, and ends with it */
    Vec3 stuck_offset, stuck_direction; /* in that one's frame */
    ActorId passed;                     /* the actor last struck, if it flew on */
} Projectile;

/* The caller fills in how it starts. */
void projectile_launch(World *world, Projectile *projectile, Owner *owner, ScriptRef script);

/* Sets one flying again, even from within its own hit. */
void projectile_set_velocity(Projectile *projectile, Vec3 velocity);

/* Puts one that is stuck in its place on whatever it is stuck to. */
void projectile_ride(Projectile *projectile, Stand bearer);

/* Objects have just moved. A solid that has run into a projectile is struck by it. */
void projectiles_meet_movers(World *world);

void projectiles_step(World *world);

/* Copies those that may have to be drawn in the past. */
void projectiles_keep(World *world, PastTick *past);

/* One that is good only for drawing. */
Projectile projectile_recall(const PastProjectile *past);
