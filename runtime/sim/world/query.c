#include "sim/world/query.h"
#include "sim/world/world.h"
#include <assert.h>

Scene query_scene(const World *world, QueryMask mask) {
    assert(mask != 0);
    return (Scene){mask & MEETS_SOLIDS ? world->level->geometry : NULL,
                   mask & MEETS_ACTORS ? world->bodies : NULL};
}

static void draw_trace(DebugDraw *debug, Trace trace, const Hit *hit) {
    Color color = hit->blocked ? (Color){1, 0.25F, 0.2F, 1} : (Color){0.3F, 1, 0.4F, 1};
    Vec3 half = {0, 0, greater(0, trace.shape.half_height - trace.shape.radius)};
    debug_add(debug, (DebugMark){trace.from, hit->location, 0, color, NULL, 1.5});
    if (hit->blocked || trace.shape.radius > 0)
        debug_add(debug, (DebugMark){vec3_sub(hit->location, half), vec3_add(hit->location, half),
                                     greater(trace.shape.radius, 2), color, NULL, 1.5});
}

Hit query_trace(const World *world, Trace trace) {
    Hit hit =
        trace_sweep(query_scene(world, trace.mask), trace.shape, trace.from, trace.to,
                    (TraceFilter){.ignored = trace.ignored, .ignored_count = trace.ignored_count});
    if (trace.channel && debug_wanted(&world->host->debug, trace.channel))
        draw_trace(&world->host->debug, trace, &hit);
    return hit;
}

int query_actors(const World *world, Shape shape, Vec3 center, EntityId *ids, int capacity) {
    return bodies_overlap(world->bodies, shape, center, ids, capacity);
}

void query_level_bounds(const World *world, Vec3 *low, Vec3 *high) {
    geometry_bounds(world->level->geometry, low, high);
}

Name query_hit_surface(const World *world, const Hit *hit) {
    if (hit->solid >= 0)
        return solid_surface(&world->level->solids[hit->solid], hit->material);
    return names_intern(world->content->names, hit->body ? "character" : "default");
}

Name query_hit_solid(const World *world, const Hit *hit) {
    return hit->solid >= 0 ? world->level->solids[hit->solid].name : NULL;
}
