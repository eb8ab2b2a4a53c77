#include "view/stage/follower.h"
#include "view/stage/follower_walls.h"

#define VISITING_PITCH (-20.0)

void follower_note_input(Follower *follower, const InputFrame *frame) {
    follower->has_input = true;
    follower->input_yaw = (double)frame->yaw / AIM_STEPS_PER_DEGREE;
    follower->input_pitch = (double)frame->pitch / AIM_STEPS_PER_DEGREE;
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
    follower_meet_walls(follower, world, actor);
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
    follower_meet_walls(follower, world, NULL);
}
