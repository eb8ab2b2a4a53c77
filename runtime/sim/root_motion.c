/* Warping corrects as it goes: each step takes its share of whatever error is left, so a step that
   a wall shortened is made up later. On each axis the share follows the montage's own travel, which
   keeps a climb rising before it goes forward. */
#include "sim/root_motion.h"
#include "sim/movement.h"
#include "sim/world.h"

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

static Vec3 travel_between(const Section *section, double from, double to) {
    return vec3_scale(section->root_motion,
                      travelled_share(section, to) - travelled_share(section, from));
}

/* What lies between a playback and its next warp target. */
typedef struct {
    const WarpTarget *target; /* NULL if there is none */
    Vec3 travel, effort;      /* the sum of the root motion, and of its size on each axis */
    double frames;
} Remainder;

static Remainder remainder_of(const Playback *playback) {
    Remainder left = {0};
    const Montage *montage = playback->montage;
    int index = playback->section;
    double from = playback->frame;
    for (int seen = 0; playback->warps.count && seen < montage->section_count; seen++) {
        const Section *section = &montage->sections[index];
        Vec3 travel = travel_between(section, from, section->frames);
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

bool root_motion_carries(const Playback *playback) {
    return playback_section(playback)->has_motion || remainder_of(playback).target;
}

static double warp_axis(double step, double error, double effort, double time_share) {
    return step + error * (effort > 1e-6 ? fabs(step) / effort : time_share);
}

static void turn(Playback *playback, Actor *actor, double frames) {
    double share = frames >= playback->turn_frames ? 1 : frames / playback->turn_frames;
    actor->yaw = wrap_degrees(actor->yaw + wrap_degrees(playback->warp_yaw - actor->yaw) * share);
    playback->turn_frames = greater(0, playback->turn_frames - frames);
}

void root_motion_apply(World *world, Playback *playback, double frame) {
    Actor *actor = playback->owner->actor;
    const Section *section = playback_section(playback);
    double frames = frame - playback->frame;
    if (playback->turns && frames > 0)
        turn(playback, actor, frames);
    Remainder left = remainder_of(playback);
    if (!section->has_motion && !left.target)
        return;
    double yaw = playback->turns ? playback->warp_yaw : actor->yaw;
    Vec3 step = travel_between(section, playback->frame, frame);
    if (left.target && frames > 0) {
        Vec3 needed = vec3_turned(vec3_sub(left.target->position, actor->position), -yaw);
        Vec3 error = vec3_sub(needed, left.travel);
        double time_share = frames / left.frames;
        step = (Vec3){warp_axis(step.x, error.x, left.effort.x, time_share),
                      warp_axis(step.y, error.y, left.effort.y, time_share),
                      warp_axis(step.z, error.z, left.effort.z, time_share)};
    }
    movement_carry(world, actor, vec3_turned(step, yaw));
}
