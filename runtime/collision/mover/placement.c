/* Finds a clear place for a capsule that does not fit. Several ways out are tried, and the nearest
   result is kept. Positions here are of the capsule's centre. */
#include "collision/mover/footing.h"

#define HEADINGS 8
#define MOST_PUSHES 8
#define RESTING_GAP 0.01    /* cm; a capsule this near the ground rests on it */
#define CROWD_RADII 32      /* how far to go for the sake of bodies */
#define HOPELESS_PILE 32    /* bodies in one place, each of which has failed to find room */
#define OVER_NOTHING_COST 4 /* a place with nothing under it counts as this many times as far */

typedef struct {
    const Traversal *traversal;
    Scene scene; /* what must be cleared */
    Vec3 start, best;
    double best_cost;
} Escape;

static Hit probe(const Escape *escape, Vec3 from, Vec3 to) {
    return trace_sweep(escape->scene, escape->traversal->shape, from, to,
                       escape->traversal->filter);
}

static Hit probe_solids(const Traversal *traversal, Vec3 from, Vec3 to) {
    return trace_sweep(scene_solids(traversal->scene), traversal->shape, from, to,
                       traversal->filter);
}

/* How far the capsule must go along the normal of an overlap to leave it. */
static double depth_of(Shape shape, const Hit *hit) {
    return vec3_dot(vec3_sub(hit->impact_point, hit->location), hit->impact_normal) + shape.radius +
           (shape.half_height - shape.radius) * fabs(hit->impact_normal.z);
}

static bool is_over_something(const Traversal *traversal, Vec3 place) {
    return probe_solids(traversal, place, vec3_raised(place, -2 * WORLD_EXTENT)).blocked;
}

static void offer(Escape *escape, Vec3 place) {
    double cost = vec3_distance(escape->start, place);
    if (cost < escape->best_cost && !is_over_something(escape->traversal, place)) {
        if (place.z < escape->start.z - MOVER_SLACK)
            return;
        cost *= OVER_NOTHING_COST;
    }
    if (cost < escape->best_cost - MOVER_SLACK) {
        escape->best = place;
        escape->best_cost = cost;
    }
}

/* Pushes out of one solid after another. Only a head that is in a ceiling is pushed down. */
static void try_pushes(Escape *escape) {
    const Traversal *traversal = escape->traversal;
    Vec3 place = escape->start;
    for (int push = 0; push < MOST_PUSHES; push++) {
        Hit hit = probe(escape, place, place);
        if (!hit.blocked) {
            offer(escape, place);
            return;
        }
        Vec3 normal = hit.impact_normal;
        double depth = depth_of(traversal->shape, &hit);
        if (normal.z < 0 && depth > traversal->shape.radius)
            return;
        place = normal.z >= traversal->flattest_wall ? vec3_raised(place, depth / normal.z)
                                                     : vec3_add_scaled(place, normal, depth);
    }
}

/* Goes along `way` in growing steps until the capsule fits, then back until it touches. */
static bool march(const Escape *escape, Vec3 way, double limit, Vec3 *place) {
    Shape shape = escape->traversal->shape;
    for (double distance = 0;;) {
        *place = vec3_add_scaled(escape->start, way, distance);
        Hit hit = probe(escape, *place, *place);
        if (!hit.blocked)
            break;
        if (distance >= limit)
            return false;
        distance += greater(depth_of(shape, &hit), greater(shape.radius / 4, 1) + distance / 16);
    }
    *place = probe(escape, *place, escape->start).location;
    return true;
}

static void try_march(Escape *escape, Vec3 way) {
    Vec3 place;
    if (march(escape, way, lesser(2 * escape->best_cost, 4 * WORLD_EXTENT), &place))
        offer(escape, probe(escape, place, (Vec3){place.x, place.y, escape->start.z}).location);
}

static Vec3 heading_from(const Hit *overlap, int index) {
    Vec3 first = vec3_normalized(vec3_flat(overlap->impact_normal));
    return vec3_turned(vec3_is_zero(first) ? (Vec3){1, 0, 0} : first, index * 360.0 / HEADINGS);
}

static Vec3 clear_of_solids(const Traversal *traversal, Vec3 start) {
    Escape escape = {traversal, scene_solids(traversal->scene), start, start, INFINITY};
    Hit overlap = probe(&escape, start, start);
    if (!overlap.blocked)
        return start;
    try_pushes(&escape);
    try_march(&escape, (Vec3){0, 0, 1});
    /* A rising way out clears a floor and a wall together. */
    for (int i = 0; i < HEADINGS; i++) {
        try_march(&escape, heading_from(&overlap, i));
        try_march(&escape, vec3_normalized(vec3_raised(heading_from(&overlap, i), 0.4)));
    }
    return escape.best;
}

/* Steps aside, but never through a solid nor off the ground that it stands on. */
static Vec3 clear_of_bodies(const Traversal *traversal, Vec3 start) {
    const Bodies *bodies = traversal->scene.bodies;
    if (!bodies || bodies_overlap(bodies, traversal->shape, start, NULL, 0) > HOPELESS_PILE)
        return start;
    Escape escape = {
        traversal, {.bodies = bodies}, start, start, CROWD_RADII * traversal->shape.radius};
    Hit overlap = probe(&escape, start, start);
    if (!overlap.blocked)
        return start;
    bool grounded = probe_solids(traversal, start, vec3_raised(start, -RESTING_GAP)).blocked;
    for (int i = 0; i < HEADINGS; i++) {
        Vec3 place;
        if (!march(&escape, heading_from(&overlap, i), escape.best_cost, &place) ||
            probe_solids(traversal, start, place).blocked)
            continue;
        if (grounded) {
            Hit ground = trace_sweep(traversal->scene, traversal->shape, place,
                                     vec3_raised(place, -traversal->step_height - RESTING_GAP),
                                     traversal->filter);
            if (!footing_is_walkable(traversal, &ground))
                continue;
            place = ground.location;
        }
        if (vec3_distance(start, place) < escape.best_cost - MOVER_SLACK) {
            escape.best = place;
            escape.best_cost = vec3_distance(start, place);
        }
    }
    return escape.best;
}

void mover_place(Mover *mover, Scene scene) {
    Traversal traversal = traversal_of(mover, scene);
    Vec3 start = vec3_raised(mover->feet, traversal.shape.half_height);
    Vec3 place = clear_of_bodies(&traversal, clear_of_solids(&traversal, start));
    if (!vec3_equal(place, start))
        mover->feet = vec3_raised(place, -traversal.shape.half_height);
    mover->on_ground =
        footing_find(&traversal, mover->feet, RESTING_GAP, (Vec3){0}).kind == FOOTING_GROUND;
}
