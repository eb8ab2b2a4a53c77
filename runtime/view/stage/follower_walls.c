#include "view/stage/follower_walls.h"
#include "sim/world/query.h"
#include "view/stage/camera.h"

#define RETURN_EASE 0.1 /* the share of its lost length that the arm regains each tick */

/* The camera likes to be this far from the actor's capsule. It keeps to one way of getting there
   while that gives it half as much. */
#define ELBOW_ROOM 50.0
#define SIDESTEP_EASE 0.25
#define FRAMING 0.7        /* how far toward the picture's edge the actor may be */
#define NECK_SHARE 0.85    /* of its height */
#define USUAL_HEIGHT 180.0 /* a camera that would show someone so tall is meant to show anyone */

static CameraSettings framed_settings(const Follower *follower, const World *world) {
    CameraSettings settings = world->content->game.camera;
    settings.arm_length += follower->framing.arm_length;
    settings.shoulder += follower->framing.shoulder;
    return settings;
}

/* Where the camera looks at the last tick, unless it turns toward the actor. */
static double framed_yaw(const Follower *follower) {
    return follower->yaw + follower->framing.yaw;
}

static double framed_pitch(const Follower *follower) {
    return clamp(follower->pitch + follower->framing.pitch, -90, 90);
}

double follower_advance(const Follower *follower, const World *world, Vec3 *point, Vec3 offset,
                        double most) {
    if (follower->framing.through_walls) {
        *point = vec3_add_scaled(*point, offset, lesser(1, most));
        return 1;
    }
    Trace probe = {MEETS_SOLIDS,
                   *point,
                   vec3_add(*point, offset),
                   .shape.radius = PROBE_RADIUS,
                   .ignored = &follower->subject,
                   .ignored_count = 1};
    Hit hit = query_trace(world, probe);
    while (hit.started_inside && probe.shape.radius > 0.5) {
        probe.shape.radius /= 2;
        hit = query_trace(world, probe);
    }
    double length = vec3_length(offset);
    /* Short of touching, so that the next leg does not start inside by a rounding error. */
    double clear = hit.blocked && length > 0 ? greater(hit.distance - 0.1, 0) / length : 1;
    *point = vec3_add_scaled(*point, offset, lesser(clear, most));
    return clear;
}

/* Each leg is swept from the last, and the first from inside the actor's capsule. Solids are
   where the last tick left them, so on a lift the sweeps are made as much higher. */
Arm follower_extend_arm(const Follower *follower, const World *world, const Actor *actor,
                        Quat rotation, Glance glance) {
    double blend = glance.blend;
    CameraSettings settings = framed_settings(follower, world);
    double lead = follower->rise * (1 - blend);
    Vec3 pivot = vec3_raised(vec3_lerp(follower->anchor_before, follower->anchor, blend),
                             settings.arm_height + lead);
    pivot = vec3_add(pivot, follower->framing.shift);
    Arm arm = {.end = vec3_raised(follower->feet, 2 * PROBE_RADIUS)};
    if (actor)
        arm.end =
            vec3_raised(vec3_lerp(actor->entity.previous_position, actor->entity.position, blend),
                        actor_shape(actor).half_height + lead);
    follower_advance(follower, world, &arm.end, (Vec3){0, 0, pivot.z - arm.end.z}, 1);
    follower_advance(follower, world, &arm.end, vec3_flat(vec3_sub(pivot, arm.end)), 1);
    arm.pivot = arm.end;
    arm.shoulder = follower_advance(follower, world, &arm.end,
                                    quat_rotate(rotation, (Vec3){0, settings.shoulder, 0}),
                                    tween_at(follower->shoulder, blend));
    double length = (settings.arm_length + follower->extra_length) * (1 + glance.orbit.stretch);
    arm.reach =
        follower_advance(follower, world, &arm.end, quat_rotate(rotation, (Vec3){-length, 0, 0}),
                         tween_at(follower->reach, blend));
    arm.pivot.z -= lead;
    arm.end.z -= lead;
    return arm;
}

/* A wall pushes the camera in at once, and lets it out gently. */
static void ease_out(Tween *share, double before, double clear) {
    *share = (Tween){lesser(before, clear), lesser(lerp(before, 1, RETURN_EASE), clear)};
}

/* The step that takes the end of a short arm clear of the body: to the shoulder's side, or else to
   the other, or else up. A game may ask for a camera inside the body, and then gets it. */
static Vec3 find_sidestep(Follower *follower, const World *world, const Actor *actor, Arm arm,
                          Quat rotation) {
    CameraSettings settings = framed_settings(follower, world);
    Shape shape = actor_shape(actor);
    double room = shape.radius + ELBOW_ROOM;
    Vec3 offset = vec3_sub(arm.end, arm.pivot);
    double lacking = room * room - vec3_dot(offset, offset);
    int way_before = follower->way_out;
    follower->way_out = 0;
    if (lacking <= 0 || vec3_length((Vec3){settings.arm_length, settings.shoulder, 0}) < room)
        return (Vec3){0};
    Vec3 side = quat_rotate(rotation, (Vec3){0, settings.shoulder < 0 ? -1 : 1, 0});
    double aside = vec3_dot(offset, side), needed = sqrt(lacking + aside * aside);
    double above = actor->entity.position.z + 2 * shape.half_height + ELBOW_ROOM;
    const Vec3 ways[] = {vec3_scale(side, needed - aside),
                         vec3_scale(side, -needed - aside),
                         {0, 0, greater(above - arm.end.z, 0)}};
    for (int way = 0; way < COUNT_OF(ways); way++) {
        Vec3 end = arm.end;
        follower_advance(follower, world, &end, ways[way], 1);
        double enough = shape.radius + ELBOW_ROOM * (way < way_before ? 0.8 : 0.5);
        if (vec3_distance(end, arm.pivot) >= enough) {
            follower->way_out = way;
            return vec3_sub(end, arm.end);
        }
    }
    return (Vec3){0};
}

