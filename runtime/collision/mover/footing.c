#include "collision/mover/footing.h"

#define MOST_SWEEPS 16
#define SETTLING_ROOM 0.5 /* cm that even a capsule at rest may slide to reach its footing */
#define EDGE_INSET 0.05   /* cm to either side of an edge, where lines look for the surfaces */

Walker walker_of(const Mover *mover, Scene scene) {
    Shape shape = {mover->shape.radius, greater(mover->shape.half_height, mover->shape.radius)};
    /* The allowance lets a slope of exactly `max_slope` pass, and no wall ever does. */
    double flattest_wall = greater(cos_degrees(mover->max_slope) - 1e-9, 0.01);
    return (Walker){scene, mover->filter, shape, mover->step_height, flattest_wall};
}

Hit walker_advance(const Walker *walker, Vec3 *feet, Vec3 motion) {
    Vec3 center = vec3_raised(*feet, walker->shape.half_height);
    Hit hit = trace_escaping(walker->scene, walker->shape, center, vec3_add(center, motion),
                             walker->filter);
    if (!hit.blocked) {
        *feet = vec3_add(*feet, motion);
    } else if (hit.distance > 0) {
        *feet = vec3_raised(hit.location, -walker->shape.half_height);
        /* So that a level floor gives its own height to the last bit. */
        if (hit.impact_normal.z == 1)
            feet->z = hit.impact_point.z;
    }
    return hit;
}

bool footing_is_walkable(const Walker *walker, const Hit *hit) {
    return hit->solid >= 0 && !hit->started_inside && hit->impact_normal.z >= walker->flattest_wall;
}

static Hit look_down(const Walker *walker, Vec3 from, double depth) {
    return trace_sweep((Scene){walker->scene.geometry, NULL}, (Shape){0}, from,
                       vec3_raised(from, -depth), (TraceFilter){0});
}

Vec3 footing_top_normal(const Walker *walker, const Hit *hit) {
    if (hit->solid < 0)
        return (Vec3){0};
    if (hit->impact_normal.z == 1)
        return hit->impact_normal;
    Vec3 outward = vec3_normalized(vec3_flat(hit->impact_normal));
    Vec3 within = vec3_add_scaled(hit->impact_point, outward, -EDGE_INSET);
    double leeway = 2 * EDGE_INSET / walker->flattest_wall;
    Hit top = look_down(walker, vec3_raised(within, leeway), 2 * leeway);
    return footing_is_walkable(walker, &top) ? top.impact_normal : (Vec3){0};
}

static bool has_ground_a_step_below(const Walker *walker, Vec3 point) {
    Hit below = look_down(walker, point, walker->step_height + MOVER_SLACK);
    return footing_is_walkable(walker, &below);
}

static bool is_edge_of_step(const Walker *walker, const Hit *hit, Vec3 outward, Vec3 heading) {
    Vec3 edge = hit->impact_point;
    return !vec3_is_zero(footing_top_normal(walker, hit)) &&
           (vec3_dot(heading, outward) < -TRACE_TOUCH ||
            has_ground_a_step_below(walker, vec3_add_scaled(edge, outward, EDGE_INSET)) ||
            has_ground_a_step_below(walker, (Vec3){hit->location.x, hit->location.y, edge.z}));
}

/* Whether a steep face runs from walkable ground to more that is at most a step higher. */
static bool is_face_of_step(const Walker *walker, const Hit *hit, Vec3 outward) {
    Vec3 point = hit->impact_point;
    double step = walker->step_height + MOVER_SLACK;
    double run = hit->impact_normal.z / vec3_dot(hit->impact_normal, outward); /* for each cm up */
    Hit foot = look_down(walker, vec3_add_scaled(point, outward, step * run + EDGE_INSET), step);
    if (!footing_is_walkable(walker, &foot))
        return false;
    double rise = step - foot.distance;
    Vec3 above = vec3_raised(vec3_add_scaled(point, outward, -rise * run - EDGE_INSET), rise);
    Hit top = look_down(walker, above, rise + MOVER_SLACK);
    return footing_is_walkable(walker, &top);
}

bool footing_is_ground(const Walker *walker, const Hit *hit, Vec3 heading) {
    if (footing_is_walkable(walker, hit))
        return true;
    if (hit->solid < 0 || hit->impact_normal.z <= 0)
        return false;
    Vec3 outward = vec3_normalized(vec3_flat(hit->impact_normal));
    return is_edge_of_step(walker, hit, outward, heading) || is_face_of_step(walker, hit, outward);
}

bool footing_is_wedged(const Walker *walker, const Planes *planes) {
    if (planes->count < 2)
        return false;
    /* Its length is the sine of the slope of the way down. */
    Vec3 down = planes_clip(planes, (Vec3){0, 0, -1});
    if (vec3_dot(down, down) > 1 - walker->flattest_wall * walker->flattest_wall)
        return false;
    /* Sliding down one plane, away from the rest, is not being wedged. */
    int holding = 0;
    for (int i = 0; i < planes->count; i++)
        holding += vec3_dot(down, planes->normals[i]) < 1e-9;
    return holding >= 2;
}

Footing footing_find(const Walker *walker, Vec3 feet, double reach, Vec3 heading) {
    Footing footing = {FOOTING_NONE, feet, {0}};
    Planes touched;
    touched.count = 0;
    Vec3 motion = {0, 0, -reach};
    for (int sweep = 0; sweep < MOST_SWEEPS && !vec3_is_zero(motion); sweep++) {
        Hit hit = walker_advance(walker, &footing.feet, motion);
        if (sweep == 0)
            footing.hit = hit;
        if (hit.started_inside)
            footing.kind = FOOTING_BURIED;
        if (!hit.blocked || hit.started_inside)
            break;
        if (sweep > 0 && vec3_length(vec3_flat(vec3_sub(footing.feet, feet))) >
                             vec3_length(heading) + SETTLING_ROOM)
            break;
        if (footing_is_ground(walker, &hit, heading))
            return (Footing){FOOTING_GROUND, footing.feet, hit};
        /* It may have slid clear of what it met before, and meets that again if not. */
        if (hit.distance > MOVER_SLACK)
            touched.count = 0;
        if (!planes_add(&touched, hit.impact_normal))
            break;
        if (footing_is_wedged(walker, &touched))
            return (Footing){FOOTING_GROUND, footing.feet, hit};
        motion = planes_clip(&touched, (Vec3){0, 0, feet.z - reach - footing.feet.z});
    }
    return footing;
}
