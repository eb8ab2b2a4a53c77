/* Timers, on the clock of their owner's entity or else of the world. A task is a timer that its
   script schedules again each time it waits. */
#pragma once
#include "sim/world/owner.h"

typedef struct {
    Owned owned;
    double start, period; /* in ticks; it is due at start + period * (fired + 1) */
    int64_t fired, due_tick;
    uint64_t order; /* among those due on one tick: the order of scheduling */
    bool repeats;
    int index; /* in its queue, or -1 */
} Timer;

/* A heap, the next to fire on top. */
typedef LIST(Timer *) TimerQueue;

/* Makes it active, but not yet due. */
void timer_begin(Timer *timer, Owner *owner, ScriptRef script);

/* Makes an active timer due on the first later tick at or past `seconds` from now. */
void timer_schedule(World *world, Timer *timer, double seconds, bool repeats);

/* Fires what is due by `clock`. A timer that is not scheduled afterward ends. */
void timers_fire(World *world, TimerQueue *queue, int64_t clock);

/* 0 for an empty queue. */
Hash timers_hash(const TimerQueue *queue);
