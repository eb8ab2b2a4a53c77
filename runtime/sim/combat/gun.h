/* Guns: the trigger, the fire timer, the trace and the reload. */
#pragma once
#include "sim/actor/actor.h"

enum { MOST_PELLETS = 64 };

/* One round, before it is traced. */
typedef struct Shot {
    Vec3 origin, direction;
    int pellets;
    double spread, damage, knockback, trace_length, trace_radius;
    ScriptRef falloff; /* a function from a pellet's distance to a factor on its damage */
} Shot;

/* Reads the trigger and the reload action for one tick, if the actor holds a gun. */
void gun_step(World *world, Actor *actor);

/* Starts a reload. NULL, or the reason that it was refused, which is logged. */
const char *gun_reload(World *world, Actor *actor);

/* Interrupts a reload if the state does not have `can_fire`. */
void gun_check_reload(World *world, Actor *actor);

/* The reload montage, or NULL if it is not reloading. */
Playback *gun_reload_playback(Actor *actor);
