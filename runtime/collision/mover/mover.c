#include "collision/mover/mover.h"
#include "collision/mover/stride.h"

#define MOST_STRIDES 1024 /* beyond this they lengthen, which bounds the cost of any speed */
#define SLIP_SHARE 0.06   /* of its radius: how far each call slips a capsule off a body */

/* Frees a capsule that is found inside a solid, leaving bodies to walk apart by themselves. */
static void dig_out(Mover *mover, const Traversal *traversal) {
    bool was_on_ground = mover->on_ground;
    mover_place(mover, scene_solids(traversal->scene));
    mover->on_ground = was_on_ground;
}

/* Returns what is left of the level `wish` when the ground ends. */
static Vec3 follow_ground(Mover *mover, const Traversal *traversal, Vec3 wish) {
    double longest = greater(traversal->shape.radius / 2, 1);
    int count = 1 + (int)lesser(vec3_length(wish) / longest, MOST_STRIDES - 1);
    Vec3 part = vec3_scale(wish, 1.0 / count);
    mover->velocity.z = 0;
    while (count-- > 0) {
        Stride stride = stride_take(traversal, mover->feet, part);
        if (stride.footing == FOOTING_BURIED) {
            dig_out(mover, traversal);
            stride = stride_take(traversal, mover->feet, part);
        }
        bool stopped = vec3_equal(stride.feet, mover->feet);
        mover->feet = stride.feet;
        mover->velocity = planes_clip(&stride.walls, mover->velocity);
        mover->on_ground = stride.footing == FOOTING_GROUND;
        if (!mover->on_ground)
            return vec3_scale(part, count);
        if (stopped)
            break;
    }
    return (Vec3){0};
}

/* The top of a body is too flat for gravity alone to clear it soon, or at all. */
static void slip_off(Mover *mover, const Traversal *traversal, Vec3 normal) {
    double length = traversal->shape.radius * SLIP_SHARE;
    Vec3 way = vec3_normalized(vec3_flat(normal));
    way = vec3_is_zero(way) ? (Vec3){1, 0, 0} : way;
    for (int side = 0; side < 4; side++) {
        Vec3 feet = mover->feet;
        traversal_advance(traversal, &feet, vec3_scale(vec3_turned(way, 90 * side), length));
        traversal_advance(traversal, &feet, (Vec3){0, 0, -length});
        if (feet.z < mover->feet.z - MOVER_SLACK) {
            mover->feet = feet;
            return;
        }
    }
}

/* The planes were met in different places, so only a look from here can tell for sure. */
static bool settle_in_wedge(Mover *mover, const Traversal *traversal) {
    Footing footing = footing_find(traversal, mover->feet, 1, (Vec3){0});
    if (footing.kind == FOOTING_GROUND)
        mover->feet = footing.feet;
    return footing.kind == FOOTING_GROUND;
}

/* Slides through the air. With `falling` it may land, and then returns what is left of `wish`. */
static Vec3 cross_air(Mover *mover, const Traversal *traversal, Vec3 wish, bool falling) {
    Planes planes;
    planes.count = 0;
    Vec3 (*clip)(const Planes *, Vec3) = falling ? planes_clip_without_lift : planes_clip;
    Vec3 skimmed = {0}, perch = {0};
    bool descending = falling && wish.z <= 0;
    for (Slider slider = SLIDER_START; slider.sweeps_left-- > 0 && !mover->on_ground;) {
        Vec3 motion = clip(&planes, wish);
        if (vec3_is_zero(motion)) {
            /* Surfaces that the level motion only brushed may not bar the way straight down. */
            if (descending && planes.count > 1)
                traversal_advance(traversal, &mover->feet, (Vec3){0, 0, lesser(wish.z, 0)});
            break;
        }
        motion = vec3_add(motion, slider.nudge);
        Hit hit = traversal_advance(traversal, &mover->feet, motion);
        if (!hit.blocked)
            break;
        if (hit.started_inside) {
            dig_out(mover, traversal);
            continue;
        }
        wish = vec3_scale(wish, greater(1 - hit.distance / vec3_length(motion), 0));
        Vec3 normal = hit.impact_normal;
        if (descending && footing_is_ground(traversal, &hit, (Vec3){0})) {
            mover->on_ground = true;
            break;
        }
        if (falling && footing_is_walkable(traversal, &hit) && !vec3_equal(normal, skimmed)) {
            /* A jump skims over rising ground, neither slowed nor thrown higher. */
            wish.z = -vec3_dot(vec3_flat(clip(&planes, wish)), normal) / normal.z + MOVER_SLACK;
            skimmed = normal;
            continue;
        }
        if (descending && hit.body && normal.z > 0.9)
            perch = normal;
        bool is_new = planes_add(&planes, normal);
        slider_meet(&slider, traversal, &mover->feet, &hit, is_new);
        bool is_stuck = slider.snagged && slider.sweeps_left == 0;
        mover->on_ground = descending && (is_stuck || footing_is_wedged(traversal, &planes)) &&
                           settle_in_wedge(mover, traversal);
    }
    /* What cannot be stood on does not break a fall. */
    Vec3 clipped = clip(&planes, mover->velocity);
    bool slowed = falling && clipped.z > mover->velocity.z;
    mover->velocity = slowed ? planes_clip_as_walls(&planes, mover->velocity) : clipped;
    if (mover->on_ground)
        mover->velocity.z = 0;
    else if (perch.z > 0)
        slip_off(mover, traversal, perch);
    return vec3_flat(wish);
}

void mover_walk(Mover *mover, Scene scene, Vec3 displacement) {
    Traversal traversal = traversal_of(mover, scene);
    if (!mover->on_ground) {
        displacement = cross_air(mover, &traversal, displacement, true);
        if (!mover->on_ground || vec3_is_zero(displacement))
            return;
    }
    Vec3 rest = follow_ground(mover, &traversal, vec3_flat(displacement));
    if (!vec3_is_zero(rest))
        cross_air(mover, &traversal, rest, true);
}

void mover_fly(Mover *mover, Scene scene, Vec3 displacement) {
    Traversal traversal = traversal_of(mover, scene);
    mover->on_ground = false;
    cross_air(mover, &traversal, displacement, false);
}
