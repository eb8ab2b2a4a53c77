/* The order of a tick. An actor spawned during one joins in from the next. */
#include "sim/animation/playback.h"
#include "sim/animation/stance.h"
#include "sim/combat/blade.h"
#include "sim/combat/gun.h"
#include "sim/combat/projectile.h"
#include "sim/movement/movement.h"
#include "sim/play/play.h"
#include "sim/play/player.h"
#include "sim/play/spawn.h"
#include "sim/world/dispatch.h"
#include <assert.h>

typedef void Phase(World *world, Actor *actor);

/* Of the first `count` actors, those that are neither removed nor in hit-stop. */
static void each_actor(World *world, int count, Phase *phase) {
    for (int i = 0; i < count; i++) {
        Actor *actor = world->actors.items[i];
        if (!actor->entity.removed && !actor->entity.frozen)
            phase(world, actor);
    }
}

static void begin(Actor *actor) {
    actor->controller.state_changes = 0;
    if (!entity_begin_tick(&actor->entity)) {
        actor->controller.input.now.pressed = actor->controller.input.now.released = 0;
        return;
    }
    actor->walker.carried = (Vec3){0, 0, 0};
    actor->walker.was_carried = false;
}

static void update(World *world, Owner *owner) {
    if (owner && owner->start_tick < world->tick)
        world_call(world, owner, HOOK_UPDATE, (Value[]){value_number(TICK_SECONDS)}, 1);
}

static void think(World *world, Actor *actor) {
    update(world, actor->controller.brain);
    input_latch(&actor->controller.input, actor->entity.clock);
    movement_face_aim(actor);
}

static void fire_timers(World *world, Actor *actor) {
    if (actor->entity.timers.count > 0)
        timers_fire(world, &actor->entity.timers, actor->entity.clock);
}

static void act(World *world, Actor *actor) {
    update(world, actor->controller.state);
    update(world, actor->controller.action);
}

static void allot_time(World *world, Actor *actor) {
    (void)world;
    for (int slot = 0; slot < SLOT_COUNT && actor->animator.playing; slot++)
        actor->animator.slots[slot].budget = 1;
}

static void play(World *world, Actor *actor) {
    for (int slot = 0; slot < SLOT_COUNT && actor->animator.playing; slot++)
        playback_advance(world, &actor->animator.slots[slot]);
}

static void move(World *world, Actor *actor) {
    movement_step(world, actor);
    stance_step(world, actor);
}

/* Lets the montages that waited for a sweep go on, and says whether there were any. */
static bool resume_montages(World *world, int count) {
    bool any = false;
    for (int i = 0; i < count; i++) {
        for (int slot = 0; slot < SLOT_COUNT && world->actors.items[i]->animator.playing; slot++) {
            Playback *playback = &world->actors.items[i]->animator.slots[slot];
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
    assert(world->hold_depth == 0 && world->deferred.count == 0);
    begin_tick(world);
    int count = world->actors.count;
    players_drive(world, input);
    players_set_present(world, input->present);
    each_actor(world, count, think);

    timers_fire(world, &world->timers, world->tick);
    each_actor(world, count, fire_timers);

    update(world, world->rules);
    each_actor(world, count, act);

    each_actor(world, count, allot_time);
    each_actor(world, count, play);

    Owner *outer = world_hold(world, NULL);
    each_actor(world, count, move);
    world_release(world, outer);

    do
        sweeps_run(world);
    while (resume_montages(world, count));
    projectiles_step(world);

    /* Held, so that two who shoot each other on one tick both do. */
    outer = world_hold(world, NULL);
    each_actor(world, count, gun_step);
    world_release(world, outer);

    actors_collect(world);
    listeners_compact(world);
}
