/* Bends one humanoid as another is bent. The torso copies turns. A limb copies where its end is,
   in proportion to its length, and the plane that it bends in; so feet stay planted, and a blade
   points where the animator pointed it, whatever pose either skeleton rests in. */
#include "content/rig/clip_curve.h"
#include "content/rig/fitting.h"

#define SHORTEST_BONE 1e-3
#define PLAINLY_BENT 0.35 /* the sine of a bend that shows which way a joint goes */

typedef struct {
    const Fitting *fitting;
    const Rig *rig;
    Pose *pose;
    Pose lent; /* resolved */
    const Clip *clip;
} Copy;

static Vec3 rest_span(const Frame *frame, int from, int to) {
    return vec3_sub(frame->rest.bones[to].position, frame->rest.bones[from].position);
}

static bool has_limb(const Frame *frame, int limb) {
    return limb < SIDE_COUNT ? frame->humanoid.has_arms : frame->humanoid.has_legs;
}

/* A straight elbow is taken to point back, and a straight knee forward. */
void retarget_measure(Frame *frame) {
    pose_sample(&frame->rest, frame->rig, NULL, 0);
    pose_resolve(&frame->rest, frame->rig, 0);
    for (int limb = 0; limb < LIMB_COUNT && has_limb(frame, limb); limb++) {
        const int *bones = humanoid_limb(&frame->humanoid, limb);
        Vec3 upper = vec3_normalized(rest_span(frame, bones[0], bones[1]));
        Vec3 hinge = vec3_cross(upper, vec3_normalized(rest_span(frame, bones[1], bones[2])));
        if (limb >= SIDE_COUNT || vec3_length(hinge) < PLAINLY_BENT)
            hinge = vec3_cross(upper, (Vec3){limb < SIDE_COUNT ? 1 : -1, 0, 0});
        frame->hinges[limb] = vec3_length(hinge) > 0.1 ? vec3_normalized(hinge) : (Vec3){0, -1, 0};
    }
}

static double limb_length(const Frame *frame, int limb) {
    const int *bones = humanoid_limb(&frame->humanoid, limb);
    return vec3_length(rest_span(frame, bones[0], bones[1])) +
           vec3_length(rest_span(frame, bones[1], bones[2]));
}

double retarget_ratio(const Fitting *fitting, int limb) {
    if (!has_limb(&fitting->own, limb) || !has_limb(&fitting->lender, limb))
        return fitting->size;
    double fist = limb < SIDE_COUNT ? vec3_length(fitting->grips[limb].position) : 0;
    return (limb_length(&fitting->own, limb) + fist) /
           greater(limb_length(&fitting->lender, limb), SHORTEST_BONE);
}

/* How the lender's bone has turned from its rest, in the rig's frame. */
static Quat lent_turn(const Copy *copy, int role) {
    const Frame *lender = &copy->fitting->lender;
    int bone = lender->humanoid.bones[role];
    return quat_mul(copy->lent.bones[bone].rotation,
                    quat_inverse(lender->rest.bones[bone].rotation));
}

static Transform place_of(const Copy *copy, int bone) {
    return pose_place(copy->pose, copy->rig, bone);
}

static void set_rotation(const Copy *copy, int bone, Quat rotation) {
    Quat parent = place_of(copy, copy->rig->bones[bone].parent).rotation;
    copy->pose->bones[bone].rotation = quat_mul(quat_inverse(parent), rotation);
}

static void set_turn(const Copy *copy, int bone, Quat turn) {
    set_rotation(copy, bone, quat_mul(turn, copy->fitting->own.rest.bones[bone].rotation));
}

static void shift(const Copy *copy, int bone, Vec3 offset) {
    Quat parent = place_of(copy, copy->rig->bones[bone].parent).rotation;
    Vec3 *position = &copy->pose->bones[bone].position;
    *position = vec3_add(*position, quat_rotate(quat_inverse(parent), offset));
}

/* Between the right and left bones at one level of the legs. */
static Vec3 between_legs(const Pose *resolved, const Humanoid *humanoid, int level) {
    return vec3_lerp(resolved->bones[humanoid->bones[ROLE_LEG_RIGHT + level]].position,
                     resolved->bones[humanoid->bones[ROLE_LEG_LEFT + level]].position, 0.5);
}

