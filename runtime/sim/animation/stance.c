#include "sim/animation/stance.h"
#include "sim/movement/movement.h"
#include "sim/world/dispatch.h"

const Clip *stance_clip(const Rig *rig, const Playback *playback, double frame, double *seconds) {
    const Clip *clip = playback->serial ? rig_clip(rig, playback_section(playback)->clip) : NULL;
    /* Just short of the end, where a looping clip would wrap. */
    if (clip)
        *seconds = clip->seconds * lesser(frame / playback_section(playback)->frames, 1 - 1e-9);
    return clip;
}

void stance_find_locomotion(Actor *actor) {
    const Rig *rig = actor->character->model.rig;
    Name name = actor->animator.locomotion;
    actor->animator.locomotion_clip = rig ? rig_clip(rig, name) : NULL;
}

static bool is_gait(const Clip *clip) {
    return clip && clip->speed > 0;
}

void stance_change_locomotion(Actor *actor) {
    bool was_gait = is_gait(actor->animator.locomotion_clip);
    stance_find_locomotion(actor);
    if (!was_gait || !is_gait(actor->animator.locomotion_clip))
        actor->animator.locomotion_phase = 0;
}

void stance_step(World *world, Actor *actor) {
    const Clip *clip = actor->animator.locomotion_clip;
    if (!clip)
        return;
    double pace = 1;
    if (clip->speed > 0)
        pace = vec3_length(vec3_flat(actor->walker.velocity)) /
               (clip->speed * actor->character->model.scale);
    double from = actor->animator.locomotion_phase,
           to = from + pace * entity_tick_seconds(&actor->entity) / clip->seconds;
    actor->animator.locomotion_phase = clip->loops ? to - floor(to) : lesser(to, 1);
    if (!actor->walker.on_ground || actor->animator.slots[SLOT_BODY].serial)
        return;
    for (int i = 0; i < clip->step_count; i++) {
        double step = clip->steps[i] / clip->seconds;
        if ((step > from && step <= to) || (clip->loops && step + 1 <= to))
            world_emit(
                world, "footstep", actor->entity.id,
                VALUE_FIELDS({"position", value_vector(actor->entity.position)},
                             {"surface", value_text(movement_ground_surface(world, actor))}));
    }
}

static const Clip *slot_clip(const Actor *actor, MontageSlot slot, const Playback *moved,
                             double frame, double *seconds) {
    const Playback *playback = &actor->animator.slots[slot];
    return stance_clip(actor->character->model.rig, playback,
                       playback == moved ? frame : playback->frame, seconds);
}

/* Returns the clip that is uppermost, or NULL. */
static const Clip *sample(Pose *pose, const Actor *actor, const Playback *moved, double frame) {
    const Rig *rig = actor->character->model.rig;
    double seconds = 0;
    const Clip *clip = slot_clip(actor, SLOT_BODY, moved, frame, &seconds);
    if (clip) {
        pose_sample(pose, rig, clip, seconds);
        return clip;
    }
    clip = actor->animator.locomotion_clip;
    pose_sample(pose, rig, clip, clip ? actor->animator.locomotion_phase * clip->seconds : 0);
    const Clip *upper = slot_clip(actor, SLOT_UPPER, moved, frame, &seconds);
    if (!upper && actor->loadout.draw >= DRAW_IN_HAND) {
        upper = rig_clip(rig, actor_weapon(actor)->type->attachment.hold);
        seconds = actor->entity.time.now * TICK_SECONDS;
    }
    if (!upper)
        return clip;
    Pose other;
    pose_sample(&other, rig, upper, seconds);
    pose_blend(pose, rig, &other, 1, true);
    return upper;
}

void stance_pose(const Actor *actor, const Playback *playback, double frame, Pose *pose) {
    const Clip *clip = sample(pose, actor, playback, frame);
    pose_resolve(pose, actor->character->model.rig,
                 clip ? clip->aim * actor->controller.aim_pitch : 0);
}

bool stance_socket(const Actor *actor, Name socket, const Playback *playback, double frame,
                   Transform *place) {
    const Model *model = &actor->character->model;
    const Socket *found = model->rig ? rig_socket(model->rig, socket) : NULL;
    if (!found)
        return false;
    Pose pose;
    stance_pose(actor, playback, frame, &pose);
    *place = pose_socket(&pose, found);
    place->position = vec3_scale(place->position, model->scale);
    return true;
}

bool stance_socket_in_world(const Actor *actor, Name socket, Transform *place) {
    if (!stance_socket(actor, socket, NULL, 0, place))
        return false;
    *place = transform_mul(actor_frame(actor), *place);
    return true;
}
