#include "sim/movement/movement.h"
#include "sim/world/dispatch.h"
#include "sim/world/object.h"
#include "sim/world/query.h"

#define FLOOR_GAP 0.05  /* cm; a walker on the ground is nearer to it than this */
#define LEAST_PACE 1e-3 /* that a velocity is divided by */
/* A slower actor would take so much of a floor's speed that it was thrown when its time returned.
 */
#define LEAST_FLUNG_PACE 0.25

static bool is_flying(const Actor *actor) {
    return actor_movement_mode(actor) == MODE_FLYING;
}

/* By that actor, or by one that it carries. */
static bool is_carried_by(const void *thing, BodyTag carrier) {
    for (const Actor *above = actor_carrier(thing); above; above = actor_carrier(above))
        if (above->entity.id == carrier)
            return true;
    return false;
}

Mover movement_mover(const Actor *actor) {
    return (Mover){.shape = actor_shape(actor),
                   .step_height = actor_number(actor, MOVEMENT_STEP_HEIGHT),
                   .max_slope = actor_number(actor, MOVEMENT_MAX_SLOPE),
                   .filter = {.self = actor->entity.id,
                              .passes_body = actor->walker.carried_count ? is_carried_by : NULL},
                   .feet = actor->entity.position,
                   .velocity = actor->walker.velocity,
                   .on_ground = actor->walker.on_ground};
}

/* One that is not solid passes through other actors, as they do through it. */
static Scene scene_of(const World *world, const Actor *actor) {
    Scene scene = query_scene(world, actor->collider.solid ? MEETS_ALL : MEETS_SOLIDS);
    scene.near = &actor->walker.near_solids;
    return scene;
}

static Bodies *bodies_of(const World *world, const Actor *actor) {
    return actor->collider.is_ghost ? world->ghosts : world->bodies;
}

/* What bears a walker, if that is an object: its `volume` is that one, or else 0. */
static Hit floor_under(const World *world, const Actor *actor) {
    Scene solids = scene_solids(scene_of(world, actor));
    Vec3 center = actor_center(actor);
    Vec3 below = vec3_raised(center, -FLOOR_GAP);
    return trace_escaping(solids, actor_shape(actor), center, below, (TraceFilter){0});
}

void movement_find_floor(const World *world, Actor *actor) {
    Walker *walker = &actor->walker;
    walker->floor = 0;
    if (!walker->on_ground || volumes_count(world->solids) == 0 ||
        volumes_none_near(world->solids, &walker->near_solids, actor->entity.position,
                          actor_number(actor, MOVEMENT_CAPSULE_RADIUS)))
        return;
    Hit floor = floor_under(world, actor);
    walker->floor = floor.volume;
    /* One that is wedged against an object may be held no longer once that has moved. */
    if (walker->resting && floor.volume)
        walker->resting =
            floor.impact_normal.z >= mover_flattest_wall(actor_number(actor, MOVEMENT_MAX_SLOPE));
}

/* How fast the floor moves under its feet, by the actor's own time. */
static Vec3 floor_velocity(const World *world, const Actor *actor) {
    const Object *floor = object_find(world, actor->walker.floor);
    if (!floor || !object_is_moving(floor))
        return (Vec3){0, 0, 0};
    Vec3 feet = actor->entity.position;
    Vec3 was = stand_carry(object_stand(floor), object_stand_before(floor), feet);
    return vec3_kept_in_world(vec3_scale(
        vec3_sub(feet, was), TICK_RATE / greater(actor->entity.time_scale, LEAST_FLUNG_PACE)));
}

void movement_leave_floor(const World *world, Actor *actor) {
    if (!actor->walker.floor || actor->walker.on_ground)
        return;
    Vec3 velocity = floor_velocity(world, actor);
    velocity.z = greater(velocity.z, 0);
    if (!is_flying(actor))
        actor->walker.velocity = vec3_add(actor->walker.velocity, velocity);
    actor->walker.floor = 0;
}

