/* Random play from a seed. It knows the game only by its controls. */
#pragma once
#include "base/maths/random.h"
#include "sim/actor/actor.h"

/* `(Bot){.random = {seed}}` starts one. */
typedef struct {
    Random random;
    InputFrame frame;
    double turn, tilt;            /* degrees a tick, and the pitch that it drifts toward */
    int ticks_to_steer;           /* until it picks a new way to move */
    int ticks_held[MOST_ACTIONS]; /* left for each */
    bool opens_menus;             /* or else it leaves alone any action that is bound to Escape */
} Bot;

/* The next tick's input. `actor` may be NULL. */
InputFrame bot_next(Bot *bot, const Controls *controls, const Actor *actor);
