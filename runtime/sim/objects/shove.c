/* An actor is swept against the solid in the solid's own frame, so no speed carries a thin solid
   through it. A turn is cut into pieces, since the path in that frame is then a curve. */
#include "sim/objects/shove.h"
#include "sim/movement/movement.h"
#include "sim/objects/nudge.h"
#include "sim/world/query.h"

#define CLEARANCE 1e-3    /* cm that a push adds, so that it ends clear of the solid */
#define MOST_LEVERAGE 3.5 /* times its own travel that a solid squeezes an actor out by */
enum { MOST_PUSHES = 6, MOST_TRIES = 6 };

typedef struct {
    Actor *actor;
    Mover mover;
    bool rides;
    bool is_borne;     /* it rides, or has been lifted */
    bool is_disturbed; /* it has been pushed, or held back */
} Shoved;

typedef struct {
    const Object *object;
    Scene others; /* every solid but the object's */
    Stand from, to;
} Shove;

static Vec3 center_of(const Mover *mover) {
    return vec3_raised(mover->feet, mover->shape.half_height);
}

static Hit trace_at(const Shove *shove, Stand stand, const Mover *mover, Vec3 from, Vec3 to) {
    return trace_volume_form(object_solid_at(shove->object, stand.position, stand.yaw),
                             mover->shape, from, to);
}

static void slide(const Shove *shove, Mover *mover, Vec3 displacement) {
    bool on_ground = mover->on_ground;
    mover_fly(mover, shove->others, displacement);
    mover->on_ground = on_ground;
}

/* How far the actor is to go along a normal of the solid, and may go in all to do so. */
typedef struct {
    Vec3 normal;
    double depth, reach;
    Stand stand; /* of the solid */
    Vec3 clear;  /* a place for its centre that is clear of the solid there */
} Push;

/* No solid fits between two clear places that are less than a radius apart. */
static bool is_clear(const Shove *shove, const Mover *mover, Push push) {
    Vec3 center = center_of(mover);
    return vec3_distance(center, push.clear) < mover->shape.radius &&
           !trace_at(shove, push.stand, mover, center, center).blocked;
}

/* Sets out along `way`. Where a wall turns it aside, it goes on the way that it was turned. A way
   too slant to make up the depth is still tried, in short steps, since it may round a corner. */
static bool push_along(const Shove *shove, Shoved *shoved, Push push, Vec3 way) {
    Mover *mover = &shoved->mover, start = *mover;
    bool walks = start.on_ground && !shoved->is_borne && way.z == 0;
    for (int try = 0; try < MOST_TRIES; try++) {
        double gain = vec3_dot(way, push.normal);
        if (gain <= 0 || push.reach <= 0)
            break;
        bool is_slant = vec3_length(way) * push.depth > push.reach * gain;
        double step = lesser(push.reach, mover->shape.radius) / (MOST_TRIES - try);
        double share = is_slant ? step / vec3_length(way) : push.depth / gain;
        Vec3 feet = mover->feet;
        if (walks)
            mover_walk(mover, shove->others, vec3_scale(way, share));
        else
            slide(shove, mover, vec3_scale(way, share));
        way = vec3_sub(mover->feet, feet);
        push.depth -= vec3_dot(way, push.normal);
        way = walks ? vec3_flat(way) : way;
        push.reach -= vec3_length(way);
        if (push.depth < CLEARANCE / 2 || (is_slant && is_clear(shove, mover, push)))
            return true;
    }
    *mover = start;
    return false;
}

/* What can be stood on lifts the actor, and anything else keeps it on its ground; but either will
   do where the other is barred. */
static bool push_somehow(const Shove *shove, Shoved *shoved, Push push) {
    bool is_ground = push.normal.z >= mover_flattest_wall(shoved->mover.max_slope);
    Vec3 up = {0, 0, 1}, none = {0, 0, 0};
    Vec3 ways[] = {is_ground ? up : none, shoved->mover.on_ground ? vec3_flat(push.normal) : none,
                   push.normal, is_ground ? none : up};
    for (int i = 0; i < COUNT_OF(ways); i++) {
        if (push_along(shove, shoved, push, ways[i])) {
            shoved->is_borne |= ways[i].z > 0;
            return true;
        }
    }
    return false;
}

