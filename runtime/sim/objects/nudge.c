#include "sim/objects/nudge.h"
#include "sim/movement/movement.h"
#include "sim/world/object.h"
#include "sim/world/query.h"

#define CLEARANCE 1e-3 /* cm that a nudge adds, so that it ends clear of the pusher */
enum { MOST_NUDGED = 16 };

static bool is_listed(const Nudges *nudges, int first, const Actor *actor) {
    for (int i = first; i < nudges->count; i++)
        if (nudges->items[i].actor == actor)
            return true;
    return false;
}

static bool has_still_floor(const World *world, const Actor *actor) {
    const Object *floor = object_find(world, actor->walker.floor);
    return !floor || (object_stands_still(floor, world->tick) && floor->turned == 0 &&
                      vec3_equal(floor->entity.position, floor->entity.previous_position));
}

/* How far it may be pushed on. One in the air has yet to move in this tick, and may be keeping pace
   with the pusher, so it gives way only to one that comes up from below. */
static double furthest_nudge(const World *world, Nudge pusher, const Actor *other) {
    if (other == pusher.actor || other->walker.grip)
        return 0;
    if (!other->walker.on_ground)
        return greater(pusher.way.z, 0);
    return has_still_floor(world, other) ? vec3_length(pusher.way) : 0;
}

/* Moves `other` out of the pusher. Where a solid bars that way, it is squeezed out to the side. */
static Vec3 nudge(World *world, Nudge pusher, Actor *other, double furthest) {
    Vec3 from = other->entity.position;
    Vec3 away = vec3_flat(vec3_sub(from, pusher.actor->entity.position));
    double depth = actor_shape(pusher.actor).radius + actor_shape(other).radius - vec3_length(away);
    double length = lesser(depth + CLEARANCE, furthest);
    away = vec3_is_zero(away) ? vec3_turned((Vec3){1, 0, 0}, vec3_yaw(pusher.way))
                              : vec3_normalized(away);
    Scene solids = query_scene(world, MEETS_SOLIDS);
    Mover mover = movement_mover(other);
    mover_walk(&mover, solids, vec3_scale(away, length));
    double left = length - vec3_distance(from, mover.feet);
    if (left > length / 2) {
        double side = vec3_cross(pusher.way, away).z < 0 ? -90 : 90;
        mover_walk(&mover, solids, vec3_scale(vec3_turned(away, side), left));
    }
    /* In the air, movement_step finds the ground, so that no landing goes unlogged. */
    mover.on_ground &= other->walker.on_ground;
    movement_take_place(world, other, &mover);
    if (mover.on_ground)
        movement_find_floor(world, other);
    return vec3_flat(vec3_sub(other->entity.position, from));
}

void nudges_spread(World *world, Nudges *nudges) {
    for (int i = 0, first_nudged = nudges->count; i < nudges->count; i++) {
        Nudge pusher = nudges->items[i];
        EntityId ids[MOST_NUDGED];
        int count = query_actors(world, actor_shape(pusher.actor), actor_center(pusher.actor), ids,
                                 MOST_NUDGED);
        for (int j = 0; j < count && j < MOST_NUDGED; j++) {
            Actor *other = actor_find(world, ids[j]);
            double furthest = furthest_nudge(world, pusher, other);
            if (furthest == 0)
                continue;
            Nudge next = {other, nudge(world, pusher, other, furthest)};
            if (!is_listed(nudges, first_nudged, other))
                arena_push(world->host->arena, nudges, next);
        }
    }
}
