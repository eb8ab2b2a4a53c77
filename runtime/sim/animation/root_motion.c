/* Warping corrects as it goes: each step takes its share of whatever error is left, so a step that
   a wall shortened is made up later. On each axis the share follows the montage's own travel, which
   keeps a climb rising before it goes forward. */
#include "sim/animation/root_motion.h"
#include "sim/actor/actor.h"
#include "sim/movement/movement.h"

/* A warp takes steps of at most this many frames, so that it goes round a corner the same way at
   any play rate. */
#define WARP_STEP_FRAMES 0.5
#define MOST_WARP_STEPS 64

static const WarpTarget *target_at(const Playback *playback, const Section *section, bool last) {
    const WarpTarget *fallback = NULL;
    for (int i = 0; i < playback->warps.count; i++) {
        const WarpTarget *target = &playback->warps.items[i];
        if (target->section == section->name)
            return target;
        if (!target->section && last)
            fallback = target;
    }
    return fallback;
}

/* How much of its travel a section has made by `frame`. */
static double travelled_share(const Section *section, double frame) {
    return clamp((frame - section->motion_from) / (section->motion_to - section->motion_from), 0,
                 1);
}

static Vec3 travel_by_clip(const Model *model, const Section *section, double from, double to) {
    const Clip *clip = model->rig ? rig_clip(model->rig, section->clip) : NULL;
    double pace = clip ? clip->seconds / section->frames : 0;
    return vec3_scale(vec3_sub(clip_travel(model->rig, clip, to * pace),
                               clip_travel(model->rig, clip, from * pace)),
                      model->scale);
}

Vec3 root_motion_travel(const Model *model, const Section *section, double from, double to) {
    if (section->moves_by_clip)
        return travel_by_clip(model, section, from, to);
    return vec3_scale(section->root_motion,
                      travelled_share(section, to) - travelled_share(section, from));
}

static Vec3 travel_between(const Playback *playback, const Section *section, double from,
                           double to) {
    return root_motion_travel(&actor_of(playback->owner->entity)->character->model, section, from,
                              to);
}

/* What lies between a playback and its next warp target. */
typedef struct {
    const WarpTarget *target; /* NULL if there is none */
    Vec3 travel, effort;      /* the sum of the root motion, and of its size on each axis */
    double frames;
} Remainder;

static Remainder remainder_of(const Playback *playback, double from) {
    Remainder left = {0};
    const Montage *montage = playback->montage;
    int index = playback->section;
    for (int seen = 0; playback->warps.count && seen < montage->section_count; seen++) {
        const Section *section = &montage->sections[index];
        Vec3 travel = travel_between(playback, section, from, section->frames);
        left.travel = vec3_add(left.travel, travel);
        left.effort = vec3_add(left.effort, (Vec3){fabs(travel.x), fabs(travel.y), fabs(travel.z)});
        left.frames += section->frames - from;
        left.target = target_at(playback, section, section->next < 0);
        if (left.target || section->next < 0)
            break;
        index = section->next;
        from = 0;
    }
    return left;
}

bool root_motion_moves(const Playback *playback) {
    return playback_section(playback)->has_motion || remainder_of(playback, playback->frame).target;
}

static double warp_axis(double step, double error, double effort, double time_share) {
    return step + error * (effort > 1e-6 ? fabs(step) / effort : time_share);
}

static void turn(Playback *playback, Actor *actor, double frames) {
    double share = frames >= playback->turn_frames ? 1 : frames / playback->turn_frames;
    actor->entity.yaw = wrap_degrees(actor->entity.yaw +
                                     wrap_degrees(playback->warp_yaw - actor->entity.yaw) * share);
    playback->turn_frames = greater(0, playback->turn_frames - frames);
}

static void move_by(World *world, Playback *playback, double from, double to) {
    Actor *actor = actor_of(playback->owner->entity);
    double yaw = playback->turns ? playback->warp_yaw : actor->entity.yaw;
    Vec3 step = travel_between(playback, playback_section(playback), from, to);
    Remainder left = remainder_of(playback, from);
    if (left.target && to > from) {
        Vec3 needed = vec3_turned(vec3_sub(left.target->position, actor->entity.position), -yaw);
        Vec3 error = vec3_sub(needed, left.travel);
        double time_share = (to - from) / left.frames;
        step = (Vec3){warp_axis(step.x, error.x, left.effort.x, time_share),
                      warp_axis(step.y, error.y, left.effort.y, time_share),
                      warp_axis(step.z, error.z, left.effort.z, time_share)};
    }
    movement_by_root_motion(world, actor, vec3_turned(step, yaw));
}

void root_motion_apply(World *world, Playback *playback, double frame) {
    double from = playback->frame, frames = frame - from;
    if (playback->turns && frames > 0)
        turn(playback, actor_of(playback->owner->entity), frames);
    if (!root_motion_moves(playback))
        return;
    int steps =
        playback->warps.count ? (int)clamp(ceil(frames / WARP_STEP_FRAMES), 1, MOST_WARP_STEPS) : 1;
    for (; steps > 1; steps--) {
        double to = from + (frame - from) / steps;
        move_by(world, playback, from, to);
        from = to;
    }
    move_by(world, playback, from, frame);
}
