#include "support/walk_judge.h"
#include "support/course.h"

#define DEEPEST 1e-3    /* cm of overlap */
#define TOUCHING 0.02   /* cm */
#define SETTLING 0.5    /* cm that it may slide to find its footing */
#define LONGEST_HANG 20 /* ticks in the air within a centimetre of one height */
#define LONGEST_SNAG 3  /* ticks */
#define GENTLE 0.99     /* ground whose normal has more height than this slows nobody */
#define UPRIGHT 0.04    /* a face whose normal has less height than this holds nobody up */
#define MOST_TOUCHES 64

const char *const VERDICT_NAMES[] = {"fine", "thrown", "sunk", "frozen", "hanging", "floating"};

typedef struct {
    Nearness at[MOST_TOUCHES];
    int count, solid_count; /* those of triangles are first */
    double least_gap;       /* to a triangle */
} Touches;

static Nearness nearness_of_walker(const Mover *other, Shape shape, Vec3 center) {
    Vec3 away = vec3_sub(center, course_center(other));
    double axes = shape.half_height - shape.radius + other->shape.half_height - other->shape.radius;
    away.z -= clamp(away.z, -axes, axes);
    return (Nearness){vec3_length(away) - shape.radius - other->shape.radius,
                      .normal = vec3_normalized(away)};
}

static void find_touches(Judge *judge, const Mover *mover, Touches *touches) {
    Vec3 center = course_center(mover);
    double width = mover->shape.radius + TOUCHING;
    oracle_map_find(judge->map, center, (Vec3){width, width, mover->shape.half_height + TOUCHING},
                    &judge->found);
    touches->count = 0;
    touches->least_gap = INFINITY;
    for (int i = 0; i < judge->found.count; i++) {
        Nearness near = oracle_nearness(judge->found.items[i], mover->shape, center);
        touches->least_gap = lesser(touches->least_gap, near.gap);
        if (near.gap < TOUCHING && touches->count < MOST_TOUCHES)
            touches->at[touches->count++] = near;
    }
    touches->solid_count = touches->count;
    for (int i = 0; i < judge->other_count; i++) {
        Nearness near = nearness_of_walker(&judge->others[i], mover->shape, center);
        if (near.gap < TOUCHING && touches->count < MOST_TOUCHES)
            touches->at[touches->count++] = near;
    }
}

static bool has_ground_within(Judge *judge, const Mover *mover, Vec3 point, double reach) {
    oracle_map_find(judge->map, point, (Vec3){reach, reach, reach}, &judge->found);
    for (int i = 0; i < judge->found.count; i++)
        if (fabs(oracle_normal(judge->found.items[i]).z) > cos_degrees(mover->max_slope) - 1e-6 &&
            oracle_triangle_distance(judge->found.items[i], point, point) < reach)
            return true;
    return false;
}

/* Walkable ground, the edge of some, or the sloping face of a step. One that is climbing may be on
   any face of a step. */
static bool is_foothold(Judge *judge, const WalkTick *tick, Nearness touch) {
    const Mover *mover = &tick->after;
    if (touch.normal.z > cos_degrees(mover->max_slope) - 1e-6)
        return true;
    bool bears = touch.normal.z > UPRIGHT || vec3_dot(vec3_flat(tick->motion), touch.normal) < 0;
    return touch.normal.z > -1e-6 &&
           has_ground_within(judge, mover, touch.point, bears ? 1.5 * mover->step_height : 0.2);
}

static bool can_slide(const Touches *touches, Vec3 way, double max_slope) {
    way = vec3_normalized(way.z > 0 ? vec3_scale(way, -1) : way);
    for (int i = 0; i < touches->count; i++)
        if (vec3_dot(way, touches->at[i].normal) < -1e-9)
            return false;
    return -way.z > sin_degrees(max_slope + 1);
}

/* The steepest way down is straight, along one surface or between two. */
static bool is_wedged(const Touches *touches, double max_slope) {
    const Vec3 down = {0, 0, -1};
    bool slides = can_slide(touches, down, max_slope);
    for (int i = 0; i < touches->count; i++) {
        Vec3 normal = touches->at[i].normal;
        slides |= can_slide(touches, vec3_add_scaled(down, normal, normal.z), max_slope);
        for (int j = 0; j < i; j++)
            slides |= can_slide(touches, vec3_cross(normal, touches->at[j].normal), max_slope);
    }
    return !slides;
}

static bool has_footing(Judge *judge, const WalkTick *tick, const Touches *touches) {
    for (int i = 0; i < touches->solid_count; i++)
        if (is_foothold(judge, tick, touches->at[i]))
            return true;
    return is_wedged(touches, tick->after.max_slope);
}