static void find_floor(const World *world, Actor *actor, bool has_landed) {
    movement_leave_floor(world, actor);
    movement_find_floor(world, actor);
    if (has_landed && actor->walker.floor)
        actor->walker.velocity = actor->walker.stride =
            vec3_sub(actor->walker.velocity, vec3_flat(floor_velocity(world, actor)));
}

/* Gathers the objects that this tick's move may meet, on its way or looking for the ground. */
static void look_around(const World *world, Actor *actor, Vec3 displacement) {
    if (volumes_count(world->solids) == 0)
        return;
    double drop = actor_number(actor, MOVEMENT_STEP_HEIGHT) + 2 * vec3_length(displacement);
    volumes_prepare(world->solids, &actor->walker.near_solids, actor->entity.position,
                    actor_number(actor, MOVEMENT_CAPSULE_RADIUS) + drop + 2);
}

void movement_take_place(World *world, Actor *actor, const Mover *mover) {
    Vec3 feet = vec3_kept_in_world(mover->feet);
    world->host->scripts->check_time(world); /* a move through a heap of actors is slow */
    bool moved = !vec3_equal(feet, actor->entity.position);
    actor->entity.position = feet;
    actor->walker.on_ground = mover->on_ground;
    actor->walker.resting = false;
    if (moved && actor->collider.body)
        bodies_move(bodies_of(world, actor), actor->collider.body, mover->shape,
                    actor_center(actor));
}

void movement_settle(World *world, Actor *actor) {
    Mover mover = movement_mover(actor);
    if (!actor->walker.grip)
        mover_place(&mover, scene_of(world, actor));
    mover.on_ground &= !is_flying(actor) && actor->walker.velocity.z <= 0;
    movement_take_place(world, actor, &mover);
    if (actor->walker.on_ground)
        actor->walker.velocity.z = 0;
    movement_find_floor(world, actor);
    movement_drop_body(world, actor);
    actor->collider.is_ghost = !actor->collider.solid;
    actor->collider.body = bodies_add_thing(bodies_of(world, actor), actor->entity.id, actor,
                                            mover.shape, actor_center(actor));
}

void movement_drop_body(World *world, Actor *actor) {
    if (actor->collider.body)
        bodies_remove(bodies_of(world, actor), actor->collider.body);
    actor->collider.body = NULL;
}

void movement_shift(World *world, Actor *actor, Vec3 position) {
    actor->entity.position = position;
    actor->walker.on_ground = false;
    movement_settle(world, actor);
}

void movement_hold_at(World *world, Actor *actor, Vec3 position) {
    movement_take_place(world, actor, &(Mover){.shape = actor_shape(actor), .feet = position});
    actor->walker.floor = 0;
}

void movement_forget_way(Actor *actor) {
    actor->entity.previous_position = actor->entity.position;
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        actor->animator.slots[slot].swept_position = actor->entity.position;
}

void movement_teleport(World *world, Actor *actor, Vec3 position) {
    movement_shift(world, actor, position);
    movement_forget_way(actor);
}

void movement_set_velocity(Actor *actor, Vec3 velocity) {
    actor->walker.on_ground &= velocity.z <= 0;
    actor->walker.stride = vec3_flat(velocity);
    actor->walker.velocity = actor->walker.on_ground ? actor->walker.stride : velocity;
    actor->walker.montage_sets_velocity = false;
}

void movement_face_aim(Actor *actor) {
    if (actor->walker.use_control_rotation && !actor->animator.slots[SLOT_BODY].turns &&
        !actor->animator.slots[SLOT_UPPER].turns)
        actor->entity.yaw = actor->controller.aim_yaw;
}

void movement_by_root_motion(World *world, Actor *actor, Vec3 displacement) {
    actor->walker.moved_by_montage = actor->walker.montage_sets_velocity = true;
    if (vec3_is_zero(displacement) || actor->walker.grip)
        return;
    Mover mover = movement_mover(actor);
    if (is_flying(actor))
        mover_fly(&mover, scene_of(world, actor), displacement);
    else
        mover_walk(&mover, scene_of(world, actor), vec3_flat(displacement));
    /* In the air, movement_step finds the ground, so that no landing goes unlogged. */
    mover.on_ground &= actor->walker.on_ground;
    actor->walker.montage_travel =
        vec3_add(actor->walker.montage_travel, vec3_sub(mover.feet, actor->entity.position));
    movement_take_place(world, actor, &mover);
}