/* False if something holds it back from there. */
static bool carry_to(const Shove *shove, Mover *mover, Vec3 center) {
    slide(shove, mover, vec3_sub(center, center_of(mover)));
    return vec3_distance(center, center_of(mover)) < TRACE_TOUCH / 4;
}

/* `clear` is a place for its centre that is clear of the solid. */
static bool push_out(const Shove *shove, Shoved *shoved, Stand stand, Vec3 clear, double travel) {
    const Mover *mover = &shoved->mover;
    Vec3 feet[MOST_PUSHES]; /* before each */
    for (int pushes = 0; pushes < MOST_PUSHES; pushes++) {
        Hit hit = trace_at(shove, stand, mover, clear, center_of(mover));
        if (!hit.blocked || hit.started_inside)
            return true;
        shoved->is_disturbed = true;
        clear = hit.location;
        double depth = vec3_dot(vec3_sub(clear, center_of(mover)), hit.impact_normal);
        /* One that was pushed off a step and down through the solid may be lifted back. */
        feet[pushes] = mover->feet;
        double drop = greater(feet[0].z - mover->feet.z, 0);
        Push push = {hit.impact_normal, greater(depth, 0) + CLEARANCE,
                     MOST_LEVERAGE * (travel + CLEARANCE) + drop, stand, clear};
        /* Two faces that push it to and fro bring it along their crease, but too slowly. */
        Vec3 crease = pushes < 3 ? (Vec3){0, 0, 0} : vec3_sub(mover->feet, feet[pushes - 2]);
        if (!push_along(shove, shoved, push, crease) && !push_somehow(shove, shoved, push))
            return false;
        if (is_clear(shove, mover, push))
            return true;
    }
    return false;
}

/* One piece of the object's way. False if the actor cannot be got clear. A rider is carried and
   anyone else is pushed; but either will do where the other fails. */
static bool shove_through(const Shove *shove, Shoved *shoved, Stand from, Stand to) {
    Mover start = shoved->mover;
    /* It was clear of the solid before, and so it would be here. */
    Vec3 carried = stand_carry(from, to, center_of(&start));
    for (int try = 0; try < 2; try++) {
        bool carries = shoved->rides == (try == 0);
        shoved->mover = start;
        if (carries && carry_to(shove, &shoved->mover, carried))
            return true;
        shoved->is_disturbed |= carries;
        if (push_out(shove, shoved, to, carried, vec3_distance(carried, center_of(&start))))
            return true;
    }
    return false;
}

static bool shove_one(const Shove *shove, Shoved *shoved) {
    int pieces = stand_pieces(shove->from, shove->to);
    for (int i = 0; i < pieces; i++)
        if (!shove_through(shove, shoved, stand_between(shove->from, shove->to, i, pieces),
                           stand_between(shove->from, shove->to, i + 1, pieces)))
            return false;
    return true;
}

/* All that the solid may pass through. */
static Box swept_box(const Shove *shove) {
    Box box = volume_box(shove->object->collider.volume);
    Vec3 way = vec3_sub(shove->to.position, shove->from.position);
    return box_grown(box_union(box, (Box){vec3_add(box.low, way), vec3_add(box.high, way)}),
                     stand_arc(shove->from, shove->to, box) + 1);
}

static bool rides(const Actor *actor, const Object *object) {
    return actor->walker.on_ground && actor->walker.floor == object->entity.id;
}

/* All but its place. A swing goes along too, or its arc would be drawn out by the floor's way. */
static void take_along(Actor *actor, Stand from, Stand to) {
    double turn = to.yaw - from.yaw;
    for (int slot = 0; slot < SLOT_COUNT && actor->animator.playing; slot++) {
        Playback *playback = &actor->animator.slots[slot];
        playback->swept_position = stand_carry(from, to, playback->swept_position);
        playback->swept_yaw += turn;
    }
    if (turn == 0)
        return;
    actor->entity.yaw = wrap_degrees(actor->entity.yaw + turn);
    actor->controller.aim_yaw = wrap_degrees(actor->controller.aim_yaw + turn);
}

