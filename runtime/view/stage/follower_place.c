/* Where a follower's camera is in one frame. */
#include "sim/world/query.h"
#include "view/stage/follower_walls.h"

static Vec3 eye_of(const Follower *follower, const World *world, const Actor *actor,
                   const Figure *figure, double blend) {
    double middle = actor_shape(actor).half_height;
    double height = tween_at(follower->eye_height, blend) + tween_at(figure->lift, blend);
    Vec3 eye = vec3_raised(
        vec3_lerp(actor->entity.previous_position, actor->entity.position, blend), middle);
    follower_advance(follower, world, &eye, (Vec3){0, 0, height - middle}, 1);
    follower_advance(follower, world, &eye, vec3_lerp(figure->slip_before, figure->slip, blend), 1);
    return eye;
}

CameraShot follower_plain_shot(const Follower *follower, const World *world, const Actor *actor,
                               Glance glance) {
    const CameraSettings *settings = &world->content->game.camera;
    if (!actor || actor->controller.look_locked || world->paused)
        glance.yaw = glance.pitch = 0;
    double behind = 1 - glance.blend;
    Vec3 anchor = vec3_lerp(follower->anchor_before, follower->anchor, glance.blend);
    Vec3 feet =
        actor ? vec3_lerp(actor->entity.previous_position, actor->entity.position, glance.blend)
              : anchor;
    return (CameraShot){.pivot = vec3_raised(anchor, settings->arm_height),
                        .yaw = follower->yaw - follower->yaw_turn * behind + glance.yaw,
                        .pitch =
                            clamp(follower->pitch - follower->pitch_turn * behind + glance.pitch,
                                  -MOST_PITCH, MOST_PITCH),
                        .arm_length = settings->arm_length,
                        .shoulder = settings->shoulder,
                        .first_person = glance.first_person,
                        .position = feet,
                        .look_at = feet};
}

static bool has_room(const World *world, Vec3 point) {
    Trace probe = {MEETS_SOLIDS, point, point, .shape.radius = PROBE_RADIUS};
    return !query_trace(world, probe).started_inside;
}

/* A placed camera comes as far from what it looks at as walls allow. That is often on the floor or
   against a wall, so the way starts beside it. If it is deep in a solid there is no such way, and
   a camera that has no room comes from the follower's own place instead. */
static Vec3 place_outright(const Follower *follower, const World *world, Vec3 own) {
    const Framing *framing = &follower->framing;
    Vec3 wanted = vec3_lerp(own, framing->position, framing->placed);
    Vec3 subject = vec3_lerp(own, framing->look_at, framing->placed);
    Vec3 near =
        vec3_add_scaled(subject, vec3_normalized(vec3_sub(wanted, subject)), 2 * PROBE_RADIUS);
    const Vec3 starts[] = {subject, vec3_raised(subject, 2 * PROBE_RADIUS), near,
                           vec3_raised(near, 2 * PROBE_RADIUS), wanted};
    Vec3 place = own;
    for (int i = COUNT_OF(starts) - 1; i >= 0; i--)
        place = has_room(world, starts[i]) ? starts[i] : place;
    follower_advance(follower, world, &place, vec3_sub(wanted, place), 1);
    return place;
}

static Transform frame_outright(const Follower *follower, const World *world, Vec3 place,
                                double yaw, double pitch) {
    const Framing *framing = &follower->framing;
    if (framing->placed > 0)
        place = place_outright(follower, world, place);
    Vec3 sight = vec3_sub(framing->look_at, place);
    double across = vec3_length(vec3_flat(sight));
    if (framing->aimed > 0 && vec3_length(sight) > 1) {
        yaw += across > 0.01 ? framing->aimed * wrap_degrees(vec3_yaw(sight) - yaw) : 0;
        pitch = lerp(pitch, atan2_degrees(sight.z, across), framing->aimed);
    }
    return (Transform){place, quat_from_angles(pitch, yaw, 0)};
}

Vantage follower_place(const Follower *follower, const World *world, const Actor *actor,
                       const Figure *figure, Glance glance) {
    CameraShot plain = follower_plain_shot(follower, world, actor, glance);
    double yaw = plain.yaw + glance.orbit.yaw;
    double pitch = clamp(plain.pitch + glance.orbit.pitch, -MOST_PITCH, MOST_PITCH);
    Vec3 aim = vec3_from_angles(yaw, pitch), place;
    yaw += follower->framing.yaw;
    pitch = clamp(pitch + follower->framing.pitch, -MOST_PITCH, MOST_PITCH);
    if (actor && glance.first_person) {
        place = eye_of(follower, world, actor, figure, glance.blend);
    } else {
        place = follower_extend_arm(follower, world, actor, quat_from_angles(pitch, yaw, 0), glance)
                    .end;
        follower_advance(follower, world, &place,
                         vec3_lerp(follower->sidestep_before, follower->sidestep, glance.blend), 1);
        yaw += tween_at(follower->yaw_to_actor, glance.blend);
        pitch = clamp(pitch + tween_at(follower->pitch_to_actor, glance.blend), -MOST_PITCH,
                      MOST_PITCH);
    }
    return (Vantage){frame_outright(follower, world, place, yaw, pitch), aim};
}
