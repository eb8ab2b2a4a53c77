/* The part of an entity that decides what it does: its controls and aim, the brain or player that
   works them, and the state that reads them. sim/combat/state.h changes states. */
#pragma once
#include "sim/data/input.h"
#include "sim/world/owner.h"

typedef struct {
    Name name; /* NULL for no request */
    double priority;
    ScriptRef arguments;
} StateRequest;

typedef struct {
    Owner *brain, *state, *action; /* each may be NULL; `action` is the running one */
    LIST(Owner *) traits; /* every one that it has had; those that are running it has now */
    int state_changes;    /* in this tick */
    bool leaving;         /* the state's last hooks are running */
    bool look_locked;
    double aim_yaw, aim_pitch;
    Input input;

    LIST(Owner *) states; /* every one that it has been in */
    StateRequest request;
    Name last_requested; /* whether or not that request won */
} Controller;
