/* A stride slides along the ground and then settles onto it. If a solid turned it aside, it is
   tried again from a step higher, and the one that gets further is kept. */
#include "collision/mover/stride.h"
#include <assert.h>

#define STEP_TRIES 3

static const Vec3 UP = {0, 0, 1};

static Hit level_support(Vec3 feet) {
    return (Hit){.impact_point = feet, .impact_normal = UP};
}

static Hit support_under(const Traversal *traversal, Vec3 feet) {
    Footing footing = footing_find(traversal, feet, 1, (Vec3){0});
    return footing.hit.blocked ? footing.hit : level_support(feet);
}

/* The rise (or with a `sign` of -1, the drop) from a support to a point. The part of it that the
   support's own slope accounts for is no step. */
static bool is_within_a_step(const Traversal *traversal, const Hit *support, Vec3 point,
                             double sign) {
    Vec3 offset = vec3_sub(point, support->impact_point);
    double limit = traversal->step_height + MOVER_SLACK;
    if (sign * offset.z <= limit)
        return true;
    Vec3 top = footing_top_normal(traversal, support);
    return top.z > 0 && sign * vec3_dot(offset, top) <= limit * top.z;
}

/* A wide or raised capsule meets even a tall edge at a gentle angle, and must not roll up it. */
static bool is_slope(const Traversal *traversal, const Hit *support, const Hit *hit) {
    if (!footing_is_walkable(traversal, hit))
        return false;
    return is_within_a_step(traversal, support, hit->impact_point, 1) ||
           vec3_dot(footing_top_normal(traversal, hit), hit->impact_normal) > 1 - 1e-9;
}

/* Moves by the level `wish`, up slopes and along walls. True if a solid turned it aside. */
static bool slide(const Traversal *traversal, const Hit *support, Stride *stride, Vec3 wish) {
    Vec3 ground = UP;
    bool obstructed = false;
    for (Slider slider = SLIDER_START; slider.sweeps_left-- > 0;) {
        Vec3 motion = planes_clip(&stride->walls, wish);
        if (vec3_is_zero(motion))
            break;
        motion.z = greater(-vec3_dot(motion, ground) / ground.z, 0);
        motion = vec3_add(motion, slider.nudge);
        Hit hit = traversal_advance(traversal, &stride->feet, motion);
        if (!hit.blocked || hit.started_inside)
            break;
        wish = vec3_scale(wish, greater(1 - hit.distance / vec3_length(motion), 0));
        /* What it only reaches at the very end may be a step, and must not cost it its speed. */
        if (hit.distance > 0 && vec3_length(wish) < MOVER_SLACK)
            break;
        Vec3 normal = hit.impact_normal;
        bool is_new;
        if (is_slope(traversal, support, &hit)) {
            is_new = !vec3_equal(ground, normal);
            ground = normal;
            assert(ground.z > 0);
        } else {
            /* On a slope, a leaning wall or a ceiling bars the way along their common line. */
            Vec3 wall =
                motion.z > 0 ? vec3_add_scaled(normal, ground, -normal.z / ground.z) : normal;
            is_new = planes_add(&stride->walls, vec3_normalized(vec3_flat(wall)));
            obstructed |= hit.solid >= 0;
        }
        slider_meet(&slider, traversal, &stride->feet, &hit, is_new);
    }
    return obstructed;
}

static double steepest_drop(const Traversal *traversal, Vec3 wish) {
    double cosine = traversal->flattest_wall;
    return vec3_length(wish) * sqrt(1 - cosine * cosine) / cosine + MOVER_SLACK;
}

/* Looks for the ground under a stride that began at `start`. */
static Footing settle(const Traversal *traversal, Vec3 start, Vec3 feet, Vec3 wish) {
    double slope_drop = steepest_drop(traversal, wish);
    double reach = greater(feet.z - start.z, 0) + traversal->step_height + slope_drop + 1;
    Footing footing = footing_find(traversal, feet, reach, wish);
    if (footing.kind == FOOTING_GROUND && start.z - footing.feet.z > slope_drop) {
        Hit support = support_under(traversal, start);
        if (!is_within_a_step(traversal, &support, footing.hit.impact_point, -1) &&
            !is_within_a_step(traversal, &footing.hit, support.impact_point, 1))
            footing.kind = FOOTING_NONE;
    }
    return footing;
}

static double progress(Vec3 start, Vec3 feet, Vec3 wish) {
    return vec3_dot(vec3_sub(feet, start), vec3_normalized(wish));
}

/* Replaces `best` if going a step higher ends on the ground and gets further. */
static void try_step(const Traversal *traversal, Vec3 start, Vec3 wish, Stride *best) {
    Hit support = support_under(traversal, start);
    Vec3 raised = start;
    double rise = greater(support.impact_point.z - start.z, 0) + traversal->step_height;
    traversal_advance(traversal, &raised, (Vec3){0, 0, rise});
    /* The support may be a wall that it is wedged against. What it stands on is under its round
     * end. */
    double hip = start.z + traversal->shape.radius + MOVER_SLACK;
    double highest = support.impact_point.z > hip ? hip + traversal->step_height : INFINITY;
    double to_beat = progress(start, best->feet, wish) + TRACE_TOUCH;
    Planes too_tall = {0};
    for (int try = 0; try < STEP_TRIES; try++) {
        Stride stride = {FOOTING_GROUND, raised, too_tall};
        slide(traversal, &support, &stride, wish);
        if (progress(start, stride.feet, wish) <= to_beat)
            return;
        Footing footing = settle(traversal, start, stride.feet, wish);
        if (footing.kind == FOOTING_GROUND && progress(start, footing.feet, wish) > to_beat &&
            footing.feet.z <= highest &&
            is_within_a_step(traversal, &support, footing.hit.impact_point, 1)) {
            stride.feet = footing.feet;
            *best = stride;
            return;
        }
        /* It came down on something that it may not climb. There may be a step alongside. */
        Vec3 wall = vec3_normalized(vec3_flat(footing.hit.impact_normal));
        if (vec3_is_zero(wall) || !planes_add(&too_tall, wall))
            return;
    }
}

Stride stride_take(const Traversal *traversal, Vec3 feet, Vec3 wish) {
    assert(wish.z == 0);
    Stride stride;
    stride.feet = feet;
    stride.walls.count = 0;
    Hit underfoot = level_support(feet);
    bool obstructed = slide(traversal, &underfoot, &stride, wish);
    Footing footing = settle(traversal, feet, stride.feet, wish);
    stride.footing = footing.kind;
    /* A capsule at rest must not creep by rounding. */
    if (footing.kind == FOOTING_GROUND &&
        (!vec3_is_zero(wish) || vec3_distance(feet, footing.feet) > MOVER_SLACK))
        stride.feet = footing.feet;
    if (obstructed)
        try_step(traversal, feet, wish, &stride);
    return stride;
}