/* How far toward the picture's edges a point is, across and up. */
static Point edge_shares(const World *world, Vec3 offset, double yaw, double pitch) {
    Camera camera = camera_make((Transform){.rotation = quat_from_angles(pitch, yaw, 0)},
                                world->content->game.camera.field_of_view, 16.0 / 9);
    double ahead = vec3_dot(offset, camera.forward);
    if (ahead <= 0)
        return (Point){INFINITY, INFINITY};
    return (Point){fabs(vec3_dot(offset, camera.right)) / (ahead * camera.slope_x),
                   fabs(vec3_dot(offset, camera.up)) / (ahead * camera.slope_y)};
}

static bool is_framed(Point shares, Point asked) {
    return shares.x <= greater(FRAMING, asked.x * 1.001) &&
           shares.y <= greater(FRAMING, asked.y * 1.001);
}

/* From the end of an arm to the actor that it is to show, were that `height` tall. */
static Vec3 sight_of(const Follower *follower, double height, Arm arm) {
    double neck = follower->anchor.z + height * NECK_SHARE;
    arm.pivot.z = lesser(arm.pivot.z, neck + follower->framing.shift.z);
    return vec3_sub(arm.pivot, arm.end);
}

/* The arm as it would be with no wall near. */
static Arm free_arm(const Follower *follower, const World *world, Quat rotation) {
    CameraSettings settings = framed_settings(follower, world);
    Vec3 pivot =
        vec3_add(vec3_raised(follower->anchor, settings.arm_height), follower->framing.shift);
    Vec3 reach = quat_rotate(rotation, (Vec3){-settings.arm_length, settings.shoulder, 0});
    return (Arm){pivot, .end = vec3_add(pivot, reach)};
}

/* The least turn toward the actor that has it well inside the picture, or else as far inside as
   the game's own camera would have had it. */
static void find_turn(const Follower *follower, const World *world, const Actor *actor, Arm arm,
                      double *yaw, double *pitch) {
    double own_yaw = framed_yaw(follower), own_pitch = framed_pitch(follower);
    Arm unhindered = free_arm(follower, world, quat_from_angles(own_pitch, own_yaw, 0));
    double height = 2 * actor_shape(actor).half_height;
    Vec3 meant = sight_of(follower, greater(height, USUAL_HEIGHT), unhindered);
    Point asked = {0};
    if (!is_framed(edge_shares(world, meant, own_yaw, own_pitch), asked))
        asked = edge_shares(world, sight_of(follower, height, unhindered), own_yaw, own_pitch);
    Vec3 offset = sight_of(follower, height, arm);
    if (vec3_length(offset) < actor_shape(actor).radius ||
        is_framed(edge_shares(world, offset, own_yaw, own_pitch), asked))
        return;
    double across = vec3_length(vec3_flat(offset));
    *yaw = across > 1 ? wrap_degrees(vec3_yaw(offset) - own_yaw) : 0;
    *pitch = atan2_degrees(offset.z, across) - own_pitch;
    double too_little = 0, enough = 1;
    while (enough - too_little > 1e-4) {
        double share = (too_little + enough) / 2;
        if (is_framed(
                edge_shares(world, offset, own_yaw + share * *yaw, own_pitch + share * *pitch),
                asked))
            enough = share;
        else
            too_little = share;
    }
    *yaw *= enough;
    *pitch *= enough;
}

static void keep_in_view(Follower *follower, const World *world, const Actor *actor, Arm arm,
                         Quat rotation) {
    double ease = follower->has_settled ? SIDESTEP_EASE : 1, yaw = 0, pitch = 0;
    follower->sidestep_before = follower->sidestep;
    if (actor) {
        Vec3 wanted = find_sidestep(follower, world, actor, arm, rotation);
        follower->sidestep = vec3_lerp(follower->sidestep, wanted, ease);
        follower_advance(follower, world, &arm.end, follower->sidestep, 1);
        find_turn(follower, world, actor, arm, &yaw, &pitch);
    }
    tween_move(&follower->yaw_to_actor, lerp(follower->yaw_to_actor.now, yaw, ease));
    tween_move(&follower->pitch_to_actor, lerp(follower->pitch_to_actor.now, pitch, ease));
    follower->has_settled = true;
}

void follower_meet_walls(Follower *follower, const World *world, const Actor *actor) {
    double shoulder = follower->shoulder.now, reach = follower->reach.now;
    Quat rotation = quat_from_angles(framed_pitch(follower), framed_yaw(follower), 0);
    Arm arm = follower_extend_arm(follower, world, actor, rotation, (Glance){.blend = 1});
    keep_in_view(follower, world, actor, arm, rotation);
    ease_out(&follower->shoulder, shoulder, arm.shoulder);
    ease_out(&follower->reach, reach, arm.reach);
}
