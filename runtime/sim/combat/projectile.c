#include "sim/combat/projectile.h"
#include "sim/world/dispatch.h"
#include "sim/world/query.h"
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
        projectile->passed = projectile->stuck_to;
    projectile->stuck = false;
    projectile->stuck_to = 0;
}

static void ride(World *world, Projectile *projectile) {
    const Actor *actor = actor_find(world, projectile->stuck_to);
    if (!actor || !actor->collider.body) {
        owned_end(world, &projectile->owned);
        return;
    }
    projectile->position =
        vec3_add(actor->entity.position, vec3_turned(projectile->stuck_offset, actor->entity.yaw));
    projectile->direction = vec3_turned(projectile->stuck_direction, actor->entity.yaw);
}

/* Its hook still reads the velocity that it struck with. */
static void strike(World *world, Projectile *projectile, const Hit *hit) {
    const Actor *target = actor_find(world, hit->body);
    projectile->position = vec3_add_scaled(hit->location, hit->impact_normal, BOUNCE_GAP);
    projectile->stuck = true;
    projectile->stuck_to = hit->body;
    if (target) {
        projectile->stuck_offset = vec3_turned(
            vec3_sub(projectile->position, target->entity.position), -target->entity.yaw);
        projectile->stuck_direction = vec3_turned(projectile->direction, -target->entity.yaw);
    }
    Owner *outer = world_hold(world, projectile->owned.owner);
    world_emit(world, "projectile_hit", projectile->source,
               VALUE_FIELDS({"prop", value_text(projectile->prop)},
                            {"impact_point", value_vector(hit->impact_point)},
                            {"impact_normal", value_vector(hit->impact_normal)},
                            {"surface", value_text(query_hit_surface(world, hit))},
                            {"target", value_actor(hit->body)}));
    world->host->scripts->projectile_hit(world, projectile, hit);
    if (projectile->stuck)
        projectile->velocity = (Vec3){0, 0, 0};
    world_release(world, outer);
}

static void fly(World *world, Projectile *projectile) {
    Vec3 velocity = vec3_raised(projectile->velocity, -projectile->gravity * TICK_SECONDS);
    Vec3 end = vec3_add_scaled(projectile->position, vec3_add(projectile->velocity, velocity),
                               TICK_SECONDS / 2);
    projectile_set_velocity(projectile, velocity);
    Hit hit = {0};
    if (projectile->collides)
        hit = query_trace(world, (Trace){MEETS_ALL,
                                         projectile->position,
                                         end,
                                         {projectile->radius, 0},
                                         (EntityId[]){projectile->source, projectile->passed},
                                         2,
                                         "traces"});
    if (hit.blocked)
        strike(world, projectile, &hit);
    else if (vec3_in_world(end))
        projectile->position = end;
    else
        owned_end(world, &projectile->owned);
}

void projectiles_step(World *world) {
    for (int i = 0, count = world->projectiles.count; i < count; i++) {
        Projectile *projectile = world->projectiles.items[i];
        if (projectile && world->tick > projectile->last_tick)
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
