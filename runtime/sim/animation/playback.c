#include "sim/animation/playback.h"
#include "sim/animation/root_motion.h"
#include "sim/movement/movement.h"
#include "sim/world/dispatch.h"
#include <assert.h>

/* Rates such as 0.1 do not add up to whole frames exactly. */
#define ROUNDING_FRAMES 1e-7

/* The share of its first section in which a montage turns the actor to `warp_yaw`. */
#define TURN_SHARE 0.25

Playback *playback_find(Actor *actor, uint32_t serial) {
    for (int slot = 0; serial && slot < SLOT_COUNT; slot++)
        if (actor->animator.slots[slot].serial == serial)
            return &actor->animator.slots[slot];
    return NULL;
}

bool playback_in_window(const Playback *playback, const char *name) {
    for (uint32_t left = playback->open_windows; left; left &= left - 1)
        if (strcmp(playback_section(playback)->windows[__builtin_ctz(left)].name, name) == 0)
            return true;
    return false;
}

uint32_t playback_sweeping(const Playback *playback) {
    uint32_t sweeping = 0;
    for (uint32_t left = playback->open_windows; left; left &= left - 1)
        if (playback_section(playback)->windows[__builtin_ctz(left)].sweep != SWEEP_NONE)
            sweeping |= left & -left;
    return sweeping;
}

static void emit_named(World *world, const Playback *playback, const char *kind, Name name) {
    world_emit(
        world, kind, playback->owner->entity->id,
        VALUE_FIELDS({"montage", value_text(playback->montage->name)}, {"name", value_text(name)}));
}

static void tell_owner(World *world, const Playback *playback, Hook hook, Name name) {
    world_call(world, playback->owner, hook, (Value[]){value_text(name)}, 1);
}

static void close_window(World *world, Playback *playback, int window) {
    Name name = playback_section(playback)->windows[window].name;
    playback->open_windows &= ~(1U << window);
    for (int i = playback->struck.count - 1; i >= 0; i--)
        if (playback->struck.items[i].window == window)
            list_remove(&playback->struck, i);
    emit_named(world, playback, "window_close", name);
    tell_owner(world, playback, HOOK_ON_WINDOW_CLOSE, name);
}

void playback_close_windows(World *world, Playback *playback, uint32_t windows) {
    while (playback->open_windows & windows)
        close_window(world, playback, __builtin_ctz(playback->open_windows & windows));
}

static void open_window(World *world, Playback *playback, const Cue *cue) {
    const Actor *actor = actor_of(playback->owner->entity);
    if (!playback_sweeping(playback)) {
        playback->swept_frame = playback->frame;
        playback->swept_position = actor->entity.position;
        playback->swept_yaw = actor->entity.yaw;
    }
    playback->open_windows |= 1U << cue->window;
    emit_named(world, playback, "window_open", cue->name);
    tell_owner(world, playback, HOOK_ON_WINDOW_OPEN, cue->name);
}

static void enter_section(World *world, Playback *playback, int section) {
    playback->section = section;
    playback->frame = 0;
    playback->next_cue = 0;
    playback->pass++;
    playback->announced = false;
    emit_named(world, playback, "section", playback_section(playback)->name);
}

/* Who is to hear that a montage has ended. */
typedef struct {
    Owner *owner;
    Name montage;
    const char *reason;
} Ending;

/* Empties the slot. Its windows are closed. */
static Ending vacate(World *world, Playback *playback, const char *reason) {
    Actor *actor = actor_of(playback->owner->entity);
    Ending ending = {playback->owner, playback->montage->name, reason};
    if (root_motion_moves(playback))
        movement_end_root_motion(actor);
    assert(!playback->open_windows);
    if (playback->handle)
        world->host->scripts->playback_ended(world, playback);
    for (int i = 0; i < playback->marks.count; i++)
        world->host->scripts->release(world, playback->marks.items[i].function);
    arena_free_list(world->host->arena, &playback->marks);
    arena_free_list(world->host->arena, &playback->struck);
    arena_free_list(world->host->arena, &playback->warps);
    actor->animator.playing &= ~(1U << (playback - actor->animator.slots));
    *playback = (Playback){0};
    world_emit(
        world, "montage_end", actor->entity.id,
        VALUE_FIELDS({"montage", value_text(ending.montage)}, {"reason", value_text(reason)}));
    return ending;
}

static void announce_ending(World *world, Ending ending) {
    if (ending.owner && !ending.owner->ending)
        world_call(world, ending.owner, HOOK_ON_MONTAGE_END,
                   (Value[]){value_text(ending.montage), value_text(ending.reason)}, 2);
}

static void end(World *world, Playback *playback, const char *reason) {
    uint32_t serial = playback->serial;
    Owner *outer = world_hold(world, world->caller);
    playback_close_windows(world, playback, UINT32_MAX);
    if (playback->serial == serial)
        announce_ending(world, vacate(world, playback, reason));
    world_release(world, outer);
}

void playback_stop(World *world, Playback *playback) {
    end(world, playback, "interrupted");
}

static void occupy(World *world, Playback *playback, Owner *owner, const PlayRequest *request) {
    assert(!playback->serial && request->rate >= 0);
    *playback = (Playback){
        .serial = ++world->last_playback,
        .montage = request->montage,
        .owner = owner,
        .handle = request->handle,
        .on_notify = request->on_notify,
        .rate = request->rate,
        .turns = request->turns,
        .warp_yaw = request->warp_yaw,
        .turn_frames = request->montage->sections[request->section].frames * TURN_SHARE,
    };
    actor_of(owner->entity)->animator.playing |= 1U << request->montage->slot;
    for (int i = 0; i < request->warp_count; i++)
        arena_push(world->host->arena, &playback->warps, request->warps[i]);
    world_emit(world, "montage_start", owner->entity->id,
               VALUE_FIELDS({"montage", value_text(request->montage->name)}));
    enter_section(world, playback, request->section);
}

