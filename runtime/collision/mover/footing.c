#include "collision/mover/footing.h"
#include <assert.h>

#define MOST_SWEEPS 16
#define SETTLING_ROOM 0.5 /* cm that even a capsule at rest may slide to reach its footing */
#define BACKING 0.01      /* cm */
#define UPRIGHT 0.05      /* a normal with less height is a wall's, however much out of true */
#define EDGE_INSET 0.05   /* cm to either side of an edge, where lines look for the surfaces */

Traversal traversal_of(const Mover *mover, Scene scene) {
    Shape shape = {mover->shape.radius, greater(mover->shape.half_height, mover->shape.radius)};
    return (Traversal){scene, mover->filter, shape, mover->step_height,
                       mover_flattest_wall(mover->max_slope)};
}

Hit traversal_advance(const Traversal *traversal, Vec3 *feet, Vec3 motion) {
    Vec3 center = vec3_raised(*feet, traversal->shape.half_height);
    Hit hit = trace_escaping(traversal->scene, traversal->shape, center, vec3_add(center, motion),
                             traversal->filter);
    if (!hit.blocked) {
        *feet = vec3_add(*feet, motion);
    } else if (hit.distance > 0) {
        *feet = vec3_raised(hit.location, -traversal->shape.half_height);
        /* So that a level floor gives its own height to the last bit. */
        if (hit.impact_normal.z == 1)
            feet->z = hit.impact_point.z;
    }
    return hit;
}

/* Moves a hair away from a surface, and from any other that is in the way of that. False if there
   is no room. */
static bool back_off(const Traversal *traversal, Vec3 *feet, Vec3 normal) {
    Planes planes = {0};
    while (planes_add(&planes, normal)) {
        Vec3 place = *feet, way = planes_way_off(&planes);
        Hit hit = traversal_advance(traversal, &place, vec3_scale(way, BACKING));
        if (!hit.blocked) {
            *feet = place;
            return !vec3_is_zero(way);
        }
        normal = hit.impact_normal;
    }
    return false;
}

void slider_meet(Slider *slider, const Traversal *traversal, Vec3 *feet, const Hit *hit,
                 bool is_new) {
    assert(hit->blocked && !hit->started_inside && slider->sweeps_left >= 0);
    slider->nudge = vec3_scale(hit->impact_normal, is_new ? 0 : MOVER_SLACK);
    slider->snagged |= !is_new && hit->solid >= 0;
    if (slider->sweeps_left == 0 && slider->snagged && slider->rescues_left-- > 0 &&
        back_off(traversal, feet, hit->impact_normal)) {
        slider->sweeps_left++;
        slider->nudge = (Vec3){0};
    }
}

bool footing_is_walkable(const Traversal *traversal, const Hit *hit) {
    return hit->solid >= 0 && !hit->started_inside &&
           hit->impact_normal.z >= traversal->flattest_wall;
}

static Hit look_down(const Traversal *traversal, Vec3 from, double depth) {
    return trace_sweep(scene_solids(traversal->scene), (Shape){0}, from, vec3_raised(from, -depth),
                       (TraceFilter){0});
}

Vec3 footing_top_normal(const Traversal *traversal, const Hit *hit) {
    if (hit->solid < 0)
        return (Vec3){0};
    if (hit->impact_normal.z == 1)
        return hit->impact_normal;
    Vec3 outward = vec3_normalized(vec3_flat(hit->impact_normal));
    Vec3 within = vec3_add_scaled(hit->impact_point, outward, -EDGE_INSET);
    double leeway = 2 * EDGE_INSET / traversal->flattest_wall;
    Hit top = look_down(traversal, vec3_raised(within, leeway), 2 * leeway);
    return footing_is_walkable(traversal, &top) ? top.impact_normal : (Vec3){0};
}

static bool has_ground_a_step_below(const Traversal *traversal, Vec3 point) {
    Hit below = look_down(traversal, point, traversal->step_height + MOVER_SLACK);
    return footing_is_walkable(traversal, &below);
}

static bool goes_toward(Vec3 heading, Vec3 outward) {
    return vec3_dot(heading, outward) < -TRACE_TOUCH;
}

