#include "support/ride_judge.h"
#include "support/course.h"

#define DEEPEST 1e-3    /* cm of overlap */
#define TOUCHING 0.02   /* cm */
#define GENTLE 0.99     /* ground whose normal has more height than this is as good as level */
#define MOST_LEVERAGE 5 /* how many times a solid's own travel it may squeeze a walker out by */

#define RIDE_NAME(constant, name) name,
const char *const RIDE_VERDICT_NAMES[] = {RIDE_VERDICTS(RIDE_NAME)};

static Vec3 into(Whereabouts frame, Vec3 point) {
    Vec3 offset = vec3_sub(point, frame.position);
    return frame.yaw == 0 ? offset : vec3_turned(offset, -frame.yaw);
}

static Vec3 carried(Whereabouts from, Whereabouts to, Vec3 point) {
    return vec3_add(to.position, into((Whereabouts){from.position, from.yaw - to.yaw}, point));
}

/* How far the solid's motion takes any point of a walker there. */
static double travel_at(Whereabouts from, Whereabouts to, const Mover *mover) {
    if (vec3_equal(from.position, to.position) && from.yaw == to.yaw)
        return 0; /* exactly, where rounding would leave a little */
    Vec3 center = course_center(mover);
    return vec3_distance(center, carried(from, to, center)) +
           mover->shape.radius * fabs(wrap_degrees(to.yaw - from.yaw)) / 57;
}

/* The gap is infinite if it is more than `reach`. The normal is in the solid's frame. */
static Nearness nearest(const JudgedSolid *solid, Whereabouts at, Shape shape, Vec3 center,
                        double reach) {
    Nearness least = {.gap = INFINITY};
    Vec3 local = into(at, center);
    Box box = box_grown(shape_box(shape, local, local), reach);
    for (int i = 0; i < solid->map->count && box_meets(box, solid->map->box); i++) {
        if (!box_meets(box, solid->map->boxes[i]))
            continue;
        Nearness near = oracle_nearness(&solid->map->triangles[i], shape, local);
        least = near.gap < lesser(least.gap, reach) ? near : least;
    }
    return least;
}

static double gap_to(const JudgedSolid *solid, Whereabouts at, Shape shape, Vec3 center) {
    return nearest(solid, at, shape, center, TOUCHING).gap;
}

/* `from` and `to` are in its frame. */
static bool crosses(const JudgedSolid *solid, Vec3 from, Vec3 to) {
    Box box = box_with((Box){from, from}, to);
    for (int i = 0; i < solid->map->count && box_meets(box, solid->map->box); i++)
        if (box_meets(box, solid->map->boxes[i]) &&
            oracle_triangle_distance(&solid->map->triangles[i], from, to) == 0)
            return true;
    return false;
}

/* What was about a walker as its tick began. */
typedef struct {
    const JudgedSolid *floor; /* that it stood squarely on, or NULL */
    bool is_level;            /* that floor, there */
    int near_count;           /* of solids that it could have met */
    double travel;            /* of those, added up */
} Surroundings;

static Surroundings survey(RideJudge *judge, const RideTick *tick) {
    const Mover *mover = &tick->before;
    Surroundings around = {0};
    double reach = vec3_distance(mover->feet, tick->after.feet) + tick->speed * tick->seconds + 1;
    for (int i = 0; i < judge->count; i++) {
        const JudgedSolid *solid = &judge->solids[i];
        Nearness near = nearest(solid, solid->was, mover->shape, course_center(mover), TOUCHING);
        if (mover->on_ground && near.gap < DEEPEST / 100 &&
            near.normal.z > cos_degrees(mover->max_slope - 1)) {
            around.floor = solid;
            around.is_level = near.normal.z > 1 - 1e-9;
            reach += travel_at(solid->was, solid->is, mover);
        }
    }
    for (int i = 0; i < judge->count; i++) {
        const JudgedSolid *solid = &judge->solids[i];
        double travel = travel_at(solid->was, solid->is, mover);
        if (nearest(solid, solid->was, mover->shape, course_center(mover), reach + travel).gap <
            INFINITY) {
            around.near_count++;
            around.travel += travel;
        }
    }
    return around;
}

static bool is_thrown(const RideTick *tick, Surroundings around) {
    const Mover *mover = &tick->after;
    Vec3 moved = vec3_sub(mover->feet, tick->before.feet);
    double own = tick->speed * tick->seconds, radius = mover->shape.radius;
    double level = 2 * own + tick->nudged + MOST_LEVERAGE * around.travel + radius / 10 + 1;
    double steps = 2 + floor(2 * level / radius);
    return vec3_length(vec3_flat(moved)) > level ||
           fabs(moved.z) > level + steps * mover->step_height + radius;
}

static RideVerdict judge_overlaps(RideJudge *judge, const RideTick *tick, bool *touches) {
    Vec3 from = course_center(&tick->before), to = course_center(&tick->after);
    for (int i = 0; i < judge->count; i++) {
        const JudgedSolid *solid = &judge->solids[i];
        double gap = gap_to(solid, solid->is, tick->after.shape, to);
        if (gap < -DEEPEST)
            return RIDE_SUNK;
        /* One that a fast turn has swept far may have gone round a corner. */
        bool went_straight = vec3_distance(from, to) < tick->after.shape.radius ||
                             fabs(wrap_degrees(solid->is.yaw - solid->was.yaw)) < 3;
        if (went_straight && crosses(solid, into(solid->was, from), into(solid->is, to)))
            return RIDE_PASSED;
        *touches |= gap < TOUCHING;
    }
    return RIDE_FINE;
}