static void copy_hips(const Copy *copy) {
    const Frame *own = &copy->fitting->own, *lender = &copy->fitting->lender;
    const int *bones = own->humanoid.bones;
    set_turn(copy, own->humanoid.trunk, lent_turn(copy, ROLE_PELVIS));
    Vec3 stride = vec3_sub(between_legs(&copy->lent, &lender->humanoid, 0),
                           between_legs(&lender->rest, &lender->humanoid, 2));
    Vec3 ground = between_legs(&own->rest, &own->humanoid, 0);
    ground.z = between_legs(&own->rest, &own->humanoid, 2).z;
    Vec3 wanted = vec3_add_scaled(ground, stride, retarget_ratio(copy->fitting, SIDE_COUNT));
    Vec3 now = vec3_lerp(place_of(copy, bones[ROLE_LEG_RIGHT]).position,
                         place_of(copy, bones[ROLE_LEG_LEFT]).position, 0.5);
    shift(copy, own->humanoid.trunk, vec3_sub(wanted, now));
}

static void copy_spine(const Copy *copy) {
    const int *bones = copy->fitting->own.humanoid.bones;
    int chain[MOST_BONES], count = 0;
    for (int bone = bones[ROLE_CHEST]; bone >= bones[ROLE_SPINE];
         bone = copy->rig->bones[bone].parent)
        chain[count++] = bone;
    Quat top = lent_turn(copy, ROLE_CHEST), bottom = lent_turn(copy, ROLE_SPINE);
    for (int i = count - 1; i >= 0; i--)
        set_turn(copy, chain[i], i ? quat_blend(top, bottom, i / (count - 1.0)) : top);
    if (bones[ROLE_HEAD] >= 0 && copy->fitting->lender.humanoid.bones[ROLE_HEAD] >= 0)
        set_turn(copy, bones[ROLE_HEAD], lent_turn(copy, ROLE_HEAD));
}

/* A head or chest that is larger than the lender's would go through the floor in a roll. */
static void keep_above_floor(const Copy *copy, BoneRole role) {
    const Fitting *fitting = copy->fitting;
    int bone = fitting->own.humanoid.bones[role];
    const AssetBone *part = &fitting->skin->asset->bones[bone < 0 ? 0 : bone];
    if (bone < 0 || box_is_empty(part->flesh))
        return;
    Vec3 middle = transform_point(transform_inverse(part->place), box_center(part->flesh));
    Vec3 size = box_size(part->flesh);
    double scale = fitting->skin->scale,
           radius = lesser(size.x, lesser(size.y, size.z)) * scale / 2;
    double height = transform_point(place_of(copy, bone), vec3_scale(middle, scale)).z;
    if (height < radius)
        shift(copy, fitting->own.humanoid.trunk, (Vec3){0, 0, radius - height});
}

/* Turns the bone so that `span`, a vector of the rest pose, lies along `direction`. */
static void point_bone(const Copy *copy, int limb, int bone, Vec3 span, Vec3 direction,
                       Vec3 hinge) {
    Quat before = quat_from_axes(vec3_normalized(span), copy->fitting->own.hinges[limb]);
    set_turn(copy, bone,
             quat_mul(quat_from_axes(vec3_normalized(direction), hinge), quat_inverse(before)));
}

