#include "view/stage/follower.h"
#include "sim/world/query.h"
#include "view/stage/camera.h"

#define PROBE_RADIUS 14.0 /* takes in the near plane's corners */
#define RETURN_EASE 0.1   /* the share of its lost length that the arm regains each tick */

/* The camera likes to be this far from the actor's capsule. It keeps to one way of getting there
   while that gives it half as much. */
#define ELBOW_ROOM 50.0
#define SIDESTEP_EASE 0.25
#define FRAMING 0.7        /* how far toward the picture's edge the actor may be */
#define NECK_SHARE 0.85    /* of its height */
#define USUAL_HEIGHT 180.0 /* a camera that would show someone so tall is meant to show anyone */

#define VISITING_PITCH (-20.0)

void follower_note_input(Follower *follower, const InputFrame *frame) {
    follower->has_input = true;
    follower->input_yaw = (double)frame->yaw / AIM_STEPS_PER_DEGREE;
    follower->input_pitch = (double)frame->pitch / AIM_STEPS_PER_DEGREE;
}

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

/* Moves `*point` by as much of `offset` as is clear, up to the share `most`. Returns the share that
   is clear. A probe that has no room where it starts, as in a small actor, is made smaller. */
static double advance(const Follower *follower, const World *world, Vec3 *point, Vec3 offset,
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

typedef struct {
    Vec3 pivot, end;
    double shoulder, reach; /* the shares that are clear */
} Arm;

/* Each leg is swept from the last, and the first from inside the actor's capsule. Solids are
   where the last tick left them, so on a lift the sweeps are made as much higher. */
static Arm arm_extend(const Follower *follower, const World *world, const Actor *actor,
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
    advance(follower, world, &arm.end, (Vec3){0, 0, pivot.z - arm.end.z}, 1);
    advance(follower, world, &arm.end, vec3_flat(vec3_sub(pivot, arm.end)), 1);
    arm.pivot = arm.end;
    arm.shoulder =
        advance(follower, world, &arm.end, quat_rotate(rotation, (Vec3){0, settings.shoulder, 0}),
                tween_at(follower->shoulder, blend));
    double length = (settings.arm_length + follower->extra_length) * (1 + glance.orbit.stretch);
    arm.reach = advance(follower, world, &arm.end, quat_rotate(rotation, (Vec3){-length, 0, 0}),
                        tween_at(follower->reach, blend));
    arm.pivot.z -= lead;
    arm.end.z -= lead;
    return arm;
}

static void follower_start(Follower *follower, EntityId subject, Vec3 feet, double yaw,
                           double pitch) {
    *follower = (Follower){.subject = subject,
                           .framing = follower->framing,
                           .feet = feet,
                           .anchor = feet,
                           .shoulder = {1, 1},
                           .reach = {1, 1},
                           .yaw = yaw,
                           .pitch = pitch};
}

static void follow_aim(Follower *follower, const Actor *actor, bool is_paused) {
    if (follower->has_input && !actor->controller.look_locked && !is_paused) {
        follower->yaw = follower->input_yaw;
        follower->pitch = follower->input_pitch;
    }
    follower->yaw_turn = wrap_degrees(actor->controller.aim_yaw - follower->yaw);
    follower->pitch_turn = actor->controller.aim_pitch - follower->pitch;
    follower->yaw = actor->controller.aim_yaw;
    follower->pitch = actor->controller.aim_pitch;
    follower->has_input = false;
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
        advance(follower, world, &end, ways[way], 1);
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
        advance(follower, world, &arm.end, follower->sidestep, 1);
        find_turn(follower, world, actor, arm, &yaw, &pitch);
    }
    tween_move(&follower->yaw_to_actor, lerp(follower->yaw_to_actor.now, yaw, ease));
    tween_move(&follower->pitch_to_actor, lerp(follower->pitch_to_actor.now, pitch, ease));
    follower->has_settled = true;
}

