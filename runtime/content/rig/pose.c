/* Limbs are solved as a clip is sampled, so a planted foot or a two-handed grip holds between keys
   as well as on them. What comes out is plain bone rotations, which blend like any others. */
#include "content/rig/clip_curve.h"
#include "content/rig/fitting.h"

/* The shortest turn from +X to a unit vector. */
static Quat swing_to(Vec3 direction) {
    double w = 1 + direction.x;
    double length = sqrt(w * w + direction.y * direction.y + direction.z * direction.z);
    if (length < 1e-9)
        return (Quat){0, 1, 0, 0};
    return (Quat){0, -direction.z / length, direction.y / length, w / length};
}

/* Turns +X toward +Z (`sign` 1) or -Z (-1) by a triangle's angle between sides `a` and `b`. */
static Quat corner(double a, double b, double opposite, double sign) {
    double cosine = clamp((a * a + b * b - opposite * opposite) / (2 * a * b), -1, 1);
    return (Quat){0, -sign * sqrt((1 - cosine) / 2), 0, sqrt((1 + cosine) / 2)};
}

/* Bends the limb that ends in bone `end` toward `goal`, which is in the frame of the bone that the
   limb hangs from. A goal out of reach leaves the limb pointing at it. */
static void bend_limb(Pose *pose, const Rig *rig, int end, Vec3 goal, double flare) {
    int middle = rig->bones[end].parent, top = rig->bones[middle].parent;
    Vec3 first = rig->bones[middle].rest.position, second = rig->bones[end].rest.position;
    Vec3 line = vec3_sub(goal, pose->bones[top].position);
    double a = vec3_length(first), b = vec3_length(second);
    double span = greater(vec3_length(line), 1e-6);
    double up = rig->bones[end].limb == LIMB_LEG ? 1 : -1;
    double outward = rig->bones[top].rest.position.y < 0 ? up : -up;

    Quat plane =
        quat_mul(swing_to(vec3_normalized(line)), quat_from_axis((Vec3){1, 0, 0}, flare * outward));
    Quat upper = quat_mul(quat_mul(plane, corner(a, span, b, up)),
                          quat_inverse(swing_to(vec3_scale(first, 1 / a))));
    Quat lower = quat_mul(quat_mul(plane, corner(b, span, a, -up)),
                          quat_inverse(swing_to(vec3_scale(second, 1 / b))));
    pose->bones[top].rotation = upper;
    pose->bones[middle] = (Transform){first, quat_mul(quat_inverse(upper), lower)};
}

Transform pose_place(const Pose *pose, const Rig *rig, int bone) {
    if (bone < 0)
        return TRANSFORM_IDENTITY;
    Transform place = pose->bones[bone];
    while ((bone = rig->bones[bone].parent) >= 0)
        place = transform_mul(pose->bones[bone], place);
    return place;
}

static void reach(Pose *pose, const Rig *rig, int end, const Track *track, double seconds,
                  double period) {
    int middle = rig->bones[end].parent, top = rig->bones[middle].parent;
    Transform anchor =
        transform_mul(transform_inverse(pose_place(pose, rig, rig->bones[top].parent)),
                      pose_place(pose, rig, track->anchor));
    Vec3 goal = transform_point(anchor, curve_position(&track->position, seconds, period));
    double flare = track->flare.count ? curve_number(&track->flare, seconds, period) : 0;
    bend_limb(pose, rig, end, goal, flare);
    if (!track->rotation.count)
        return;
    Quat limb = quat_mul(pose->bones[top].rotation, pose->bones[middle].rotation);
    Quat wanted = quat_mul(anchor.rotation, curve_rotation(&track->rotation, seconds, period));
    pose->bones[end].rotation = quat_mul(quat_inverse(limb), wanted);
}

/* Does all but apply a clip's keys, and tells whether it has any. */
static bool begin_sample(Pose *pose, const Rig *rig, const Clip *clip, double *seconds) {
    for (int i = 0; i < rig->bone_count; i++) {
        pose->bones[i] = rig->bones[i].rest;
        pose->let_through[i] =
            clip && !clip->tracks->motion ? clip->tracks->bones[i].let_through : 0;
    }
    if (!clip)
        return false;
    if (clip->loops)
        *seconds -= floor(*seconds / clip->seconds) * clip->seconds;
    *seconds = clamp(*seconds, 0, clip->seconds);
    if (clip->tracks->motion)
        motion_sample(pose, rig, clip, *seconds);
    return !clip->tracks->motion;
}

void pose_sample(Pose *pose, const Rig *rig, const Clip *clip, double seconds) {
    if (!begin_sample(pose, rig, clip, &seconds))
        return;
    double period = clip->loops ? clip->seconds : 0;
    for (int i = 0; i < rig->bone_count; i++) {
        const Track *track = &clip->tracks->bones[i];
        if (track->reaches) {
            reach(pose, rig, i, track, seconds, period);
            continue;
        }
        if (track->position.count)
            pose->bones[i].position = curve_position(&track->position, seconds, period);
        if (track->rotation.count)
            pose->bones[i].rotation = curve_rotation(&track->rotation, seconds, period);
    }
}

void pose_sample_positions(Pose *pose, const Rig *rig, const Clip *clip, double seconds) {
    if (!begin_sample(pose, rig, clip, &seconds))
        return;
    double period = clip->loops ? clip->seconds : 0;
    for (int i = 0; i < rig->bone_count; i++) {
        const Track *track = &clip->tracks->bones[i];
        int parent = rig->bones[i].parent;
        if (track->reaches)
            pose->bones[parent].position = rig->bones[parent].rest.position;
        else if (track->position.count)
            pose->bones[i].position = curve_position(&track->position, seconds, period);
    }
}

void pose_blend(Pose *pose, const Rig *rig, const Pose *other, double share, bool upper_only) {
    for (int i = 0; i < rig->bone_count; i++) {
        double taken =
            upper_only ? share * rig->bones[i].upper * (1 - other->let_through[i]) : share;
        if (!upper_only)
            pose->let_through[i] = share >= 1
                                       ? other->let_through[i]
                                       : lerp(pose->let_through[i], other->let_through[i], share);
        Transform wanted = other->bones[i];
        if (upper_only && rig->bones[i].steady)
            wanted.rotation =
                quat_mul(quat_inverse(pose_place(pose, rig, rig->bones[i].parent).rotation),
                         pose_place(other, rig, i).rotation);
        if (taken >= 1)
            pose->bones[i] = wanted;
        else if (taken > 0)
            pose->bones[i] = transform_blend(pose->bones[i], wanted, taken);
    }
}

void pose_resolve(Pose *pose, const Rig *rig, double pitch) {
    for (int i = 0; i < rig->bone_count; i++) {
        const Bone *bone = &rig->bones[i];
        Transform *place = &pose->bones[i];
        if (bone->parent >= 0)
            *place = transform_mul(pose->bones[bone->parent], *place);
        /* About the rig's axis and not the bone's, so a twisted stance still aims true. */
        if (bone->aim != 0 && pitch != 0)
            place->rotation =
                quat_mul(quat_from_axis((Vec3){0, -1, 0}, pitch * bone->aim), place->rotation);
    }
}

Transform pose_socket(const Pose *pose, const Socket *socket) {
    return transform_mul(pose->bones[socket->bone], socket->place);
}
