#include "view/stage/arms.h"
#include "sim/animation/stance.h"
#include "view/stage/figure.h"

const Rig *arms_rig(const Actor *actor) {
    const Weapon *weapon = actor_weapon(actor);
    const Rig *rig = actor->character->model.first_person;
    return weapon && rig && rig_clip(rig, weapon->type->attachment.first_person_hold) ? rig : NULL;
}

/* A montage is measured through its sections in the order of its file. */
static double frames_before(const Montage *montage, int section) {
    double frames = 0;
    for (int i = 0; i < section; i++)
        frames += montage->sections[i].frames;
    return frames;
}

static double whole_frames(const Montage *montage) {
    return frames_before(montage, montage->section_count);
}

static Showing showing_at(Arms *arms, const Montage *montage, uint32_t serial, double frame) {
    int index = 0;
    while (index + 1 < montage->section_count && frame >= montage->sections[index].frames)
        frame -= montage->sections[index++].frames;
    const Section *section = &montage->sections[index];
    arms->blend_out = montage->blend_out;
    return (Showing){section->clip, (uint64_t)serial << 32 | index, frame / section->frames,
                     .seconds = montage->blend_in};
}

static Showing stretched(Arms *arms, const Montage *montage, const Playback *playback) {
    double done = frames_before(playback->montage, playback->section) + playback->frame;
    return showing_at(arms, montage, playback->serial,
                      done / whole_frames(playback->montage) * whole_frames(montage));
}

static Showing mirrored(Arms *arms, const Actor *actor) {
    const WeaponType *type = actor_weapon(actor)->type;
    const WeaponMontages *body = &type->third_person, *own = &type->first_person;
    arms->shot_seconds += entity_tick_seconds(&actor->entity);
    for (const Playback *slot = actor->animator.slots; slot < actor->animator.slots + SLOT_COUNT;
         slot++) {
        if (!slot->serial)
            continue;
        if (slot->montage == body->equip && own->equip)
            return stretched(arms, own->equip, slot);
        if (slot->montage == body->reload && own->reload)
            return stretched(arms, own->reload, slot);
        if (slot->montage == body->fire && slot->serial != arms->shot) {
            arms->shot = slot->serial;
            arms->shot_seconds = entity_tick_seconds(&actor->entity);
        }
    }
    double frame = own->fire ? arms->shot_seconds * own->fire->frame_rate : 0;
    if (arms->shot && own->fire && frame < whole_frames(own->fire))
        return showing_at(arms, own->fire, arms->shot, frame);
    return (Showing){.seconds = arms->blend_out};
}

static void step_sway(Arms *arms, const Actor *actor) {
    const Clip *gait = actor->animator.locomotion_clip;
    bool walks = gait && gait->speed > 0 && actor->walker.on_ground;
    double pace = walks ? vec3_length(vec3_flat(actor->walker.velocity)) / gait->speed : 0;
    double seconds = entity_tick_seconds(&actor->entity);
    tween_move(&arms->stride, arms->stride.now + (walks ? pace * seconds / gait->seconds : 0));
    tween_move(&arms->bob,
               lerp(arms->bob.now, lesser(pace, 1), ease_over(0.15, actor->entity.pace)));
}

void arms_step(Arms *arms, const Actor *actor) {
    step_sway(arms, actor);
    const Rig *rig = arms_rig(actor);
    const WeaponType *type = rig ? actor_weapon(actor)->type : NULL;
    Name weapon = type ? type->name : NULL;
    if (weapon != arms->weapon)
        *arms = (Arms){.weapon = weapon, .stride = arms->stride, .bob = arms->bob};
    if (!type)
        return;
    double pace = actor->entity.pace;
    if (pace == 0 && arms->hold.count) {
        fade_hold(&arms->hold);
        fade_hold(&arms->montage);
        return;
    }
    fade_step(&arms->hold, figure_holding(actor, rig, type->attachment.first_person_hold), pace);
    fade_step(&arms->montage, mirrored(arms, actor), pace);
}

