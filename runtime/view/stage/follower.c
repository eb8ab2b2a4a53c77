#include "view/stage/follower.h"
#include "sim/world/query.h"

#define PROBE_RADIUS 14.0 /* takes in the near plane's corners */
#define RETURN_EASE 0.1   /* the share of its lost length that the arm regains each tick */

void follower_note_input(Follower *follower, const InputFrame *frame) {
    follower->has_input = true;
    follower->input_yaw = (double)frame->yaw / AIM_STEPS_PER_DEGREE;
    follower->input_pitch = (double)frame->pitch / AIM_STEPS_PER_DEGREE;
}

/* Moves `*point` by as much of `offset` as is clear, up to the share `most`. Returns the share that
   is clear. */
static double advance(const World *world, Vec3 *point, Vec3 offset, double most) {
    Hit hit = query_trace(world, (Trace){MEETS_SOLIDS, *point, vec3_add(*point, offset),
                                         .shape = {PROBE_RADIUS, PROBE_RADIUS}});
    double length = vec3_length(offset);
    /* Short of touching, so that the next leg does not start inside by a rounding error. */
    double clear = hit.blocked && length > 0 ? greater(hit.distance - 0.1, 0) / length : 1;
    *point = vec3_add_scaled(*point, offset, lesser(clear, most));
    return clear;
}

typedef struct {
    Vec3 end;
    double shoulder, reach; /* the shares that are clear */
} Arm;

/* Each leg is swept from the last, and the first from inside the actor's capsule. */
static Arm arm_extend(const Follower *follower, const World *world, const Actor *actor,
                      Quat rotation, Glance glance) {
    double blend = glance.blend;
    const CameraSettings *settings = &world->content->game.camera;
    Vec3 pivot = vec3_raised(vec3_lerp(follower->anchor_before, follower->anchor, blend),
                             settings->arm_height);
    Arm arm = {.end = vec3_raised(follower->feet, 2 * PROBE_RADIUS)};
    if (actor)
        arm.end =
            vec3_raised(vec3_lerp(actor->entity.previous_position, actor->entity.position, blend),
                        actor_shape(actor).half_height);
    advance(world, &arm.end, (Vec3){0, 0, pivot.z - arm.end.z}, 1);
    advance(world, &arm.end, vec3_flat(vec3_sub(pivot, arm.end)), 1);
    arm.shoulder = advance(world, &arm.end, quat_rotate(rotation, (Vec3){0, settings->shoulder, 0}),
                           tween_at(follower->shoulder, blend));
    double length = settings->arm_length * (1 + glance.orbit.stretch);
    arm.reach = advance(world, &arm.end, quat_rotate(rotation, (Vec3){-length, 0, 0}),
                        tween_at(follower->reach, blend));
    return arm;
}

static void follower_start(Follower *follower, ActorId actor, Vec3 feet, double yaw, double pitch) {
    *follower = (Follower){.actor = actor,
                           .feet = feet,
                           .anchor = feet,
                           .shoulder = {1, 1},
                           .reach = {1, 1},
                           .yaw = yaw,
                           .pitch = pitch};
}

static void follow_aim(Follower *follower, const Actor *actor) {
    if (follower->has_input && !actor->controller.look_locked) {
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

static void follow_walls(Follower *follower, const World *world, const Actor *actor) {
    double shoulder = follower->shoulder.now, reach = follower->reach.now;
    Arm arm = arm_extend(follower, world, actor,
                         quat_from_angles(follower->pitch, follower->yaw, 0), (Glance){.blend = 1});
    ease_out(&follower->shoulder, shoulder, arm.shoulder);
    ease_out(&follower->reach, reach, arm.reach);
}

static void follow_actor(Follower *follower, const World *world, const Actor *actor,
                         const Figure *figure) {
    double eye_height = actor_eye(actor).z - actor->entity.position.z;
    /* A nudge out of a wall is a teleport too, but no reason to cut. */
    if (actor->entity.id != follower->actor ||
        vec3_distance(actor->entity.previous_position, follower->feet) > 100) {
        follower_start(follower, actor->entity.id, actor->entity.position,
                       actor->controller.aim_yaw, actor->controller.aim_pitch);
        follower->eye_height.now = eye_height;
    }
    follower->feet = actor->entity.position;
    follow_aim(follower, actor);
    tween_move(&follower->eye_height, lerp(follower->eye_height.now, eye_height, 0.3));
    double lag = world->content->game.camera.lag;
    double closed = lag > 0 ? 1 - pow(0.1, TICK_SECONDS / lag) : 1;
    follower->anchor_before = follower->anchor;
    Vec3 shown = vec3_raised(vec3_add(actor->entity.position, figure->slip), figure->lift.now);
    follower->anchor = vec3_lerp(follower->anchor, shown, closed);
}

void follower_step(Follower *follower, const World *world, const Actor *actor,
                   const Figure *figure) {
    if (actor) {
        follow_actor(follower, world, actor, figure);
    } else {
        if (!follower->actor)
            follower_start(follower, 0, world->level->start_position, world->level->start_yaw, 0);
        follower->anchor_before = follower->anchor;
        follower->yaw_turn = follower->pitch_turn = 0;
    }
    follow_walls(follower, world, actor);
}

static Vec3 eye_of(const Follower *follower, const World *world, const Actor *actor,
                   const Figure *figure, double blend) {
    double middle = actor_shape(actor).half_height;
    double height = tween_at(follower->eye_height, blend) + tween_at(figure->lift, blend);
    Vec3 eye = vec3_raised(
        vec3_lerp(actor->entity.previous_position, actor->entity.position, blend), middle);
    advance(world, &eye, (Vec3){0, 0, height - middle}, 1);
    advance(world, &eye, vec3_lerp(figure->slip_before, figure->slip, blend), 1);
    return eye;
}

Transform follower_place(const Follower *follower, const World *world, const Actor *actor,
                         const Figure *figure, Glance glance) {
    if (!actor || actor->controller.look_locked)
        glance.yaw = glance.pitch = 0;
    double yaw = follower->yaw - follower->yaw_turn * (1 - glance.blend) + glance.yaw;
    double pitch = follower->pitch - follower->pitch_turn * (1 - glance.blend) + glance.pitch;
    Quat rotation = quat_from_angles(clamp(pitch + glance.orbit.pitch, -MOST_PITCH, MOST_PITCH),
                                     yaw + glance.orbit.yaw, 0);
    if (actor && glance.first_person)
        return (Transform){eye_of(follower, world, actor, figure, glance.blend), rotation};
    return (Transform){arm_extend(follower, world, actor, rotation, glance).end, rotation};
}
