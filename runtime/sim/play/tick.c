/* The order of a tick. An actor spawned during one joins in from the next. */
#include "sim/animation/grip.h"
#include "sim/animation/playback.h"
#include "sim/animation/stance.h"
#include "sim/combat/blade.h"
#include "sim/combat/gun.h"
#include "sim/combat/projectile.h"
#include "sim/movement/movement.h"
#include "sim/objects/motion.h"
#include "sim/objects/trigger.h"
#include "sim/play/objects.h"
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

static void begin(const World *world, Actor *actor) {
    actor->controller.state_changes = 0;
    bool runs = entity_begin_tick(&actor->entity, world->paused);
    /* The floor will have gone by the time that it moves, unless a pause holds that too. */
    if (actor->entity.pace == 0 && !world->paused)
        movement_leave_floor(world, actor);
    if (!runs) {
        actor->controller.input.now.pressed = actor->controller.input.now.released = 0;
        return;
    }
    actor->walker.montage_travel = (Vec3){0, 0, 0};
    actor->walker.moved_by_montage = false;
}

static void update(World *world, Owner *owner) {
    if (!owner || owner->start_tick == world->tick)
        return;
    bool has_own_time = owner->entity && owner->entity->kind->is_actor;
    Value dt = value_number(has_own_time ? entity_tick_seconds(owner->entity) : TICK_SECONDS);
    world_call(world, owner, HOOK_UPDATE, &dt, 1);
}

static void think(World *world, Actor *actor) {
    update(world, actor->controller.brain);
    input_latch(&actor->controller.input, actor->entity.clock);
    movement_face_aim(actor);
}

static void fire_timers(World *world, Actor *actor) {
    if (actor->entity.time.timers.count > 0)
        timers_fire(world, &actor->entity.time, NULL);
}

static void act(World *world, Actor *actor) {
    update(world, actor->controller.state);
    update(world, actor->controller.action);
    for (int i = 0; i < actor->controller.traits.count; i++)
        update(world, actor->controller.traits.items[i]);
}

static void update_object(World *world, Object *object) {
    if (object->may_update)
        update(world, object->owner);
}

static void allot_time(World *world, Actor *actor) {
    (void)world;
    for (int slot = 0; slot < SLOT_COUNT && actor->animator.playing; slot++)
        actor->animator.slots[slot].budget = actor->entity.pace;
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

static void enter(const World *world, TickPhase phase) {
    phase_begin(&world->host->phases, phase);
}

static void begin_tick(World *world) {
    event_log_trim(&world->host->events);
    debug_clear(&world->host->debug);
    world->tick++;
    enter(world, PHASE_INPUT);
    world->play_time += 1 / world->time_scale;
    world->rules_clock.now++;
    world->clock.now += !world->paused;
    for (int i = 0; i < world->actors.count; i++)
        begin(world, world->actors.items[i]);
    objects_begin_tick(world);
    for (int i = 0; i < world->projectiles.count; i++)
        if (world->projectiles.items[i])
            world->projectiles.items[i]->previous_position = world->projectiles.items[i]->position;
}

/* All of a tick that a pause leaves out, up to the rules' update. */
static void start_play(World *world, int count) {
    each_actor(world, count, think);
    enter(world, PHASE_TIMERS);
    timers_fire(world, &world->rules_clock, &world->clock);
    each_actor(world, count, fire_timers);
}

static void finish_play(World *world, int count) {
    each_actor(world, count, act);
    objects_each_awake(world, update_object);
    objects_each_awake(world, motion_prepare);
    objects_each_awake(world, motion_step);
    projectiles_meet_movers(world);

    enter(world, PHASE_MONTAGES);
    each_actor(world, count, allot_time);
    each_actor(world, count, play);

    enter(world, PHASE_MOVEMENT);
    Owner *outer = world_hold(world, NULL);
    each_actor(world, count, move);
    grips_follow(world);
    world_release(world, outer);
    triggers_step(world);

    enter(world, PHASE_HITS);
    do
        sweeps_run(world);
    while (resume_montages(world, count));
    enter(world, PHASE_SHOTS);
    projectiles_step(world);

    /* Held, so that two who shoot each other on one tick both do. */
    outer = world_hold(world, NULL);
    each_actor(world, count, gun_step);
    world_release(world, outer);
    grips_follow(world); /* hooks may have moved a socket since */
}

void world_step(World *world, const TickInput *input) {
    assert(world->hold_depth == 0 && world->deferred.count == 0);
    bool plays = !world->paused;
    begin_tick(world);
    int count = world->actors.count;
    players_drive(world, input);
    players_set_present(world, input->present);
    players_deliver_commands(world);
    if (plays)
        start_play(world, count);
    else
        timers_fire(world, &world->rules_clock, NULL);
    enter(world, PHASE_UPDATES);
    update(world, world->rules);
    if (plays)
        finish_play(world, count);
    actors_collect(world);
    objects_collect(world);
    listeners_compact(world);
    PastTick *past = history_keep(world);
    if (past)
        projectiles_keep(world, past);
}