/* Whether level ground is just under its feet. */
static bool is_over(const JudgedSolid *floor, const Mover *mover) {
    double room = mover->step_height / 2;
    Nearness near = nearest(floor, floor->is, mover->shape, course_center(mover), room);
    return near.gap < INFINITY && near.normal.z > GENTLE;
}

/* Of one that nothing but its floor was near. */
static RideVerdict judge_rider(RideJudge *judge, const RideTick *tick, Surroundings around) {
    const JudgedSolid *floor = around.floor;
    Vec3 place = carried(floor->was, floor->is, tick->before.feet);
    double strayed = vec3_distance(place, tick->after.feet);
    bool is_still = tick->seconds == 0 || (!tick->wishes && vec3_is_zero(tick->before.velocity));
    judge->rides += around.travel > 0;
    if (is_still && around.travel == 0 && strayed > 0 && tick->nudged > 0)
        return RIDE_FINE; /* is_thrown has bounded it; a rider is never nudged */
    if (is_still) {
        double twisted = wrap_degrees(tick->turned - (floor->is.yaw - floor->was.yaw));
        return strayed > DEEPEST / 10 || fabs(twisted) > 1e-6 || !tick->after.on_ground
                   ? RIDE_SLIPPED
                   : RIDE_FINE;
    }
    if (!around.is_level || !is_over(floor, &tick->after))
        return RIDE_FINE;
    if (!tick->after.on_ground)
        return RIDE_DROPPED;
    /* Raised a little, it touches nothing unless its floor has a wall there. */
    bool is_open = gap_to(floor, floor->is, tick->after.shape,
                          vec3_raised(course_center(&tick->after), 1)) > TOUCHING;
    return tick->wishes && is_open && !tick->is_crowded && strayed < 1e-9 ? RIDE_FROZEN : RIDE_FINE;
}

RideVerdict ride_judge_tick(RideJudge *judge, const RideTick *tick) {
    Surroundings around = survey(judge, tick);
    bool touches = false;
    RideVerdict verdict = judge_overlaps(judge, tick, &touches);
    if (verdict != RIDE_FINE)
        return verdict;
    if (is_thrown(tick, around))
        return RIDE_THROWN;
    judge->pushes += around.near_count > 1 && around.travel > 0 && tick->seconds == 0 &&
                     !vec3_equal(tick->before.feet, tick->after.feet);
    if (around.floor && around.near_count == 1 && !tick->jumps)
        return judge_rider(judge, tick, around);
    if (tick->seconds == 0 || tick->is_crowded)
        return RIDE_FINE;
    if (tick->after.on_ground)
        return touches ? RIDE_FINE : RIDE_FLOATING;
    bool is_loose = !tick->before.on_ground && around.near_count == 0;
    bool falls = tick->after.velocity.z < tick->before.velocity.z &&
                 tick->after.feet.z != tick->before.feet.z;
    return is_loose && !tick->jumps && !falls && tick->before.velocity.z > -2000 ? RIDE_HANGING
                                                                                 : RIDE_FINE;
}

static bool is_way_out(RideJudge *judge, const JudgedSolid *solid, Whereabouts wanted,
                       const Mover *mover, Vec3 way) {
    enum { STOPS = 8 };
    Vec3 center = course_center(mover);
    if (gap_to(solid, wanted, mover->shape, vec3_add(center, way)) < TOUCHING)
        return false;
    for (int i = 0; i < judge->count; i++)
        for (int stop = 1; stop <= STOPS && &judge->solids[i] != solid; stop++)
            if (gap_to(&judge->solids[i], judge->solids[i].is, mover->shape,
                       vec3_add_scaled(center, way, (double)stop / STOPS)) < -1e-7)
                return false;
    return true;
}

/* A way out is plain if it is straight, level or upward, little longer than the solid's own,
   and away from the face that presses: a walker is not expected to step round the solid. */
RideVerdict ride_judge_blocker(RideJudge *judge, const JudgedSolid *solid, Whereabouts wanted,
                               const Mover *blocker) {
    enum { HEADINGS = 36 };
    Vec3 center = course_center(blocker);
    Vec3 along = vec3_sub(carried(solid->is, wanted, center), center);
    double length = 1.5 * vec3_length(along) + 2 * TOUCHING;
    if (is_way_out(judge, solid, wanted, blocker, along))
        return RIDE_STUBBORN;
    Nearness pressed = nearest(solid, wanted, blocker->shape, center, TOUCHING);
    Vec3 normal = vec3_turned(pressed.normal, wanted.yaw);
    for (int i = 0; i < HEADINGS + (normal.z > 0.3) && length < blocker->shape.radius / 3; i++) {
        Vec3 way = i < HEADINGS ? vec3_turned((Vec3){length, 0, 0}, 360.0 * i / HEADINGS)
                                : (Vec3){0, 0, length};
        if (vec3_dot(way, normal) > TOUCHING - pressed.gap &&
            is_way_out(judge, solid, wanted, blocker, way))
            return RIDE_STUBBORN;
    }
    return RIDE_FINE;
}
