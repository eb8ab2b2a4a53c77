/* Hit windows: a weapon's or a socket's shape, swept along the arc that it travelled. */
#pragma once
#include "sim/actor/actor.h"

/* Sweeps every open window up to its montage's frame, then delivers all the hits with state
   changes held, so that a trade is fair. A window hits a target once, and never its own actor or
   through a solid. */
void sweeps_run(World *world);
