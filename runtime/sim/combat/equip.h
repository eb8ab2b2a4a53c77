/* Drawing weapons and putting them away. A refusal is logged, changes nothing, and is returned as
   its reason; NULL is success. */
#pragma once
#include "sim/actor/actor.h"

/* A fresh copy of a weapon for an actor, in its holster. */
Weapon *weapon_create(World *world, Actor *actor, const WeaponType *type);
void weapon_destroy(World *world, Weapon *weapon);

/* The index of the carried weapon with this name, or -1. */
int weapon_find(const Actor *actor, const char *name);

/* Adds one to what it carries, in its holster. */
const char *equip_give(World *world, Actor *actor, const WeaponType *type);

/* Takes one away, whatever the actor's state. If it is in hand, it is put away first. */
const char *equip_take(World *world, Actor *actor, const char *name);

/* Draws a weapon, or puts it away if it is the one in hand. */
const char *equip_weapon(World *world, Actor *actor, const char *name);

/* Puts away the weapon in hand. An unfinished draw may be given up in any state. */
const char *equip_nothing(World *world, Actor *actor);

/* Runs begin_equip and, for DRAW_COMPLETE, end_equip: whichever this draw has not yet had. */
void equip_advance(World *world, Actor *actor, DrawPhase phase);

/* Leaves the actor unarmed, whatever its state. */
void equip_drop(World *world, Actor *actor);

/* Gives up an unfinished draw, unless `next` is the state that it is waiting for. */
void equip_state_changes(World *world, Actor *actor, Name next);
