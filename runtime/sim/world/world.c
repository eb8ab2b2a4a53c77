#include "sim/world/world.h"
#include "sim/movement/movement.h"
#include "sim/play/placements.h"
#include "sim/world/dispatch.h"

World *world_create(WorldHost *host, const Content *content, const Level *level, uint64_t seed) {
    World *world = arena_alloc(host->arena, sizeof *world);
    *world = (World){.host = host, .content = content, .level = level, .random = {seed}};
    world->bodies = bodies_create(host->arena);
    return world;
}

void world_set_level(World *world, const Level *level) {
    world->level = level;
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->removed)
            movement_settle(world, world->actors.items[i]);
    placements_spawn(world);
}

void world_start_rules(World *world) {
    world->has_begun = true;
    if (!world->content->game.rules || world->rules)
        return;
    world->rules =
        owner_create(world, CLASS_RULES, (Behaviour){world->content->game.rules, NULL}, NULL);
    owner_start(world, world->rules);
    world_call(world, world->rules, HOOK_START, NULL, 0);
}

Scene world_scene(const World *world) {
    return (Scene){world->level->geometry, world->bodies};
}

Name world_hit_surface(const World *world, const Hit *hit) {
    if (hit->solid >= 0)
        return solid_surface(&world->level->solids[hit->solid], hit->material);
    return names_intern(world->content->names, hit->body ? "character" : "default");
}

Name world_hit_solid(const World *world, const Hit *hit) {
    return hit->solid >= 0 ? world->level->solids[hit->solid].name : NULL;
}

Hit world_trace(World *world, Shape shape, Vec3 from, Vec3 to, TraceFilter filter,
                const char *channel) {
    Hit hit = trace_sweep(world_scene(world), shape, from, to, filter);
    DebugDraw *debug = &world->host->debug;
    if (debug_wanted(debug, channel)) {
        Color color = hit.blocked ? (Color){1, 0.25F, 0.2F, 1} : (Color){0.3F, 1, 0.4F, 1};
        Vec3 half = {0, 0, greater(0, shape.half_height - shape.radius)};
        debug_add(debug, (DebugMark){from, hit.location, 0, color, NULL, 1.5});
        if (hit.blocked || shape.radius > 0)
            debug_add(debug, (DebugMark){vec3_sub(hit.location, half), vec3_add(hit.location, half),
                                         greater(shape.radius, 2), color, NULL, 1.5});
    }
    return hit;
}
