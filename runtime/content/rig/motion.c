/* Samples the clips of a rig that was made from a model file. */
#include "content/rig/clip_curve.h"
#include "content/rig/fitting.h"

#define LEAST_TRAVEL 1.0 /* cm */

/* Shares of the height of a skeleton at rest. */
#define LOWEST_HIPS 0.15
#define LEAST_HIP_TRAVEL 0.15

/* Another file may nest the same bones under other nodes, so they meet in the files' frames. */
static void take_from_other_file(Pose *pose, const Rig *rig, const Motion *motion,
                                 Transform *theirs, int count) {
    for (int i = 1; i < motion->asset->bone_count; i++)
        theirs[i] = transform_mul(theirs[motion->asset->bones[i].parent], theirs[i]);
    Transform places[MOST_BONES];
    places[0] = TRANSFORM_IDENTITY;
    for (int i = 1; i < count; i++) {
        Transform parent = places[rig->bones[i].parent];
        int source = motion->sources[i];
        if (source > 0)
            pose->bones[i] = transform_mul(transform_inverse(parent), theirs[source]);
        places[i] = source > 0 ? theirs[source] : transform_mul(parent, pose->bones[i]);
    }
}

/* The file's clip as it is, travel and all, on a pose at rest. */
static void play_file(Pose *pose, const Rig *rig, const Motion *motion, double file_seconds) {
    Transform bones[MOST_BONES];
    asset_sample(motion->asset, motion->clip, file_seconds, bones);
    for (int i = 0; i < motion->asset->bone_count; i++)
        bones[i].position = vec3_scale(bones[i].position, motion->fitting->skin->scale);
    int count = motion->fitting->skin->asset->bone_count;
    if (motion->sources)
        take_from_other_file(pose, rig, motion, bones, count);
    else
        memcpy(pose->bones + 1, bones + 1, (size_t)(count - 1) * sizeof *bones);
}

static void play_from_rest(Pose *pose, const Rig *rig, const Motion *motion, double file_seconds) {
    pose_sample(pose, rig, NULL, 0);
    play_file(pose, rig, motion, file_seconds);
}

static Vec3 travel_in(const Pose *pose, const Rig *rig, const Motion *motion) {
    Vec3 travel = vec3_sub(pose_place(pose, rig, motion->carrier).position, motion->start);
    return motion->carries_level ? vec3_flat(travel) : travel;
}

Vec3 clip_travel(const Rig *rig, const Clip *clip, double seconds) {
    const Motion *motion = clip ? clip->tracks->motion : NULL;
    if (!motion || motion->borrowed || motion->carrier < 0)
        return (Vec3){0};
    Pose pose;
    play_from_rest(&pose, rig, motion, lesser(motion->from + seconds * motion->pace, motion->to));
    return vec3_sub(travel_in(&pose, rig, motion), motion->skipped);
}

/* The lowest bone from which every bone that moves a vertex hangs, or the hips if they are lower.
 */
static int lowest_carrier(const Fitting *fitting, const Rig *rig) {
    if (fitting->own.humanoid.has_legs)
        return fitting->own.humanoid.trunk;
    const Asset *asset = fitting->skin->asset;
    int carrier = -1;
    for (int i = 0; i < asset->bone_count; i++) {
        if (box_is_empty(asset->bones[i].flesh))
            continue;
        carrier = carrier < 0 ? i : carrier;
        while (!rig_bone_is_under(rig, i, carrier))
            carrier = rig->bones[carrier].parent;
    }
    return carrier;
}

/* A root rests at the ground. */
static bool is_root(const Fitting *fitting, int bone, double height) {
    const Humanoid *humanoid = &fitting->own.humanoid;
    return fitting->own.rest.bones[bone].position.z < LOWEST_HIPS * height &&
           !(humanoid->has_legs && bone == humanoid->bones[ROLE_PELVIS]);
}

