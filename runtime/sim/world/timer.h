/* Timers, each on the clock of its owner. A task is a timer that its script schedules again each
   time it waits. */
#pragma once
#include "sim/world/owner.h"

typedef struct {
    Owned owned;
    double start, period; /* in ticks; by its clock */
    double due;           /* `start`, and the whole ticks that cover period * (fired + 1) */
    int64_t fired;
    uint64_t order; /* among those due on one tick: the order of scheduling */
    bool repeats;
    int index; /* in its queue, or -1 */
} Timer;

/* Time, as an actor, the world or the rules feel it. */
struct TimerClock {
    double now;           /* in ticks; an actor's time_scale gives it a fraction */
    LIST(Timer *) timers; /* a heap, the next to fire on top */
};

/* The clock that a timer runs by. */
TimerClock *timer_clock(World *world, const Timer *timer);

/* Makes it active, but not yet due. */
void timer_begin(Timer *timer, Owner *owner, ScriptRef script);

/* Makes an active timer due on the first later tick at or past `seconds` from now. */
void timer_schedule(World *world, Timer *timer, double seconds, bool repeats);

/* Fires what is due by two clocks, in the order of scheduling; `other` may be NULL. A timer that is
   not scheduled afterward ends. */
void timers_fire(World *world, TimerClock *clock, TimerClock *other);

Hash timers_hash(const TimerClock *clock);