void arms_pose(const Arms *arms, const Rig *rig, double blend, Pose *pose) {
    Posture posture;
    posture.aim = 0;
    pose_sample(&posture.pose, rig, NULL, 0);
    FadeSampling sampling = {.rig = rig, .blend = blend};
    fade_apply(&arms->hold, sampling, &posture);
    fade_apply(&arms->montage, sampling, &posture);
    memcpy(pose->bones, posture.pose.bones, rig->bone_count * sizeof *pose->bones);
    pose_resolve(pose, rig, 0);
}

Transform arms_sway(const Arms *arms, double blend) {
    double degrees = 360 * tween_at(arms->stride, blend), size = tween_at(arms->bob, blend);
    Vec3 offset = {0, 0.8 * sin_degrees(degrees), -0.6 - 0.45 * cos_degrees(2 * degrees)};
    return (Transform){vec3_scale(offset, size), QUAT_IDENTITY};
}

static bool is_above_hand(const Rig *rig, int bone) {
    for (const Bone *hand = rig->bones + bone; hand < rig->bones + rig->bone_count; hand++)
        if (hand->limb == LIMB_ARM &&
            (hand->parent == bone || rig->bones[hand->parent].parent == bone))
            return true;
    return false;
}

static bool is_in_hand(const Rig *rig, int bone) {
    while (bone >= 0 && rig->bones[bone].limb != LIMB_ARM)
        bone = rig->bones[bone].parent;
    return bone >= 0;
}

bool arms_has_bone(const Rig *rig, int bone) {
    return is_in_hand(rig, bone) || is_above_hand(rig, bone);
}

/* The shortest turn from one direction to another. */
static Quat turn_between(Vec3 from, Vec3 to) {
    Vec3 axis = vec3_normalized(vec3_cross(from, to));
    double cosine = vec3_dot(vec3_normalized(from), vec3_normalized(to));
    return vec3_is_zero(axis) ? QUAT_IDENTITY : quat_from_axis(axis, acos_degrees(cosine));
}

/* Hands work at the waist and swing wide, so their travel is shrunk into the picture. Each arm
   then runs straight back to a shoulder under its lower edge. Distances are in arm's lengths. */
static void borrow_arm(Pose *pose, const Rig *rig, int hand, double eye_height) {
    int forearm = rig->bones[hand].parent, upper_arm = rig->bones[forearm].parent;
    double length = vec3_length(rig->bones[hand].rest.position) +
                    vec3_length(rig->bones[forearm].rest.position);
    Vec3 before_chest = {0.5 * length, 0, eye_height - 0.65 * length};
    Vec3 in_view = {0.95 * length, 0, -0.36 * length};
    Vec3 shoulder = {0, copysign(0.45, rig->bones[upper_arm].rest.position.y) * length,
                     -0.7 * length};

    Vec3 end = pose->bones[hand].position;
    Vec3 moved = vec3_add_scaled(in_view, vec3_sub(end, before_chest), 0.6);
    Vec3 direction = vec3_normalized(vec3_sub(moved, shoulder));
    pose->bones[hand].position = moved;
    const int chain[] = {forearm, upper_arm};
    for (int i = 0; i < COUNT_OF(chain); i++) {
        Transform *bone = &pose->bones[chain[i]];
        Vec3 along = vec3_sub(end, bone->position);
        end = bone->position;
        moved = vec3_add_scaled(moved, direction, -vec3_length(along));
        *bone = (Transform){moved, quat_mul(turn_between(along, direction), bone->rotation)};
    }
}

void arms_borrow(Pose *pose, const Rig *rig, double eye_height) {
    for (int bone = 0; bone < rig->bone_count; bone++) {
        int parent = rig->bones[bone].parent;
        if (rig->bones[bone].limb == LIMB_ARM)
            borrow_arm(pose, rig, bone, eye_height);
        /* So that a bone for the grip, or a finger, stays on its hand. */
        else if (is_in_hand(rig, bone))
            pose->bones[bone] = transform_mul(pose->bones[parent], rig->bones[bone].rest);
    }
}
