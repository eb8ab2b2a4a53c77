#include "navigation/mesh/trial.h"
#include "collision/mover/mover.h"

#define TRIAL_SECONDS (1.0 / 60) /* of each step */
#define SPEED_SHARE 0.8          /* of max_speed, that a trial may use */
#define TAKE_OFF_SHARE 0.85      /* of the speed that a jump needs; steering makes up the rest */
#define SLOWEST_DROP 150         /* cm/s */

enum { MOST_TRIAL_STEPS = 300, MOST_IDLE_STEPS = 4, JUMP_DELAY_STEPS = 1, MOST_STRIDES = 32 };

static Vec3 no_longer_than(Vec3 vector, double most) {
    double length = vec3_length(vector);
    return length > most ? vec3_scale(vector, most / length) : vector;
}

/* Until it is `rise` higher and coming down; or, if it never is, at its highest. */
static double flight_seconds(const NavBody *body, double upward_speed, double rise) {
    double gravity = greater(body->gravity, 1);
    double fall_speed = sqrt(greater(upward_speed * upward_speed - 2 * gravity * rise, 0));
    return greater((upward_speed + fall_speed) / gravity, 3 * TRIAL_SECONDS);
}

NavSteering nav_steer_leap(const NavBody *body, NavMotion motion, Vec3 to, bool is_jump) {
    Vec3 offset = vec3_sub(to, motion.feet), way = vec3_normalized(vec3_flat(offset));
    double upward = !motion.on_ground ? motion.velocity.z : is_jump ? body->jump_speed : 0;
    double speed = vec3_length(vec3_flat(offset)) / flight_seconds(body, upward, offset.z);
    if (!motion.on_ground) {
        Vec3 lack = vec3_sub(vec3_scale(way, speed), vec3_flat(motion.velocity));
        double push = greater(body->acceleration * body->air_control * 2 * TRIAL_SECONDS, 1);
        return (NavSteering){no_longer_than(vec3_scale(lack, 1 / push), 1), false};
    }
    double wanted = is_jump ? speed : greater(speed, SLOWEST_DROP);
    return (NavSteering){vec3_scale(way, lesser(wanted / greater(body->max_speed, 1), 1)),
                         is_jump && vec3_dot(motion.velocity, way) >= TAKE_OFF_SHARE * speed};
}

static Mover mover_at(const NavBody *body, Scene scene, Vec3 feet) {
    Mover mover = {
        {body->radius, body->height / 2}, body->step_height, body->max_slope, .feet = feet};
    nav_find_ground(body, scene, &mover.feet, body->step_height + body->radius);
    mover.feet.z += 0.5;
    mover_walk(&mover, scene, (Vec3){0, 0, -2});
    return mover;
}

/* As sim/movement/ moves a character that sets off in a straight line. */
static void take_step(const NavBody *body, Scene scene, Mover *mover, Vec3 stick) {
    double gain = body->acceleration * TRIAL_SECONDS, top = body->max_speed * SPEED_SHARE;
    Vec3 level = vec3_flat(mover->velocity);
    double upward = mover->velocity.z, fall = mover->on_ground ? 0 : body->gravity * TRIAL_SECONDS;
    if (mover->on_ground)
        level = vec3_scale(vec3_normalized(stick),
                           lesser(vec3_length(level) + gain, vec3_length(stick) * body->max_speed));
    else
        level = vec3_add_scaled(level, stick, gain * body->air_control);
    level = no_longer_than(level, top);
    mover->velocity = vec3_raised(level, upward - fall);
    mover_walk(mover, scene, vec3_scale(vec3_raised(level, upward - fall / 2), TRIAL_SECONDS));
}

const char *nav_try_leap(const NavBody *body, Scene scene, Vec3 from, Vec3 to, bool is_jump) {
    Mover mover = mover_at(body, scene, from);
    double lowest = lesser(from.z, to.z) - body->step_height - body->radius / 2;
    bool has_flown = false;
    int waited = 0, idle = 0;
    for (int step = 0; step < MOST_TRIAL_STEPS && (step > 0 || mover.on_ground); step++) {
        NavMotion motion = {mover.feet, mover.velocity, mover.on_ground};
        NavSteering steering = nav_steer_leap(body, motion, to, is_jump && !has_flown);
        if ((steering.jumps || waited > 0) && waited++ == JUMP_DELAY_STEPS && mover.on_ground) {
            mover.velocity.z = body->jump_speed;
            mover.on_ground = false;
        }
        take_step(body, scene, &mover, steering.stick);
        if (!mover.on_ground && !has_flown && is_jump && mover.velocity.z <= 0)
            return NULL;
        has_flown |= !mover.on_ground;
        bool is_level = fabs(mover.feet.z - to.z) <= body->radius;
        if (mover.on_ground && is_level && nav_level_distance(mover.feet, to) <= body->radius / 2)
            return !has_flown ? "walk" : is_jump ? "jump" : "drop";
        double gained = nav_level_distance(motion.feet, to) - nav_level_distance(mover.feet, to);
        idle += mover.on_ground && gained < vec3_length(mover.velocity) * TRIAL_SECONDS / 2 + 0.01;
        /* One that comes down anywhere else has had luck, which a character may not. */
        if (mover.feet.z < lowest || idle > MOST_IDLE_STEPS ||
            (has_flown && mover.on_ground && !is_level))
            return NULL;
    }
    return NULL;
}

Vec3 nav_try_walk(const NavBody *body, Scene scene, Vec3 from, Vec3 to) {
    Mover mover = mover_at(body, scene, from);
    Vec3 feet = from;
    for (int stride = 0; stride < MOST_STRIDES && mover.on_ground; stride++) {
        double gap = nav_level_distance(mover.feet, to);
        if (stride > 0 && gap > nav_level_distance(feet, to) - 0.01)
            break;
        feet = mover.feet;
        if (gap < 0.01)
            break;
        mover_walk(&mover, scene, no_longer_than(vec3_flat(vec3_sub(to, feet)), body->radius / 2));
    }
    return feet;
}

bool nav_find_ground(const NavBody *body, Scene scene, Vec3 *point, double depth) {
    double lift = lesser(body->step_height + body->radius / 2, body->height - 2 * body->radius);
    double radii[] = {body->radius - 0.01, 0}; /* beside a wall, only a line fits */
    for (int i = 0; i < COUNT_OF(radii); i++) {
        Hit hit = trace_sweep(scene, (Shape){radii[i], 0}, vec3_raised(*point, radii[i] + lift + 1),
                              vec3_raised(*point, radii[i] - depth), (TraceFilter){0});
        if (hit.started_inside)
            continue;
        if (hit.blocked)
            point->z = hit.impact_normal.z == 1 ? hit.impact_point.z : hit.location.z - radii[i];
        return hit.blocked;
    }
    return false;
}
