#include "sim/combat/projectile.h"
#include "sim/animation/hurtbox.h"
#include "sim/sight/sight.h"
#include "sim/world/dispatch.h"
#include <assert.h>

/* How far off a surface one starts when it flies on from a hit. */
#define BOUNCE_GAP 0.01

static void end_projectile(World *world, Owned *owned) {
    Projectile *projectile = (Projectile *)owned;
    assert(world->projectiles.items[projectile->index] == projectile);
    world->projectiles.items[projectile->index] = NULL;
}

void projectile_launch(World *world, Projectile *projectile, Owner *owner, ScriptRef script) {
    owned_begin(&projectile->owned, end_projectile, owner, script);
    projectile->id = ++world->last_projectile;
    projectile->previous_position = projectile->position;
    projectile->direction = (Vec3){1, 0, 0};
    projectile_set_velocity(projectile, projectile->velocity);
    projectile->index = world->projectiles.count;
    arena_push(world->host->arena, &world->projectiles, projectile);
}

void projectile_set_velocity(Projectile *projectile, Vec3 velocity) {
    projectile->velocity = velocity;
    if (!vec3_is_zero(velocity))
        projectile->direction = vec3_normalized(velocity);
    if (projectile->stuck)
        projectile->passed = projectile->is_in_actor ? projectile->stuck_to : 0;
    projectile->stuck = false;
    projectile->stuck_to = 0;
}

void projectile_ride(Projectile *projectile, Stand bearer) {
    projectile->position =
        vec3_add(bearer.position, vec3_turned(projectile->stuck_offset, bearer.yaw));
    projectile->direction = vec3_turned(projectile->stuck_direction, bearer.yaw);
}

static void ride(World *world, Projectile *projectile) {
    const Entity *entity = entity_find(world, projectile->stuck_to);
    if (!entity || !(entity->kind->is_actor ? actor_of(entity)->collider.solid
                                            : object_of(entity)->collider.volume != NULL)) {
        owned_end(world, &projectile->owned);
        return;
    }
    projectile_ride(projectile, (Stand){entity->position, entity->yaw});
}

/* Its hook still reads the velocity that it struck with. */
static void strike(World *world, Projectile *projectile, Sight sight, const Hit *hit) {
    const Entity *target = entity_find(world, hit->body ? hit->body : hit->volume);
    projectile->position = vec3_add_scaled(hit->location, hit->impact_normal, BOUNCE_GAP);
    projectile->stuck = true;
    projectile->stuck_to = target ? target->id : 0;
    projectile->is_in_actor = hit->body != 0;
    if (target) {
        Stand seen = sight_stand(sight, target);
        projectile->stuck_offset =
            vec3_turned(vec3_sub(projectile->position, seen.position), -seen.yaw);
        projectile->stuck_direction = vec3_turned(projectile->direction, -seen.yaw);
    }
    Owner *outer = world_hold(world, projectile->owned.owner);
    world_emit(world, "projectile_hit", projectile->source,
               VALUE_FIELDS({"prop", value_text(projectile->prop)},
                            {"impact_point", value_vector(hit->impact_point)},
                            {"impact_normal", value_vector(hit->impact_normal)},
                            {"surface", value_text(query_hit_surface(world, hit))},
                            {"target", value_actor(hit->body)}, {"part", hurtbox_part(world, hit)},
                            {"object", value_object(hit->volume)}));
    world->host->scripts->projectile_hit(world, projectile, hit);
    if (projectile->stuck)
        projectile->velocity = (Vec3){0, 0, 0};
    world_release(world, outer);
}

static Sight sight_of(const World *world, const Projectile *projectile) {
    return sight_of_attacker(world, world->history ? entity_find(world, projectile->source) : NULL);
}

static void fly(World *world, Projectile *projectile) {
    Vec3 velocity = vec3_raised(projectile->velocity, -projectile->gravity * TICK_SECONDS);
    Vec3 end = vec3_add_scaled(projectile->position, vec3_add(projectile->velocity, velocity),
                               TICK_SECONDS / 2);
    projectile_set_velocity(projectile, velocity);
    Hit hit = {0};
    Sight sight = sight_of(world, projectile);
    if (projectile->collides)
        hit = sight_trace(sight, (Trace){MEETS_ALL,
                                         projectile->position,
                                         end,
                                         {projectile->radius, 0},
                                         (EntityId[]){projectile->source, projectile->passed,
                                                      projectile->launcher},
                                         3,
                                         .channel = "traces"});
    if (hit.blocked)
        strike(world, projectile, sight, &hit);
    else if (vec3_in_world(end))
        projectile->position = end;
    else
        owned_end(world, &projectile->owned);
}

