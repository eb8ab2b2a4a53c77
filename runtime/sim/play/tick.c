/* The order of a tick. An actor spawned during one joins in from the next. */
#include "sim/animation/stance.h"
#include "sim/combat/blade.h"
#include "sim/combat/gun.h"
#include "sim/movement/movement.h"
#include "sim/play/player.h"
#include "sim/world/dispatch.h"

typedef void Phase(World *world, Actor *actor);

/* In a crowd, most of a tick is spent waiting for memory, so a phase may ask for what it will need
   of the actors ahead. Each step along a chain of pointers is asked for nearer than the last. */
typedef void Lookahead(const Actor *far, const Actor *near, const Actor *next);
enum { FAR = 6, NEAR = 3, NEXT = 1, CACHE_LINE = 64 };

static inline void prefetch(const void *memory, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE)
        __builtin_prefetch((const char *)memory + offset);
    __asm__ volatile(""); /* or GCC takes the caller for one with no effect, and drops it */
}

static inline void prefetch_hook(const Owner *near, const Owner *next, const Actor *actor) {
    if (near)
        prefetch(near, 2 * CACHE_LINE);
    if (next && next->instance_memory)
        prefetch(next->instance_memory, CACHE_LINE);
    prefetch((const char *)actor->script_memory - CACHE_LINE, 2 * CACHE_LINE);
}

/* Of the first `count` actors, those that are neither removed nor in hit-stop. */
static inline void each_actor(World *world, int count, Phase *phase, Lookahead *lookahead) {
    for (int i = 0; i < count; i++) {
        Actor *const *actors = &world->actors.items[i];
        if (lookahead && i + FAR < count)
            lookahead(actors[FAR], actors[NEAR], actors[NEXT]);
        if (!actors[0]->removed && !actors[0]->frozen)
            phase(world, actors[0]);
    }
}

static void begin(Actor *actor) {
    actor->previous_position = actor->position;
    actor->previous_yaw = actor->yaw;
    actor->state_changes = 0;
    actor->frozen = actor->hit_stop_ticks > 0;
    if (actor->frozen) {
        actor->hit_stop_ticks--;
        actor->input.now.pressed = actor->input.now.released = 0;
        return;
    }
    actor->clock++;
    actor->carried = (Vec3){0, 0, 0};
    actor->was_carried = false;
}

static void update(World *world, Owner *owner) {
    if (owner && owner->start_tick < world->tick)
        world_call(world, owner, HOOK_UPDATE, (Value[]){value_number(TICK_SECONDS)}, 1);
}

static void think(World *world, Actor *actor) {
    update(world, actor->brain);
    input_latch(&actor->input, actor->clock);
    movement_face_aim(actor);
}

static void before_think(const Actor *far, const Actor *near, const Actor *next) {
    prefetch(far, 2 * CACHE_LINE);
    prefetch(&far->input, 2 * CACHE_LINE);
    prefetch(&far->properties.current[PROPERTY_USE_CONTROL_ROTATION], 1);
    prefetch_hook(near->brain, next->brain, near);
}

static void fire_timers(World *world, Actor *actor) {
    if (actor->timers.count > 0)
        timers_fire(world, &actor->timers, actor->clock);
}

static void act(World *world, Actor *actor) {
    update(world, actor->state);
    update(world, actor->action);
}

static void before_act(const Actor *far, const Actor *near, const Actor *next) {
    prefetch(far, offsetof(Actor, carried));
    prefetch_hook(near->state, next->state, near);
}

static void allot_time(World *world, Actor *actor) {
    (void)world;
    for (int slot = 0; slot < SLOT_COUNT && actor->playing; slot++)
        actor->slots[slot].budget = 1;
}

static void play(World *world, Actor *actor) {
    for (int slot = 0; slot < SLOT_COUNT && actor->playing; slot++)
        playback_advance(world, &actor->slots[slot]);
}

static void move(World *world, Actor *actor) {
    movement_step(world, actor);
    stance_step(world, actor);
}

static void before_move(const Actor *far, const Actor *near, const Actor *next) {
    (void)next;
    prefetch(far, offsetof(Actor, properties.underneath));
    if (near->body)
        prefetch(near->body, 2 * CACHE_LINE);
}

/* Lets the montages that waited for a sweep go on, and says whether there were any. */
static bool resume_montages(World *world, int count) {
    bool any = false;
    for (int i = 0; i < count; i++) {
        for (int slot = 0; slot < SLOT_COUNT && world->actors.items[i]->playing; slot++) {
            Playback *playback = &world->actors.items[i]->slots[slot];
            any |= playback->paused;
            if (playback->paused)
                playback_advance(world, playback);
        }
    }
    return any;
}

static void begin_tick(World *world) {
    event_log_trim(&world->host->events);
    debug_clear(&world->host->debug);
    world->tick++;
    for (int i = 0; i < world->actors.count; i++)
        begin(world->actors.items[i]);
    for (int i = 0; i < world->projectiles.count; i++)
        if (world->projectiles.items[i])
            world->projectiles.items[i]->previous_position = world->projectiles.items[i]->position;
}

void world_step(World *world, const TickInput *input) {
    begin_tick(world);
    int count = world->actors.count;
    players_drive(world, input);
    players_set_present(world, input->present);
    each_actor(world, count, think, before_think);

    timers_fire(world, &world->timers, world->tick);
    each_actor(world, count, fire_timers, NULL);

    update(world, world->rules);
    each_actor(world, count, act, before_act);

    each_actor(world, count, allot_time, NULL);
    each_actor(world, count, play, NULL);

    Owner *outer = world_hold(world, NULL);
    each_actor(world, count, move, before_move);
    world_release(world, outer);

    do
        sweeps_run(world);
    while (resume_montages(world, count));
    projectiles_step(world);

    /* Held, so that two who shoot each other on one tick both do. */
    outer = world_hold(world, NULL);
    each_actor(world, count, gun_step, NULL);
    world_release(world, outer);

    actors_collect(world);
    listeners_compact(world);
}
