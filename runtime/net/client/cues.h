/* Which events a client's presentation gets, and when. Those that the player caused go when they
   are first predicted, and all others when they are confirmed. A tick may be stepped many times,
   and a correction may move an event to another tick or change its details, yet each is cued once.
 */
#pragma once
#include "sim/play/play.h"

typedef struct {
    Hash key;
    int64_t press, tick;
    bool claimed, was_claimed; /* by an event since the last rewind, and before it */
} Foreseen;

/* All zero is empty. */
typedef struct {
    LIST(Foreseen) foreseen; /* cued, and not yet confirmed */
    LIST(Event *) waiting;   /* for the presentation, oldest first */
    LIST(Event *) held;      /* until the others are drawn at their tick */
} Cues;

/* One tick, just stepped. */
typedef struct {
    int64_t first_event;
    ActorId actors[2]; /* the player's, before and after it */
    int64_t press;     /* which of the player's presses it took, counting from 1; or 0 */
    bool confirmed;
    bool holds; /* the events that others caused */
} SteppedTick;

void cues_add_tick(Cues *cues, const World *world, const SteppedTick *tick);

/* The world has gone back to its confirmed tick. */
void cues_rewind(Cues *cues, int64_t confirmed_tick);

/* After all, the ticks beyond that one stand as they were predicted. */
void cues_resume(Cues *cues, int64_t confirmed_tick);

/* The others are now drawn at this tick. */
void cues_release(Cues *cues, int64_t shown_tick);

void cues_clear_waiting(Cues *cues);
void cues_free(Cues *cues);