void playback_start(World *world, Owner *owner, const PlayRequest *request) {
    Playback *playback = &actor_of(owner->entity)->animator.slots[request->montage->slot];
    Owner *outer = world_hold(world, world->caller);
    playback_close_windows(world, playback, UINT32_MAX);
    Ending replaced = playback->serial ? vacate(world, playback, "interrupted") : (Ending){0};
    occupy(world, playback, owner, request);
    if (!owner->running) /* a closing window's hook has stopped it */
        playback_stop(world, playback);
    if (replaced.owner != owner)
        announce_ending(world, replaced);
    world_release(world, outer);
}

void playback_jump(World *world, Playback *playback, int section) {
    uint32_t serial = playback->serial, pass = playback->pass;
    Owner *outer = world_hold(world, world->caller);
    playback_close_windows(world, playback, UINT32_MAX);
    if (playback->serial == serial && playback->pass == pass) {
        bool moved = root_motion_moves(playback);
        enter_section(world, playback, section);
        if (moved && !root_motion_moves(playback))
            movement_end_root_motion(actor_of(playback->owner->entity));
    }
    world_release(world, outer);
}

static void fire_cue(World *world, Playback *playback, const Cue *cue) {
    Actor *actor = actor_of(playback->owner->entity);
    switch (cue->kind) {
    case CUE_WINDOW_CLOSE: playback_close_windows(world, playback, 1U << cue->window); break;
    case CUE_WINDOW_OPEN: open_window(world, playback, cue); break;
    case CUE_NOTIFY:
        emit_named(world, playback, "notify", cue->name);
        if (playback->on_notify)
            playback->on_notify(world, actor, cue->name);
        tell_owner(world, playback, HOOK_ON_NOTIFY, cue->name);
        break;
    }
}

/* The next thing to happen in a section: a cue, else a mark, else its end. */
typedef struct {
    double frame;
    const Cue *cue;
    FrameMark *mark;
} Stop;

static Stop next_stop(Playback *playback) {
    const Section *section = playback_section(playback);
    Stop stop = {.frame = section->frames};
    if (playback->next_cue < section->cue_count) {
        stop.cue = &section->cues[playback->next_cue];
        stop.frame = stop.cue->frame;
    }
    for (int i = 0; i < playback->marks.count; i++) {
        FrameMark *mark = &playback->marks.items[i];
        bool ahead = mark->section == section->name && mark->fired_pass != playback->pass &&
                     mark->frame >= playback->frame;
        bool at_end = !stop.cue && !stop.mark && mark->frame == stop.frame;
        if (ahead && (mark->frame < stop.frame || at_end))
            stop = (Stop){.frame = mark->frame, .mark = mark};
    }
    return stop;
}

/* Spends the budget on going toward `frame`, and says whether it got there. */
static bool travel(World *world, Playback *playback, double frame) {
    double frames_per_tick = playback->rate * playback->montage->frame_rate / TICK_RATE;
    double reach = playback->frame + playback->budget * frames_per_tick;
    bool arrives = frame <= reach + ROUNDING_FRAMES;
    if (!arrives)
        playback->budget = 0;
    else if (frame > playback->frame + ROUNDING_FRAMES)
        playback->budget = greater(0, reach - frame) / frames_per_tick;
    frame = arrives ? frame : reach;
    root_motion_apply(world, playback, frame);
    playback->frame = frame;
    return arrives;
}

static void arrive(World *world, Playback *playback, Stop stop) {
    if (stop.cue) {
        playback->next_cue++;
        fire_cue(world, playback, stop.cue);
    } else if (stop.mark) {
        stop.mark->fired_pass = playback->pass;
        Owner *outer = world_hold(world, playback->owner);
        world->host->scripts->mark_reached(world, playback->owner, stop.mark->function);
        world_release(world, outer);
    } else if (playback_section(playback)->next >= 0) {
        playback_jump(world, playback, playback_section(playback)->next);
    } else {
        end(world, playback, "finished");
    }
}

void playback_advance(World *world, Playback *playback) {
    uint32_t serial = playback->serial;
    playback->paused = false;
    while (serial && playback->serial == serial) {
        if (!playback->announced) {
            playback->announced = true;
            tell_owner(world, playback, HOOK_ON_SECTION, playback_section(playback)->name);
            continue;
        }
        Stop stop = next_stop(playback);
        if (!travel(world, playback, stop.frame))
            return;
        if (playback->frame > playback->swept_frame && playback_sweeping(playback)) {
            playback->paused = true;
            return;
        }
        arrive(world, playback, stop);
    }
}

static Playback *owned_playback(Owner *owner, int slot) {
    Playback *playback = &actor_of(owner->entity)->animator.slots[slot];
    return playback->serial && playback->owner == owner ? playback : NULL;
}

void playbacks_close_owned(World *world, Owner *owner) {
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (owned_playback(owner, slot))
            playback_close_windows(world, owned_playback(owner, slot), UINT32_MAX);
}

void playbacks_stop_owned(World *world, Owner *owner) {
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        if (owned_playback(owner, slot))
            playback_stop(world, owned_playback(owner, slot));
}
