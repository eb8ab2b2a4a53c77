/* A trail samples the pose that gameplay sweeps, several times within each tick. It is therefore a
   true arc at any play rate, and shows just where the weapon can hit. */
#include "sim/animation/stance.h"
#include "view/effects/effects_private.h"
#include <stdlib.h>

#define SAMPLES_PER_FRAME 8.0 /* of the montage */
enum { MOST_SAMPLES_PER_TICK = 48 };

static double frames_per_tick(const Playback *playback) {
    return playback->rate * playback->montage->frame_rate * TICK_SECONDS;
}

/* The latest window of that name to have opened in a section under way. It may have closed again
   within this tick. */
static const Window *find_window(const Actor *actor, const char *name, MontageSlot *slot) {
    const Window *latest = NULL;
    for (MontageSlot each = 0; each < SLOT_COUNT && !latest; each++) {
        const Playback *playback = &actor->animator.slots[each];
        const Section *section = playback->serial ? playback_section(playback) : NULL;
        for (int i = 0; section && i < section->window_count; i++) {
            const Window *window = &section->windows[i];
            if (strcmp(window->name, name) == 0 && window->from <= playback->frame + 1e-6 &&
                (!latest || window->from > latest->from))
                latest = window;
        }
        *slot = each;
    }
    return latest;
}

static void choose_shape(Trail *trail, const Actor *actor, Name socket) {
    double scale = actor->character->model.scale;
    if (socket) {
        Transform offset;
        trail->socket = viewer_socket_mount(actor, socket, scale, &offset);
        trail->base = trail->tip = offset.position;
    } else if (actor->loadout.draw >= DRAW_IN_HAND) {
        const Attachment *attachment = &actor_weapon(actor)->type->attachment;
        trail->socket = attachment->hand_socket;
        trail->base = vec3_scale(attachment->shape_from, scale);
        trail->tip = vec3_scale(attachment->shape_to, scale);
        if (vec3_distance(attachment->shape_from, attachment->shape_to) < attachment->shape_radius)
            trail->base = trail->tip;
    }
}

/* `share` is of the last tick. */
static void add_sample(Trail *trail, const Actor *actor, double frame, double share) {
    Transform socket;
    if (!stance_socket(actor, trail->socket, &actor->animator.slots[trail->slot], frame, &socket))
        return;
    double yaw = actor->entity.previous_yaw +
                 wrap_degrees(actor->entity.yaw - actor->entity.previous_yaw) * share;
    Vec3 position = vec3_lerp(actor->entity.previous_position, actor->entity.position, share);
    Transform body = actor->walker.grip ? (Transform){position, actor_frame(actor).rotation}
                                        : transform_upright(position, yaw);
    Transform place = transform_mul(body, socket);
    if (trail->count == MOST_TRAIL_SAMPLES)
        memmove(trail->samples, trail->samples + 1, (size_t)--trail->count * sizeof(TrailSample));
    trail->samples[trail->count++] =
        (TrailSample){transform_point(place, trail->base), transform_point(place, trail->tip),
                      trail->clock - trail->pace * (1 - share)};
}

static void grow(Trail *trail, const Actor *actor) {
    const Playback *playback = &actor->animator.slots[trail->slot];
    bool same_pass = playback->serial == trail->serial && playback->pass == trail->pass;
    if (trail->in_window && !same_pass) {
        trail->growing = false;
        return;
    }
    double start = same_pass ? trail->frame : playback->frame, span = playback->frame - start;
    double first = 0, last = 1;
    if (trail->in_window && span > 0) {
        first = clamp((trail->from - start) / span, 0, 1);
        last = clamp((trail->to - start) / span, 0, 1);
    }
    int steps =
        (int)clamp(ceil(span * (last - first) * SAMPLES_PER_FRAME), 1, MOST_SAMPLES_PER_TICK);
    for (int step = trail->count ? 1 : 0; step <= steps; step++) {
        double share = lerp(first, last, (double)step / steps);
        add_sample(trail, actor, start + span * share, share);
    }
    trail->serial = playback->serial;
    trail->pass = playback->pass;
    trail->frame = playback->frame;
    if (trail->in_window && playback->frame >= trail->to)
        trail->growing = false;
}

Trail *trail_create(const World *world, const FxCommand *command) {
    const Actor *actor = actor_find(world, command->actor);
    if (!actor)
        return NULL;
    MontageSlot slot = SLOT_BODY;
    const Window *window = command->window ? find_window(actor, command->window, &slot) : NULL;
    Name socket = command->socket ? names_find(world->content->names, command->socket) : NULL;
    if ((command->window && !window) || (command->socket && !socket))
        return NULL;
    if (!socket && window && window->sweep == SWEEP_SOCKET)
        socket = window->socket;

    const Playback *playback = &actor->animator.slots[slot];
    Trail *trail = memory_alloc(sizeof *trail);
    trail->slot = slot;
    trail->serial = playback->serial;
    trail->pass = playback->pass;
    trail->pace = actor->entity.pace > 0 ? actor->entity.pace : 1;
    trail->frame = playback->frame - (window ? frames_per_tick(playback) * trail->pace : 0);
    trail->growing = true;
    if (window) {
        trail->in_window = true;
        trail->from = window->from;
        trail->to = window->to;
    }
    choose_shape(trail, actor, socket);
    grow(trail, actor);
    if (trail->count)
        return trail;
    free(trail);
    return NULL;
}

bool trail_step(Trail *trail, const World *world, const FxCommand *command) {
    const Actor *actor = actor_find(world, command->actor);
    trail->pace = actor ? actor->entity.pace : 1;
    if (trail->pace == 0)
        return true;
    trail->clock += trail->pace;
    if (!actor || (!trail->in_window && trail->clock >= command->duration * TICK_RATE))
        trail->growing = false;
    if (actor && trail->growing)
        grow(trail, actor);
    double newest = trail->samples[trail->count - 1].time;
    return trail->growing || trail->clock - trail->pace - newest < command->life * TICK_RATE;
}
