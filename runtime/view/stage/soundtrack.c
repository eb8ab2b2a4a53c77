#include "view/stage/soundtrack.h"
#include "base/text.h"
#include "sim/world/entity.h"
#include <stdlib.h>

static void free_cue(SoundCue *cue) {
    free((char *)cue->command.name);
    free(cue);
}

void soundtrack_free(Soundtrack *track) {
    for (int i = 0; i < track->cues.count; i++)
        free_cue(track->cues.items[i]);
    free(track->cues.items);
    free(track->loops.items);
    *track = (Soundtrack){0};
}

static EntityId source_of(const FxCommand *sound) {
    return sound->actor ? sound->actor : sound->object;
}

bool sound_place(FxCommand *sound, const World *world) {
    const Entity *entity = source_of(sound) ? entity_find(world, source_of(sound)) : NULL;
    if (entity) {
        sound->placed = true;
        sound->position = entity->position;
    }
    return !source_of(sound) || (entity && !entity->removed);
}

static bool is_there(const SoundCue *cue, const World *world) {
    FxCommand sound = cue->command;
    return cue->start_tick == world->start_tick && sound_place(&sound, world);
}

static bool same_name(const FxCommand *a, const FxCommand *b) {
    return a->name && b->name ? strcmp(a->name, b->name) == 0 : a->name == b->name;
}

/* Whether `command` changes or stops the loop. */
static bool is_about(const FxCommand *command, const FxCommand *loop) {
    bool stops = command->kind == FX_STOP_SOUND;
    return source_of(command) == source_of(loop) &&
           (same_name(command, loop) || (stops && !command->name)) &&
           ((stops && !command->placed) ||
            (command->placed == loop->placed && vec3_equal(command->position, loop->position)));
}

static void put_in_effect(Soundtrack *track, const World *world, SoundCue *cue) {
    SoundCues *loops = &track->loops;
    if (cue->command.kind == FX_MUSIC) {
        track->music = cue;
        return;
    }
    if (!is_there(cue, world))
        return;
    bool is_full = loops->count == MOST_LOOPS;
    for (int i = loops->count - 1; i >= 0; i--) {
        const SoundCue *loop = loops->items[i];
        if (is_about(&cue->command, &loop->command) || (is_full && !is_there(loop, world)))
            list_remove(loops, i);
    }
    if (cue->command.kind == FX_SOUND && loops->count < MOST_LOOPS)
        list_push(loops, cue);
}

void soundtrack_step(Soundtrack *track, const World *world) {
    SoundCues *cues = &track->cues;
    if (track->jumps) {
        track->music = NULL;
        track->played = track->loops.count = 0;
        track->tick = world->tick;
        track->jumps = false;
        while (track->played < cues->count && cues->items[track->played]->tick <= world->tick)
            put_in_effect(track, world, cues->items[track->played++]);
    }
    /* A client's tick may slip back without its events being heard again. */
    if (world->tick > track->tick)
        track->tick = world->tick;
    /* This tick is being played again, and its scripts will say what it sounds like now. */
    while (track->played < cues->count && cues->items[track->played]->tick <= track->tick) {
        free_cue(cues->items[track->played]);
        list_remove(cues, track->played);
    }
}

static bool is_going_on(const Soundtrack *track, const SoundCue *cue) {
    for (int i = 0; i < track->loops.count; i++)
        if (track->loops.items[i] == cue)
            return true;
    return cue == track->music;
}

/* Keeps what is going on, and the later half of the past. */
static void forget_oldest(Soundtrack *track) {
    int kept = 0, count = track->cues.count;
    for (int i = 0; i < count; i++) {
        SoundCue *cue = track->cues.items[i];
        if (i >= track->played / 2 || is_going_on(track, cue))
            track->cues.items[kept++] = cue;
        else
            free_cue(cue);
    }
    track->played -= count - kept;
    track->cues.count = kept;
}

/* The cue whose sound `command` goes on with, or NULL. */
static const SoundCue *continued_by(const Soundtrack *track, const World *world,
                                    const FxCommand *command) {
    if (command->kind == FX_MUSIC)
        return track->music && same_name(&track->music->command, command) ? track->music : NULL;
    for (int i = 0; i < track->loops.count; i++) {
        const SoundCue *loop = track->loops.items[i];
        if (is_about(command, &loop->command) && is_there(loop, world))
            return loop;
    }
    return NULL;
}

bool soundtrack_note(Soundtrack *track, const World *world, const FxCommand *command) {
    bool stops = command->kind == FX_STOP_SOUND;
    if (command->kind != FX_MUSIC && !stops && !(command->kind == FX_SOUND && command->loop))
        return false;
    const SoundCue *old = continued_by(track, world, command);
    if (stops ? !old
              : old && old->command.volume == command->volume &&
                    old->command.pitch == command->pitch && old->command.range == command->range)
        return true;
    SoundCue *cue = memory_alloc(sizeof *cue);
    *cue = (SoundCue){track->tick, old ? old->voice : ++track->voice_count, world->start_tick,
                      *command};
    cue->command.name = command->name ? text_copy(command->name) : NULL;
    if (track->played >= MOST_CUES)
        forget_oldest(track);
    SoundCues *cues = &track->cues;
    list_push(cues, cue);
    for (int i = cues->count - 1; i > track->played; i--)
        cues->items[i] = cues->items[i - 1];
    cues->items[track->played++] = cue;
    put_in_effect(track, world, cue);
    return true;
}

int soundtrack_loops(const Soundtrack *track, const World *world, SoundLoop loops[MOST_LOOPS]) {
    int count = 0;
    for (int i = 0; i < track->loops.count && !world->paused; i++) {
        const SoundCue *cue = track->loops.items[i];
        loops[count] = (SoundLoop){cue->voice, cue->command};
        count += is_there(cue, world) && sound_place(&loops[count].sound, world);
    }
    return count;
}