/* Each stride may be turned aside by its own length as it settles, and go up or down a step. */
static bool is_thrown(const WalkTick *tick) {
    const Mover *mover = &tick->after;
    Vec3 moved = vec3_sub(mover->feet, tick->before.feet);
    double length = vec3_length(tick->motion), radius = mover->shape.radius;
    double strides = 1 + floor(2 * length / radius);
    double level = 2 * length + strides * SETTLING;
    if (tick->motion.z < 0) /* it may slip off the head of another */
        level += radius / 10;
    bool walked = tick->before.on_ground || mover->on_ground;
    return vec3_length(vec3_flat(moved)) > level ||
           fabs(moved.z) > level + (walked ? strides * mover->step_height + radius : 0);
}

/* A short move that goes round something cannot have it between its ends. */
static bool went_through(Judge *judge, const WalkTick *tick) {
    Vec3 from = course_center(&tick->before), to = course_center(&tick->after);
    double length = vec3_distance(from, to);
    if (length < tick->after.shape.radius || vec3_length(tick->motion) > tick->after.shape.radius)
        return false;
    oracle_map_find(judge->map, from, (Vec3){length, length, length}, &judge->found);
    for (int i = 0; i < judge->found.count; i++)
        if (oracle_triangle_distance(judge->found.items[i], from, to) == 0)
            return true;
    return false;
}

static bool touches_gentle_ground(const Touches *touches) {
    for (int i = 0; i < touches->solid_count; i++)
        if (touches->at[i].normal.z > GENTLE && touches->at[i].gap < DEEPEST)
            return true;
    return false;
}

/* Whether the level `way` gains on the tick's motion, and goes into nothing but gentle ground. */
static bool is_open(const WalkTick *tick, const Touches *touches, Vec3 way) {
    for (int i = 0; i < touches->count; i++) {
        Vec3 normal = touches->at[i].normal;
        bool is_gentle = tick->before.on_ground && i < touches->solid_count && normal.z > GENTLE;
        if (normal.z < -UPRIGHT || (!is_gentle && vec3_dot(normal, way) < -1e-4))
            return false;
    }
    return vec3_dot(way, tick->motion) > greater(vec3_length(vec3_flat(tick->motion)) / 3, 0.5);
}

/* Whether it stayed still, though it could have gone straight on or along a wall. */
static bool is_snagged(const WalkTick *tick, const Touches *touches) {
    bool may_be_wedged = tick->after.on_ground && !touches_gentle_ground(touches);
    if (may_be_wedged || vec3_distance(tick->before.feet, tick->after.feet) > TOUCHING)
        return false;
    Vec3 wish = vec3_normalized(vec3_flat(tick->motion));
    bool open = is_open(tick, touches, wish);
    for (int i = 0; i < touches->count; i++) {
        Vec3 wall = vec3_normalized(vec3_flat(touches->at[i].normal));
        Vec3 along = vec3_add_scaled(wish, wall, -vec3_dot(wish, wall));
        open |= is_open(tick, touches, vec3_normalized(along));
    }
    return open;
}

/* Whether it lost most of its fall, though it touches only walls that do not wedge it. */
static bool is_held_back(const WalkTick *tick, const Touches *touches) {
    double fallen = tick->before.feet.z - tick->after.feet.z;
    if (tick->after.on_ground || tick->motion.z > -0.1 || fallen > -tick->motion.z / 10)
        return false;
    for (int i = 0; i < touches->count; i++)
        if (fabs(touches->at[i].normal.z) > UPRIGHT)
            return false;
    return touches->count > 0 && !is_wedged(touches, 80);
}

/* Counts the ticks running in which something holds, and says whether they are too many. */
static bool lasts(int *ticks, bool holds) {
    *ticks = holds ? *ticks + 1 : 0;
    return *ticks >= LONGEST_SNAG;
}

static bool is_hanging(const Mover *mover, WalkMemory *memory) {
    if (mover->on_ground || fabs(mover->feet.z - memory->height) > 1) {
        memory->height = mover->feet.z;
        memory->ticks_at_height = 0;
    }
    return memory->ticks_at_height++ == LONGEST_HANG;
}

Verdict judge_tick(Judge *judge, const WalkTick *tick, WalkMemory *memory) {
    Touches touches;
    find_touches(judge, &tick->after, &touches);
    if (is_thrown(tick))
        return VERDICT_THROWN;
    if (touches.least_gap < -DEEPEST || went_through(judge, tick))
        return VERDICT_SUNK;
    bool tripped =
        tick->before.on_ground && !tick->after.on_ground && touches_gentle_ground(&touches);
    if (tripped || is_hanging(&tick->after, memory) ||
        lasts(&memory->ticks_held, is_held_back(tick, &touches)))
        return VERDICT_HANGING;
    if (tick->after.on_ground && !has_footing(judge, tick, &touches))
        return VERDICT_FLOATING;
    return lasts(&memory->ticks_snagged, is_snagged(tick, &touches)) ? VERDICT_FROZEN
                                                                     : VERDICT_FINE;
}