static bool is_edge_of_step(const Traversal *traversal, const Hit *hit, Vec3 outward,
                            Vec3 heading) {
    Vec3 edge = hit->impact_point;
    return !vec3_is_zero(footing_top_normal(traversal, hit)) &&
           (goes_toward(heading, outward) ||
            has_ground_a_step_below(traversal, vec3_add_scaled(edge, outward, EDGE_INSET)) ||
            has_ground_a_step_below(traversal, (Vec3){hit->location.x, hit->location.y, edge.z}));
}

/* Whether a steep face runs from walkable ground to more that is at most a step higher. */
static bool is_face_of_step(const Traversal *traversal, const Hit *hit, Vec3 outward) {
    Vec3 point = hit->impact_point;
    double step = traversal->step_height + MOVER_SLACK;
    double run = hit->impact_normal.z / vec3_dot(hit->impact_normal, outward); /* for each cm up */
    Hit foot = look_down(traversal, vec3_add_scaled(point, outward, step * run + EDGE_INSET), step);
    if (!footing_is_walkable(traversal, &foot))
        return false;
    double rise = step - foot.distance;
    Vec3 above = vec3_raised(vec3_add_scaled(point, outward, -rise * run - EDGE_INSET), rise);
    Hit top = look_down(traversal, above, rise + MOVER_SLACK);
    return footing_is_walkable(traversal, &top);
}

bool footing_is_ground(const Traversal *traversal, const Hit *hit, Vec3 heading) {
    if (footing_is_walkable(traversal, hit))
        return true;
    if (hit->solid < 0 || hit->impact_normal.z <= 0)
        return false;
    Vec3 outward = vec3_normalized(vec3_flat(hit->impact_normal));
    bool bears = hit->impact_normal.z >= UPRIGHT || goes_toward(heading, outward);
    return is_edge_of_step(traversal, hit, outward, heading) ||
           (bears && is_face_of_step(traversal, hit, outward));
}

bool footing_is_wedged(const Traversal *traversal, const Planes *planes) {
    if (planes->count < 2)
        return false;
    /* Its length is the sine of the slope of the way down. */
    Vec3 down = planes_clip(planes, (Vec3){0, 0, -1});
    if (vec3_dot(down, down) > 1 - traversal->flattest_wall * traversal->flattest_wall)
        return false;
    /* Sliding down one plane, away from the rest, is not being wedged. */
    int holding = 0;
    for (int i = 0; i < planes->count; i++)
        holding += vec3_dot(down, planes->normals[i]) < 1e-9;
    return holding >= 2;
}

Footing footing_find(const Traversal *traversal, Vec3 feet, double reach, Vec3 heading) {
    Footing footing = {FOOTING_NONE, feet, {0}};
    Planes touched;
    touched.count = 0;
    Vec3 motion = {0, 0, -reach};
    bool snagged = false;
    for (int sweep = 0; !vec3_is_zero(motion); sweep++) {
        Hit hit = traversal_advance(traversal, &footing.feet, motion);
        if (sweep == 0)
            footing.hit = hit;
        if (hit.started_inside)
            footing.kind = FOOTING_BURIED;
        if (!hit.blocked || hit.started_inside)
            break;
        if (sweep > 0 && vec3_length(vec3_flat(vec3_sub(footing.feet, feet))) >
                             vec3_length(heading) + SETTLING_ROOM)
            break;
        if (footing_is_ground(traversal, &hit, heading))
            return (Footing){FOOTING_GROUND, footing.feet, hit};
        /* It may have slid clear of what it met before, and meets that again if not. */
        if (hit.distance > (snagged ? 4 * BACKING : MOVER_SLACK))
            touched.count = 0;
        bool is_new = planes_add(&touched, hit.impact_normal);
        snagged |= !is_new && hit.solid >= 0;
        if (is_new && footing_is_wedged(traversal, &touched))
            return (Footing){FOOTING_GROUND, footing.feet, hit};
        if (sweep == MOST_SWEEPS - 1 ||
            (!is_new && !(snagged && back_off(traversal, &footing.feet, hit.impact_normal)))) {
            /* What can find no way down is wedged, whatever the normals say. */
            if (snagged && feet.z - footing.feet.z < BACKING)
                return (Footing){FOOTING_GROUND, feet, hit};
            break;
        }
        motion = planes_clip(&touched, (Vec3){0, 0, feet.z - reach - footing.feet.z});
    }
    return footing;
}
