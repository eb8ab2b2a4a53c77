/* The state machine, and the actions that states run. */
#pragma once
#include "sim/actor/actor.h"

enum { MOST_STATE_CHANGES = 16 }; /* for one actor in one tick */

/* Asks for a change to the State class `name`, made when no hook is running. The highest priority
   wins, then the last. Takes over `arguments`. */
void state_request(World *world, Actor *actor, Name name, ScriptRef arguments);

void state_cancel_request(World *world, Actor *actor);

/* Carries out the actor's request. */
void state_change(World *world, Actor *actor);

/* Leaves the present state for `next`, which may be NULL, without entering that. */
void state_leave(World *world, Actor *actor, Name next);

/* Whether the actor is in a state whose field `key` is true. */
bool state_allows(World *world, const Actor *actor, const char *key);

/* Starts the action of the drawn weapon, or the unarmed one, stopping any that is running. False
   if there is none, or the weapon in hand is changing. */
bool action_start(World *world, Actor *actor);

/* Stops the running action, if any. Its state gets on_action_end, unless that is ending too. */
void action_finish(World *world, Actor *actor);