static void commit(World *world, const Shove *shove, const Shoved *shoved) {
    Actor *actor = shoved->actor;
    if (shoved->rides)
        take_along(actor, shove->from, shove->to);
    /* One that stood still on the object still does. */
    bool rests = shoved->rides && actor->walker.resting && !shoved->is_disturbed;
    movement_take_place(world, actor, &shoved->mover);
    actor->walker.resting = rests;
}

Actor *shove_actors(World *world, Object *object, Stand to, ObjectMove *move) {
    const Entity *entity = &object->entity;
    Shove shove = {object, query_scene(world, MEETS_SOLIDS), object_stand(object), to};
    shove.others.passed = entity->id;
    Arena *arena = world->host->arena;
    Entities near = query_actors_in(world, object->collider.volume ? swept_box(&shove) : BOX_EMPTY);
    LIST(Shoved) all = {0};
    Actor *blocker = NULL;
    bool all_ride = true; /* and so keep their distances */
    for (int i = 0; i < near.count && !blocker; i++) {
        Actor *actor = actor_of(near.items[i]);
        if (actor->walker.grip)
            continue;
        bool is_rider = rides(actor, object);
        all_ride &= is_rider;
        arena_push(arena, &all, (Shoved){actor, movement_mover(actor), is_rider, is_rider, false});
        shove.others.near = &actor->walker.near_solids;
        if (!shove_one(&shove, &all.items[all.count - 1]))
            blocker = actor;
        world->host->scripts->check_time(world);
    }
    Nudges nudges = {0};
    for (int i = 0; i < all.count && !blocker; i++) {
        const Shoved *shoved = &all.items[i];
        Vec3 way = vec3_sub(shoved->mover.feet, shoved->actor->entity.position);
        if (shoved->actor->collider.solid && (shoved->is_disturbed || (shoved->rides && !all_ride)))
            arena_push(arena, &nudges, (Nudge){shoved->actor, way});
        commit(world, &shove, shoved);
    }
    if (!blocker)
        move(world, object, to);
    /* Not left to their own movement, which hit-stop may hold. */
    for (int i = 0; i < all.count && !blocker; i++)
        if (all.items[i].is_disturbed && all.items[i].mover.on_ground)
            movement_find_floor(world, all.items[i].actor);
    nudges_spread(world, &nudges);
    arena_free_list(arena, &nudges);
    arena_free_list(arena, &all);
    arena_free_list(arena, &near);
    return blocker;
}

/* Takes the riders to their places, whether or not they fit there, and returns them. */
static Entities lift_riders(World *world, const Object *object, Box before, Stand was, Stand is) {
    bool has_moved = !vec3_equal(was.position, is.position) || was.yaw != is.yaw;
    Entities near = query_actors_in(world, box_grown(before, 1));
    int riders = 0;
    for (int i = 0; i < near.count; i++) {
        Actor *actor = actor_of(near.items[i]);
        actor->walker.resting = false;
        if (!object->collider.volume && actor->walker.floor == object->entity.id)
            actor->walker.floor = 0;
        if (!has_moved || !rides(actor, object))
            continue;
        take_along(actor, was, is);
        movement_hold_at(world, actor, stand_carry(was, is, actor->entity.position));
        near.items[riders++] = near.items[i];
    }
    near.count = riders;
    return near;
}

static void move_aside(World *world, const Volume *solid) {
    Entities near = query_actors_in(world, volume_box(solid));
    for (int i = 0; i < near.count; i++) {
        Actor *actor = actor_of(near.items[i]);
        if (trace_volume(solid, actor_shape(actor), actor_center(actor), actor_center(actor))
                .blocked)
            movement_settle(world, actor);
    }
    arena_free_list(world->host->arena, &near);
}

/* Riders are fitted last, so that none makes way for an actor that is about to be moved. */
void shove_after_jump(World *world, const Object *object, Box before, Stand was) {
    Stand is = object_stand(object);
    Entities riders = lift_riders(world, object, before, was, is);
    if (object->collider.volume)
        move_aside(world, object->collider.volume);
    for (int i = 0; i < riders.count; i++) {
        Entity *rider = riders.items[i];
        if (vec3_equal(was.position, is.position))
            movement_shift(world, actor_of(rider), rider->position);
        else
            rider->kind->teleport(world, rider, rider->position);
    }
    arena_free_list(world->host->arena, &riders);
}