/* A change of stance is not travel, and nor is a fall to the ground or a rise from it. */
static bool hips_travel(Vec3 start, Vec3 end, double height) {
    return vec3_length(vec3_flat(vec3_sub(end, start))) > LEAST_HIP_TRAVEL * height &&
           lesser(start.z, end.z) > greater(start.z, end.z) * 0.7;
}

/* A root carries all of its travel. Without one that moves, the hips carry what is level. */
void motion_find_carrier(Motion *motion, const Rig *rig) {
    const Fitting *fitting = motion->fitting;
    Pose first, last;
    play_from_rest(&first, rig, motion, 0);
    play_from_rest(&last, rig, motion, motion->to);
    double height = box_size(fitting->skin->box).z * fitting->skin->scale;
    motion->carrier = -1;
    for (int bone = lowest_carrier(fitting, rig); bone > 0; bone = rig->bones[bone].parent) {
        Vec3 start = pose_place(&first, rig, bone).position;
        Vec3 end = pose_place(&last, rig, bone).position;
        bool root = is_root(fitting, bone, height);
        if (root ? vec3_distance(start, end) <= LEAST_TRAVEL
                 : motion->carrier >= 0 || !hips_travel(start, end, height))
            continue;
        motion->carrier = bone;
        motion->carries_level = !root;
        motion->start = start;
        if (root)
            break;
    }
    if (motion->carrier < 0 || motion->from == 0)
        return;
    play_from_rest(&first, rig, motion, motion->from);
    motion->skipped = travel_in(&first, rig, motion);
}

/* Hips may have neighbours that travel with them, such as feet that were IK targets. */
static void keep_in_place(Pose *pose, const Rig *rig, const Motion *motion) {
    int carrier = motion->carrier, parent = rig->bones[carrier].parent;
    Vec3 travel = quat_rotate(quat_inverse(pose_place(pose, rig, parent).rotation),
                              travel_in(pose, rig, motion));
    for (int i = 1; i < rig->bone_count; i++)
        if (i == carrier || (motion->carries_level && rig->bones[i].parent == parent))
            pose->bones[i].position = vec3_sub(pose->bones[i].position, travel);
}

static void float_hands(Pose *pose, const Motion *motion, double share) {
    const Fitting *fitting = motion->fitting;
    Pose lent;
    pose_sample(&lent, fitting->lender.rig, motion->lent, share * motion->lent->seconds);
    pose_resolve(&lent, fitting->lender.rig, 0);
    for (Side side = 0; side < SIDE_COUNT; side++) {
        if (fitting->floating[side] < 0)
            continue;
        Transform place = pose_socket(&lent, fitting->floats_at[side]);
        pose->bones[fitting->floating[side]] =
            (Transform){vec3_scale(place.position, fitting->size), place.rotation};
    }
}

static void let_through(Pose *pose, const Motion *motion) {
    const Fitting *fitting = motion->fitting;
    for (int i = 0; i < fitting->skin->asset->bone_count; i++) {
        int like = fitting->likes[i];
        /* What only stands in for a hold must not still the gait under it. */
        if (motion->borrowed && !fitting->retargets)
            pose->let_through[i] = 1;
        else if (like >= 0)
            pose->let_through[i] = motion->lent->tracks->bones[like].let_through;
    }
}

void motion_sample(Pose *pose, const Rig *rig, const Clip *clip, double seconds) {
    const Motion *motion = clip->tracks->motion;
    const Fitting *fitting = motion->fitting;
    if (motion->clip) {
        double length = motion->to - motion->from, played = motion->lead + seconds * motion->pace;
        played = played > length && motion->lead > 0 ? played - length : lesser(played, length);
        play_file(pose, rig, motion, motion->from + played);
        if (motion->carrier >= 0)
            keep_in_place(pose, rig, motion);
    } else if (fitting->retargets) {
        retarget_pose(pose, fitting, motion->lent, seconds);
    }
    if (!motion->lent)
        return;
    let_through(pose, motion);
    if (fitting->floating[SIDE_RIGHT] >= 0 || fitting->floating[SIDE_LEFT] >= 0)
        float_hands(pose, motion, seconds / clip->seconds);
}