/* Returns where the limb's end then is. */
static Vec3 reach(const Copy *copy, int limb, Vec3 goal) {
    const Frame *own = &copy->fitting->own;
    const int *bones = humanoid_limb(&own->humanoid, limb);
    Vec3 upper = rest_span(own, bones[0], bones[1]), lower = rest_span(own, bones[1], bones[2]);
    Vec3 top = place_of(copy, bones[0]).position, line = vec3_sub(goal, top);
    double a = vec3_length(upper), b = vec3_length(lower), span = vec3_length(line);
    if (lesser(lesser(a, b), span) < SHORTEST_BONE)
        return place_of(copy, bones[2]).position;
    line = vec3_normalized(line);
    Vec3 hinge =
        quat_rotate(lent_turn(copy, ROLE_ARM_RIGHT + 3 * limb), copy->fitting->lender.hinges[limb]);
    Vec3 outward = vec3_normalized(vec3_cross(line, hinge));
    hinge = vec3_cross(outward, line);
    double along = clamp((a * a + span * span - b * b) / (2 * span), -a, a);
    Vec3 joint = vec3_add_scaled(vec3_scale(line, along), outward, sqrt(a * a - along * along));
    Vec3 onward = vec3_normalized(vec3_sub(vec3_scale(line, span), joint));
    point_bone(copy, limb, bones[0], upper, joint, hinge);
    point_bone(copy, limb, bones[1], lower, onward, hinge);
    return vec3_add_scaled(vec3_add(top, joint), onward, b);
}

/* Where the lender has the end of a limb, brought to the model's proportions. */
static Transform goal_of(const Copy *copy, int limb) {
    const Fitting *fitting = copy->fitting;
    const int *theirs = humanoid_limb(&fitting->lender.humanoid, limb);
    Transform end = copy->lent.bones[theirs[2]];
    Vec3 span = vec3_sub(end.position, copy->lent.bones[theirs[0]].position);
    Vec3 top = place_of(copy, humanoid_limb(&fitting->own.humanoid, limb)[0]).position;
    return (Transform){vec3_add_scaled(top, span, retarget_ratio(fitting, limb)), end.rotation};
}

static void copy_leg(const Copy *copy, int limb) {
    int role = ROLE_ARM_RIGHT + 3 * limb + 2, foot = copy->fitting->own.humanoid.bones[role];
    Vec3 ankle = reach(copy, limb, goal_of(copy, limb).position);
    /* It has come along already, unless it does not hang from its leg. */
    shift(copy, foot, vec3_sub(ankle, place_of(copy, foot).position));
    set_turn(copy, foot, lent_turn(copy, role));
}

static void copy_arm(const Copy *copy, Side side) {
    const Fitting *fitting = copy->fitting;
    const Humanoid *own = &fitting->own.humanoid, *theirs = &fitting->lender.humanoid;
    Transform grip = goal_of(copy, (int)side);
    int held = humanoid_hand(theirs, side), holder = humanoid_hand(theirs, SIDE_RIGHT);
    /* A weapon is the same size in any hands, so a second hand on it keeps its distance. */
    if (copy->clip && copy->clip->tracks->bones[held].anchor == holder) {
        Transform first = transform_mul(place_of(copy, humanoid_hand(own, SIDE_RIGHT)),
                                        fitting->grips[SIDE_RIGHT]);
        grip.position = vec3_add(first.position, vec3_sub(copy->lent.bones[held].position,
                                                          copy->lent.bones[holder].position));
    }
    Transform hand = transform_mul(grip, transform_inverse(fitting->grips[side]));
    reach(copy, (int)side, hand.position);
    set_rotation(copy, humanoid_hand(own, side), hand.rotation);
}

void retarget_pose(Pose *pose, const Fitting *fitting, const Clip *lent, double seconds) {
    Copy copy;
    copy.fitting = fitting;
    copy.rig = fitting->own.rig;
    copy.pose = pose;
    copy.clip = lent;
    pose_sample(&copy.lent, fitting->lender.rig, lent, seconds);
    pose_resolve(&copy.lent, fitting->lender.rig, 0);
    for (int i = 0; i < copy.rig->bone_count; i++)
        pose->bones[i].rotation = fitting->clenched[i];
    bool has_legs = fitting->own.humanoid.has_legs && fitting->lender.humanoid.has_legs;
    if (has_legs)
        copy_hips(&copy);
    copy_spine(&copy);
    if (has_legs) {
        keep_above_floor(&copy, ROLE_HEAD);
        keep_above_floor(&copy, ROLE_CHEST);
        copy_leg(&copy, SIDE_COUNT + SIDE_RIGHT);
        copy_leg(&copy, SIDE_COUNT + SIDE_LEFT);
    }
    copy_arm(&copy, SIDE_RIGHT);
    copy_arm(&copy, SIDE_LEFT);
}
