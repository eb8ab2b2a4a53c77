#include "sim/world/timer.h"
#include "sim/world/dispatch.h"
#include <assert.h>

TimerClock *timer_clock(World *world, const Timer *timer) {
    return timer->owned.owner ? timer->owned.owner->clock : &world->clock;
}

static bool fires_before(const Timer *a, const Timer *b) {
    return a->due != b->due ? a->due < b->due : a->order < b->order;
}

static void put(TimerClock *clock, int index, Timer *timer) {
    clock->timers.items[index] = timer;
    timer->index = index;
}

/* Puts `timer` where it belongs, starting from the hole at `index`. */
static void sift(TimerClock *clock, int index, Timer *timer) {
    while (index > 0 && fires_before(timer, clock->timers.items[(index - 1) / 2])) {
        put(clock, index, clock->timers.items[(index - 1) / 2]);
        index = (index - 1) / 2;
    }
    for (int child; (child = 2 * index + 1) < clock->timers.count; index = child) {
        if (child + 1 < clock->timers.count &&
            fires_before(clock->timers.items[child + 1], clock->timers.items[child]))
            child++;
        if (!fires_before(clock->timers.items[child], timer))
            break;
        put(clock, index, clock->timers.items[child]);
    }
    put(clock, index, timer);
}

static void enqueue(World *world, Timer *timer) {
    double ticks = ceil(timer->period * (double)(timer->fired + 1) - ROUNDING_TICKS);
    timer->due = timer->start + greater(ticks, 1);
    TimerClock *clock = timer_clock(world, timer);
    arena_push(world->host->arena, &clock->timers, timer);
    sift(clock, clock->timers.count - 1, timer);
}

static void unschedule(World *world, Timer *timer) {
    if (timer->index < 0)
        return;
    TimerClock *clock = timer_clock(world, timer);
    assert(clock->timers.items[timer->index] == timer);
    Timer *last = clock->timers.items[--clock->timers.count];
    if (last != timer)
        sift(clock, timer->index, last);
    timer->index = -1;
}

static void end_timer(World *world, Owned *owned) {
    unschedule(world, (Timer *)owned);
}

void timer_begin(Timer *timer, Owner *owner, ScriptRef script) {
    *timer = (Timer){.index = -1};
    owned_begin(&timer->owned, end_timer, owner, script);
}

void timer_schedule(World *world, Timer *timer, double seconds, bool repeats) {
    assert(timer->owned.active && seconds >= 0);
    unschedule(world, timer);
    timer->start = timer_clock(world, timer)->now;
    timer->period = seconds * TICK_RATE;
    timer->fired = 0;
    timer->repeats = repeats;
    timer->order = ++world->last_timer;
    enqueue(world, timer);
}

static bool has_due(const TimerClock *clock) {
    return clock && clock->timers.count > 0 &&
           clock->timers.items[0]->due <= clock->now + ROUNDING_TICKS;
}

void timers_fire(World *world, TimerClock *clock, TimerClock *other) {
    while (has_due(clock) || has_due(other)) {
        bool is_others = !has_due(clock) || (has_due(other) && other->timers.items[0]->order <
                                                                   clock->timers.items[0]->order);
        Timer *timer = (is_others ? other : clock)->timers.items[0];
        unschedule(world, timer);
        timer->fired++;
        if (timer->repeats)
            enqueue(world, timer);
        Owner *outer = world_hold(world, timer->owned.owner);
        world->host->scripts->timer_fired(world, timer);
        if (timer->index < 0)
            owned_end(world, &timer->owned);
        world_release(world, outer);
    }
}

/* A sum, since a heap's layout is not part of its meaning. */
Hash timers_hash(const TimerClock *clock) {
    Hash sum = 0;
    for (int i = 0; i < clock->timers.count; i++)
        sum += hash_number(clock->timers.items[i]->order, clock->timers.items[i]->due);
    return hash_number(sum, clock->now);
}