static void follow_walls(Follower *follower, const World *world, const Actor *actor) {
    double shoulder = follower->shoulder.now, reach = follower->reach.now;
    Quat rotation = quat_from_angles(framed_pitch(follower), framed_yaw(follower), 0);
    Arm arm = arm_extend(follower, world, actor, rotation, (Glance){.blend = 1});
    keep_in_view(follower, world, actor, arm, rotation);
    ease_out(&follower->shoulder, shoulder, arm.shoulder);
    ease_out(&follower->reach, reach, arm.reach);
}

static void follow_actor(Follower *follower, const World *world, const Actor *actor,
                         const Figure *figure, bool is_paused) {
    double eye_height = actor_eye(actor).z - actor->entity.position.z;
    /* A nudge out of a wall is a teleport too, but no reason to cut. */
    if (actor->entity.id != follower->subject ||
        vec3_distance(actor->entity.previous_position, follower->feet) > 100) {
        follower_start(follower, actor->entity.id, actor->entity.position,
                       actor->controller.aim_yaw, actor->controller.aim_pitch);
        follower->eye_height.now = eye_height;
    }
    follower->feet = actor->entity.position;
    follower->rise = figure->rise;
    follow_aim(follower, actor, is_paused);
    tween_move(&follower->eye_height, lerp(follower->eye_height.now, eye_height, 0.3));
    double lag = world->content->game.camera.lag;
    double closed = lag > 0 ? 1 - pow(0.1, TICK_SECONDS / lag) : 1;
    follower->anchor_before = follower->anchor;
    Vec3 shown = vec3_raised(vec3_add(actor->entity.position, figure->slip), figure->lift.now);
    follower->anchor = vec3_lerp(follower->anchor, shown, is_paused ? 0 : closed);
}

void follower_step(Follower *follower, const World *world, const Actor *actor, const Figure *figure,
                   bool is_paused) {
    if (actor) {
        follow_actor(follower, world, actor, figure, is_paused);
    } else {
        if (!follower->subject)
            follower_start(follower, 0, world->level->start_position, world->level->start_yaw, 0);
        follower->anchor_before = follower->anchor;
        follower->yaw_turn = follower->pitch_turn = follower->rise = 0;
    }
    follow_walls(follower, world, actor);
}

void follower_visit(Follower *follower, const World *world, const Object *object) {
    SolidForm outline = object_outline(object, 1);
    /* The middle of a lift may be under the floor. */
    Vec3 pivot = outline.center;
    pivot.z = greater(pivot.z, object->entity.position.z + 2 * PROBE_RADIUS);
    Vec3 anchor = vec3_raised(pivot, -world->content->game.camera.arm_height);
    if (follower->subject != object->entity.id)
        follower_start(follower, object->entity.id, anchor,
                       vec3_yaw(vec3_sub(pivot, follower->feet)), VISITING_PITCH);
    follower->extra_length = vec3_length(outline.size);
    follower->feet = vec3_raised(pivot, -2 * PROBE_RADIUS);
    follower->anchor_before = follower->anchor;
    follower->anchor = anchor;
    follow_walls(follower, world, NULL);
}

static Vec3 eye_of(const Follower *follower, const World *world, const Actor *actor,
                   const Figure *figure, double blend) {
    double middle = actor_shape(actor).half_height;
    double height = tween_at(follower->eye_height, blend) + tween_at(figure->lift, blend);
    Vec3 eye = vec3_raised(
        vec3_lerp(actor->entity.previous_position, actor->entity.position, blend), middle);
    advance(follower, world, &eye, (Vec3){0, 0, height - middle}, 1);
    advance(follower, world, &eye, vec3_lerp(figure->slip_before, figure->slip, blend), 1);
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
    advance(follower, world, &place, vec3_sub(wanted, place), 1);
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
        place = arm_extend(follower, world, actor, quat_from_angles(pitch, yaw, 0), glance).end;
        advance(follower, world, &place,
                vec3_lerp(follower->sidestep_before, follower->sidestep, glance.blend), 1);
        yaw += tween_at(follower->yaw_to_actor, glance.blend);
        pitch = clamp(pitch + tween_at(follower->pitch_to_actor, glance.blend), -MOST_PITCH,
                      MOST_PITCH);
    }
    return (Vantage){frame_outright(follower, world, place, yaw, pitch), aim};
}