/* How far any solid has come in this tick. */
static double furthest_travel(const World *world) {
    double furthest = 0;
    for (int i = 0; i < world->awake_objects.count; i++) {
        const Object *object = world->awake_objects.items[i];
        if (!object->collider.volume)
            continue;
        Stand is = object_stand(object), was = object_stand_before(object);
        furthest = greater(furthest, vec3_distance(is.position, was.position) +
                                         stand_arc(is, was, volume_box(object->collider.volume)));
    }
    return furthest;
}

/* Its way as the solid saw it, from where that now stands. */
static Hit trace_overrun(const Projectile *projectile, const Object *object) {
    Stand is = object_stand(object), was = object_stand_before(object);
    Vec3 from = stand_carry(was, is, projectile->position);
    Hit hit = {0};
    for (int i = 1, pieces = stand_pieces(was, is); i <= pieces && !hit.blocked; i++) {
        Vec3 to = stand_carry(stand_between(was, is, i, pieces), is, projectile->position);
        if (!vec3_equal(from, to))
            hit = trace_volume(object->collider.volume, (Shape){projectile->radius, 0}, from, to);
        from = to;
    }
    return hit;
}

void projectiles_meet_movers(World *world) {
    double travel = world->projectiles.count > 0 ? furthest_travel(world) : 0;
    for (int i = 0, count = world->projectiles.count; i < count && travel > 0; i++) {
        Projectile *projectile = world->projectiles.items[i];
        if (!projectile || projectile->stuck || !projectile->collides ||
            world->clock.now > projectile->last_tick)
            continue;
        Sight sight = sight_of(world, projectile);
        if (sight.lag > 0) /* it flies among solids as they were, not among these */
            continue;
        Box place = {projectile->position, projectile->position};
        Entities near = query_objects_in(world, box_grown(place, projectile->radius + travel));
        Hit hit = {0};
        for (int j = 0; j < near.count && !hit.blocked; j++)
            if (near.items[j]->id != projectile->launcher)
                hit = trace_overrun(projectile, object_of(near.items[j]));
        arena_free_list(world->host->arena, &near);
        if (hit.blocked)
            strike(world, projectile, sight, &hit);
        world->host->scripts->check_time(world);
    }
}

void projectiles_step(World *world) {
    for (int i = 0, count = world->projectiles.count; i < count; i++) {
        Projectile *projectile = world->projectiles.items[i];
        if (projectile && world->clock.now > projectile->last_tick)
            owned_end(world, &projectile->owned);
        else if (projectile && projectile->stuck_to)
            ride(world, projectile);
        else if (projectile && !projectile->stuck)
            fly(world, projectile);
    }
    int kept = 0;
    for (int i = 0; i < world->projectiles.count; i++) {
        Projectile *projectile = world->projectiles.items[i];
        if (projectile) {
            projectile->index = kept;
            world->projectiles.items[kept++] = projectile;
        }
    }
    world->projectiles.count = kept;
}

void projectiles_keep(World *world, PastTick *past) {
    for (int i = 0; i < world->projectiles.count; i++) {
        const Projectile *is = world->projectiles.items[i];
        if (is && is->source && is->prop)
            arena_push(world->host->arena, &past->projectiles,
                       (PastProjectile){is->prop, is->source, is->stuck_to, is->position,
                                        is->previous_position, is->direction, is->stuck_offset,
                                        is->stuck_direction});
    }
}

Projectile projectile_recall(const PastProjectile *past) {
    return (Projectile){.prop = past->prop,
                        .source = past->source,
                        .stuck_to = past->stuck_to,
                        .position = past->position,
                        .previous_position = past->previous_position,
                        .direction = past->direction,
                        .stuck_offset = past->stuck_offset,
                        .stuck_direction = past->stuck_direction};
}
