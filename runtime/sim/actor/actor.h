/* Actors: the entities that are characters, and so have every part. */
#pragma once
#include "sim/actor/animator.h"
#include "sim/actor/controller.h"
#include "sim/actor/loadout.h"
#include "sim/actor/walker.h"
#include "sim/world/collider.h"
#include "sim/world/entity.h"
#include "sim/world/world.h"

enum { MOST_ACTORS = 16384 };

/* In each part, the members that every tick reads stand together, since a crowd does not fit in the
   processor's cache. */
struct Actor {
    Entity entity;
    const Character *character;
    Collider collider;
    Walker walker;
    Controller controller;
    Loadout loadout;
    Animator animator;
};

/* Of an entity that is an actor, or NULL. */
static inline Actor *actor_of(const Entity *entity) {
    return (Actor *)entity;
}

/* NULL if there is none, or it has been removed. */
Actor *actor_find(const World *world, ActorId id);

/* NULL unless it is carried. */
Actor *actor_carrier(const Actor *actor);

/* The index of the player who drives it, or -1. */
int actor_player(const World *world, const Actor *actor);

static inline double actor_number(const Actor *actor, MovementNumber number) {
    return actor->walker.numbers[number];
}

/* The weapon in hand or being drawn, or NULL. */
static inline Weapon *actor_weapon(const Actor *actor) {
    return actor->loadout.held < 0 ? NULL : actor->loadout.weapons.items[actor->loadout.held];
}

MovementMode actor_movement_mode(const Actor *actor);
Shape actor_shape(const Actor *actor);
Vec3 actor_center(const Actor *actor);
Vec3 actor_eye(const Actor *actor);
Vec3 actor_aim(const Actor *actor);

/* Where its skeleton is: upright at its feet, unless it is carried. */
Transform actor_frame(const Actor *actor);
