/* An actor is swept against the solid in the solid's own frame, so no speed carries a thin solid
   through it. A turn is cut into pieces, since the path in that frame is then a curve. */
#include "sim/objects/shove.h"
#include "sim/movement/movement.h"
#include "sim/world/query.h"

#define MOST_PIECE_DEGREES 3.0
#define CLEARANCE 1e-3    /* cm that a push adds, so that it ends clear of the solid */
#define FLATTEST_PUSH 0.3 /* a face whose normal is less level than this only presses down */
enum { MOST_PUSHES = 6, MOST_PIECES = 120 };

/* Where the object is. */
typedef struct {
    Vec3 position;
    double yaw;
} Stand;

static Vec3 carried_between(Stand from, Stand to, Vec3 point) {
    Vec3 offset = vec3_sub(point, from.position);
    return vec3_add(to.position,
                    from.yaw == to.yaw ? offset : vec3_turned(offset, to.yaw - from.yaw));
}

typedef struct {
    Actor *actor;
    Mover mover;
    bool rides, is_unhindered;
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

/* Takes the actor `depth` further along a normal of the solid. */
static void push(const Shove *shove, Shoved *shoved, Vec3 normal, double depth) {
    Mover *mover = &shoved->mover;
    double level = vec3_length(vec3_flat(normal));
    depth += CLEARANCE;
    if (normal.z > 0 && normal.z >= cos_degrees(mover->max_slope))
        slide(shove, mover, (Vec3){0, 0, depth / normal.z});
    else if (!mover->on_ground || level < FLATTEST_PUSH)
        slide(shove, mover, vec3_scale(normal, depth));
    else if (shoved->rides)
        slide(shove, mover, vec3_scale(vec3_flat(normal), depth / (level * level)));
    else
        mover_walk(mover, shove->others, vec3_scale(vec3_flat(normal), depth / (level * level)));
}

/* One piece of the object's way. False if the actor cannot be got clear. */
static bool shove_through(const Shove *shove, Shoved *shoved, Stand from, Stand to) {
    Mover *mover = &shoved->mover;
    /* A place that is clear of the solid where that now is, if the actor was clear before. */
    Vec3 clear = carried_between(from, to, center_of(mover));
    if (shoved->rides) {
        slide(shove, mover, vec3_sub(clear, center_of(mover)));
        if (vec3_distance(clear, center_of(mover)) < TRACE_TOUCH / 4)
            return true;
        shoved->is_unhindered = false;
    }
    for (int pushes = 0; pushes < MOST_PUSHES; pushes++) {
        Hit hit = trace_at(shove, to, mover, clear, center_of(mover));
        if (!hit.blocked || hit.started_inside)
            return true;
        clear = hit.location;
        push(shove, shoved, hit.impact_normal,
             vec3_dot(vec3_sub(clear, center_of(mover)), hit.impact_normal));
    }
    return false;
}

static Stand stand_at(const Shove *shove, double share) {
    return share == 1 ? shove->to
                      : (Stand){vec3_lerp(shove->from.position, shove->to.position, share),
                                lerp(shove->from.yaw, shove->to.yaw, share)};
}

static bool shove_one(const Shove *shove, Shoved *shoved) {
    int pieces = (int)clamp(ceil(fabs(shove->to.yaw - shove->from.yaw) / MOST_PIECE_DEGREES), 1,
                            MOST_PIECES);
    for (int i = 0; i < pieces; i++)
        if (!shove_through(shove, shoved, stand_at(shove, (double)i / pieces),
                           stand_at(shove, (double)(i + 1) / pieces)))
            return false;
    return true;
}

/* All that the solid may pass through. */
static Box swept_box(const Shove *shove) {
    Box box =
        volume_form_box(object_solid_at(shove->object, shove->from.position, shove->from.yaw));
    double furthest =
        vec3_distance(box_center(box), shove->from.position) + vec3_length(box_size(box)) / 2;
    double arc = furthest * lesser(fabs(shove->to.yaw - shove->from.yaw) / 57, 2);
    Vec3 way = vec3_sub(shove->to.position, shove->from.position);
    return box_grown(box_union(box, (Box){vec3_add(box.low, way), vec3_add(box.high, way)}),
                     arc + 1);
}

static bool rides(const Actor *actor, const Object *object) {
    return actor->walker.on_ground && actor->walker.floor == object->entity.id;
}

static void turn_with(Actor *actor, double turn) {
    actor->entity.yaw = wrap_degrees(actor->entity.yaw + turn);
    actor->controller.aim_yaw = wrap_degrees(actor->controller.aim_yaw + turn);
}

static void commit(World *world, const Shoved *shoved, double turn) {
    Actor *actor = shoved->actor;
    if (shoved->rides && turn != 0)
        turn_with(actor, turn);
    /* One that stood still on the object still does. */
    bool rests = shoved->rides && actor->walker.resting && shoved->is_unhindered;
    movement_take_place(world, actor, &shoved->mover);
    actor->walker.resting = rests;
}

Actor *shove_actors(World *world, const Object *object, Vec3 position, double turn) {
    const Entity *entity = &object->entity;
    Shove shove = {object,
                   query_scene(world, MEETS_SOLIDS),
                   {entity->position, entity->yaw},
                   {position, entity->yaw + turn}};
    shove.others.passed = entity->id;
    Arena *arena = world->host->arena;
    Entities near = query_actors_in(world, swept_box(&shove));
    LIST(Shoved) all = {0};
    Actor *blocker = NULL;
    for (int i = 0; i < near.count && !blocker; i++) {
        Actor *actor = actor_of(near.items[i]);
        if (actor->walker.grip)
            continue;
        arena_push(arena, &all, (Shoved){actor, movement_mover(actor), rides(actor, object), true});
        if (!shove_one(&shove, &all.items[all.count - 1]))
            blocker = actor;
        world->host->scripts->check_time(world);
    }
    for (int i = 0; i < all.count && !blocker; i++)
        commit(world, &all.items[i], turn);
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
        turn_with(actor, is.yaw - was.yaw);
        movement_hold_at(world, actor, carried_between(was, is, actor->entity.position));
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
void shove_after_jump(World *world, const Object *object, Box before, Vec3 from, double from_yaw) {
    Stand is = {object->entity.position, object->entity.yaw};
    Entities riders = lift_riders(world, object, before, (Stand){from, from_yaw}, is);
    if (object->collider.volume)
        move_aside(world, object->collider.volume);
    for (int i = 0; i < riders.count; i++)
        (vec3_equal(from, is.position) ? movement_shift : movement_teleport)(
            world, actor_of(riders.items[i]), riders.items[i]->position);
    arena_free_list(world->host->arena, &riders);
}
