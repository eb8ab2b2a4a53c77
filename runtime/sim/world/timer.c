#include "sim/world/timer.h"
#include "sim/world/dispatch.h"
#include "sim/world/entity.h"
#include <assert.h>

static Entity *entity_of(const Timer *timer) {
    return timer->owned.owner ? timer->owned.owner->entity : NULL;
}

static TimerQueue *queue_of(World *world, const Timer *timer) {
    return entity_of(timer) ? &entity_of(timer)->timers : &world->timers;
}

static bool fires_before(const Timer *a, const Timer *b) {
    return a->due_tick != b->due_tick ? a->due_tick < b->due_tick : a->order < b->order;
}

static void put(TimerQueue *queue, int index, Timer *timer) {
    queue->items[index] = timer;
    timer->index = index;
}

/* Puts `timer` where it belongs, starting from the hole at `index`. */
static void sift(TimerQueue *queue, int index, Timer *timer) {
    while (index > 0 && fires_before(timer, queue->items[(index - 1) / 2])) {
        put(queue, index, queue->items[(index - 1) / 2]);
        index = (index - 1) / 2;
    }
    for (int child; (child = 2 * index + 1) < queue->count; index = child) {
        if (child + 1 < queue->count && fires_before(queue->items[child + 1], queue->items[child]))
            child++;
        if (!fires_before(queue->items[child], timer))
            break;
        put(queue, index, queue->items[child]);
    }
    put(queue, index, timer);
}

static void enqueue(World *world, Timer *timer) {
    double due = ceil(timer->start + timer->period * (double)(timer->fired + 1) - ROUNDING_TICKS);
    timer->due_tick = (int64_t)clamp(due, timer->start + 1, 0x1p62);
    TimerQueue *queue = queue_of(world, timer);
    arena_push(world->host->arena, queue, timer);
    sift(queue, queue->count - 1, timer);
}

static void unschedule(World *world, Timer *timer) {
    if (timer->index < 0)
        return;
    TimerQueue *queue = queue_of(world, timer);
    assert(queue->items[timer->index] == timer);
    Timer *last = queue->items[--queue->count];
    if (last != timer)
        sift(queue, timer->index, last);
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
    timer->start = (double)(entity_of(timer) ? entity_of(timer)->clock : world->tick);
    timer->period = seconds * TICK_RATE;
    timer->fired = 0;
    timer->repeats = repeats;
    timer->order = ++world->last_timer;
    enqueue(world, timer);
}

void timers_fire(World *world, TimerQueue *queue, int64_t clock) {
    while (queue->count > 0 && queue->items[0]->due_tick <= clock) {
        Timer *timer = queue->items[0];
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
Hash timers_hash(const TimerQueue *queue) {
    Hash sum = 0;
    for (int i = 0; i < queue->count; i++)
        sum += hash_integer(queue->items[i]->order, queue->items[i]->due_tick);
    return sum;
}