void movement_end_root_motion(Actor *actor) {
    if (actor->walker.montage_sets_velocity)
        movement_set_velocity(actor, (Vec3){0, 0, is_flying(actor) ? 0 : actor->walker.velocity.z});
}

static Vec3 shortened(Vec3 vector, double amount) {
    double length = vec3_length(vector);
    return length > amount ? vec3_scale(vector, 1 - amount / length) : (Vec3){0, 0, 0};
}

static Vec3 limited(Vec3 vector, double most) {
    double length = vec3_length(vector);
    return length > most ? vec3_scale(vector, most / length) : vector;
}

/* Speed along the wish rises at `acceleration`; any other motion falls at `braking`, which is what
   makes a turn crisp. */
static Vec3 steered(const Actor *actor, Vec3 velocity, Vec3 wish) {
    double braking = actor_number(actor, MOVEMENT_BRAKING) * entity_tick_seconds(&actor->entity);
    double acceleration =
        actor_number(actor, MOVEMENT_ACCELERATION) * entity_tick_seconds(&actor->entity);
    double wanted = vec3_length(wish) * actor_number(actor, MOVEMENT_MAX_SPEED);
    Vec3 direction = vec3_normalized(wish);
    double along = vec3_dot(velocity, direction);
    Vec3 across = shortened(vec3_add_scaled(velocity, direction, -along), braking);
    if (along > wanted)
        along = greater(wanted, along - braking);
    else if (along < 0)
        along = lesser(along + greater(braking, acceleration), lesser(acceleration, wanted));
    else
        along = lesser(wanted, along + acceleration);
    return vec3_add_scaled(across, direction, along);
}

/* Steering in the air keeps momentum, but never adds speed beyond the limit. */
static Vec3 drifted(const Actor *actor, Vec3 velocity, Vec3 wish) {
    double push = actor_number(actor, MOVEMENT_ACCELERATION) *
                  actor_number(actor, MOVEMENT_AIR_CONTROL) * entity_tick_seconds(&actor->entity);
    double fastest = greater(vec3_length(velocity), actor_number(actor, MOVEMENT_MAX_SPEED));
    return limited(vec3_add_scaled(velocity, wish, push), fastest);
}

static void turn_toward(Actor *actor, Vec3 wish) {
    if (actor->walker.use_control_rotation) {
        movement_face_aim(actor);
    } else if (wish.x != 0 || wish.y != 0) {
        double most = actor_number(actor, MOVEMENT_TURN_RATE) * entity_tick_seconds(&actor->entity);
        double wanted = wrap_degrees(vec3_yaw(wish) - actor->entity.yaw);
        actor->entity.yaw = wrap_degrees(actor->entity.yaw + clamp(wanted, -most, most));
    }
}

static void fly(World *world, Actor *actor, Vec3 wish) {
    if (actor->walker.moved_by_montage)
        return;
    Mover mover = movement_mover(actor);
    if (!vec3_is_zero(wish))
        mover.velocity = steered(actor, mover.velocity, wish);
    mover_fly(&mover, scene_of(world, actor),
              vec3_scale(mover.velocity, entity_tick_seconds(&actor->entity)));
    movement_take_place(world, actor, &mover);
    movement_set_velocity(actor, mover.velocity);
}

/* The speed is that at which it and the floor met. */
static void log_landing(World *world, const Actor *actor, double fall_speed) {
    double speed =
        actor->walker.floor ? greater(fall_speed + floor_velocity(world, actor).z, 0) : fall_speed;
    world_emit(world, "landed", actor->entity.id,
               VALUE_FIELDS({"position", value_vector(actor->entity.position)},
                            {"surface", value_text(movement_ground_surface(world, actor))},
                            {"speed", value_number(speed)}));
}

/* One that is wedged against another actor falls when that one leaves. */
static bool is_held_by_solids(const World *world, const Actor *actor) {
    Mover mover = movement_mover(actor);
    mover_walk(&mover, scene_solids(scene_of(world, actor)), (Vec3){0, 0, 0});
    return mover.on_ground && vec3_equal(mover.feet, actor->entity.position);
}

