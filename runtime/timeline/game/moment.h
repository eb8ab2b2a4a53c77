/* What one actor or object was doing at the end of one tick, for the inspector. Every Name lasts as
   long as the game. */
#pragma once
#include "sim/play/play.h"

enum { MOMENT_NAMES = 8 };

/* A list of names ends at a NULL, or after MOMENT_NAMES. */
typedef struct {
    int64_t tick;
    bool exists; /* if not, only `tick` and `events` are set */
    Vec3 position;
    double yaw, health;
    bool frozen;                          /* by hit-stop */
    bool moving, solid, visible, touched; /* of an object */
    Name state, action, weapon;           /* each may be NULL */
    struct {
        uint32_t serial; /* tells one playing from the next; 0 if there is none */
        Name montage, section;
        double frame;
    } slots[SLOT_COUNT];
    Name windows[MOMENT_NAMES];                     /* that are open */
    Name held[MOMENT_NAMES], pressed[MOMENT_NAMES]; /* actions, whether a player's or a brain's */
    LIST(Event *) events; /* of this tick that name it, in any field; `refused` is one */
} Moment;

/* Overwrites `moment`, which may be all zero. For 0 it takes every event. */
void moment_take(Moment *moment, const World *world, EntityId id);
void moment_free(Moment *moment);