static void walk(World *world, Actor *actor, Vec3 wish) {
    bool was_on_ground = actor->walker.on_ground;
    Vec3 level = vec3_flat(actor->walker.velocity);
    /* Speed that a wall took counts only while the wish leans on that wall, so that sliding along
       it is as fast as its angle allows, and leaving it needs no braking first. */
    bool pushing = vec3_dot(wish, vec3_sub(actor->walker.stride, level)) > 0;
    if (!actor->walker.moved_by_montage && was_on_ground)
        level = steered(actor, pushing ? actor->walker.stride : level, wish);
    else if (!actor->walker.moved_by_montage)
        level = drifted(actor, level, wish);

    Mover mover = movement_mover(actor);
    mover.velocity = level;
    Vec3 displacement =
        vec3_scale(level, actor->walker.moved_by_montage ? 0 : entity_tick_seconds(&actor->entity));
    if (!was_on_ground) {
        double rise = actor->walker.velocity.z -
                      actor_number(actor, MOVEMENT_GRAVITY) * entity_tick_seconds(&actor->entity);
        mover.velocity.z = greater(rise, -actor_number(actor, MOVEMENT_MAX_FALL_SPEED));
        displacement.z =
            (actor->walker.velocity.z + mover.velocity.z) / 2 * entity_tick_seconds(&actor->entity);
    }
    double fall_speed = -mover.velocity.z;
    bool stands = was_on_ground && vec3_is_zero(displacement);
    bool moves = !stands || !actor->walker.resting;
    if (moves) {
        look_around(world, actor, displacement);
        mover_walk(&mover, scene_of(world, actor), displacement);
        movement_take_place(world, actor, &mover);
        actor->walker.resting =
            stands && actor->walker.on_ground && is_held_by_solids(world, actor);
    }
    actor->walker.velocity = actor->walker.on_ground ? vec3_flat(mover.velocity) : mover.velocity;
    actor->walker.stride =
        was_on_ground && actor->walker.on_ground ? level : vec3_flat(actor->walker.velocity);
    if (moves)
        find_floor(world, actor, !was_on_ground);
    if (actor->walker.on_ground && !was_on_ground)
        log_landing(world, actor, fall_speed);
}

void movement_step(World *world, Actor *actor) {
    if (actor->walker.grip) /* or a blow that it took long ago would throw it when it is let go */
        movement_set_velocity(actor, (Vec3){0, 0, 0});
    if (actor->walker.grip || actor->entity.pace == 0) {
        actor->walker.wish = (Vec3){0, 0, 0};
        return;
    }
    bool free_to_move = actor->walker.can_move && !actor->walker.moved_by_montage;
    Vec3 wish = is_flying(actor) ? actor->walker.wish : vec3_flat(actor->walker.wish);
    wish = free_to_move ? limited(wish, 1) : (Vec3){0, 0, 0};
    turn_toward(actor, wish);
    actor->walker.montage_sets_velocity &= actor->walker.moved_by_montage;
    if (actor->walker.montage_sets_velocity) {
        Vec3 velocity = vec3_scale(actor->walker.montage_travel,
                                   TICK_RATE / greater(actor->entity.pace, LEAST_PACE));
        actor->walker.stride = vec3_flat(velocity);
        actor->walker.velocity = is_flying(actor)
                                     ? velocity
                                     : vec3_raised(actor->walker.stride, actor->walker.velocity.z);
    }
    movement_leave_floor(world, actor);
    if (is_flying(actor))
        fly(world, actor, wish);
    else
        walk(world, actor, wish);
    actor->walker.wish = (Vec3){0, 0, 0};
}

Name movement_ground_surface(const World *world, const Actor *actor) {
    double radius = actor_shape(actor).radius;
    Vec3 from = vec3_raised(actor->entity.position, radius);
    Hit hit = query_trace(
        world, (Trace){MEETS_SOLIDS, from, vec3_raised(from, -radius), .shape = {radius * 0.9, 0}});
    return query_hit_surface(world, &hit);
}
