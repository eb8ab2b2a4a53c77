#include "sim/world/query.h"
#include "sim/world/object.h"
#include "sim/world/world.h"
#include <assert.h>

Scene query_scene(const World *world, QueryMask mask) {
    assert(mask != 0);
    Scene scene = {.bodies = mask & MEETS_ACTORS ? world->bodies : NULL};
    if (mask & MEETS_SOLIDS) {
        scene.geometry = world->level->geometry;
        scene.volumes = world->solids && volumes_count(world->solids) > 0 ? world->solids : NULL;
    }
    return scene;
}

static int hurtboxes_of(const void *thing, Capsule path, Capsule parts[MOST_BODY_PARTS]) {
    return ((const Entity *)thing)->kind->hurtboxes(thing, path, parts);
}

static bool is_stirred(const void *thing) {
    return ((const Object *)thing)->stirred_ticks > 0;
}

void query_draw(const World *world, Trace trace, const Hit *hit) {
    DebugDraw *debug = &world->host->debug;
    if (!trace.channel || !debug_wanted(debug, trace.channel))
        return;
    Color color = hit->blocked ? (Color){1, 0.25F, 0.2F, 1} : (Color){0.3F, 1, 0.4F, 1};
    Vec3 half = {0, 0, greater(0, trace.shape.half_height - trace.shape.radius)};
    debug_add(debug, (DebugMark){trace.from, hit->location, 0, color, .seconds = 1.5});
    if (hit->blocked || trace.shape.radius > 0)
        debug_add(debug, (DebugMark){vec3_sub(hit->location, half), vec3_add(hit->location, half),
                                     greater(trace.shape.radius, 2), color, .seconds = 1.5});
}

Hit query_trace(const World *world, Trace trace) {
    TraceFilter filter = {trace.ignored, trace.ignored_count,
                          .parts_reach = world->content->hurtbox_reach,
                          .passes_volume = trace.passes_stirred ? is_stirred : NULL};
    if (filter.parts_reach > 0 && trace.shape.half_height <= trace.shape.radius)
        filter.parts_of = hurtboxes_of;
    Hit hit =
        trace_sweep(query_scene(world, trace.mask), trace.shape, trace.from, trace.to, filter);
    query_draw(world, trace, &hit);
    return hit;
}

int query_actors(const World *world, Shape shape, Vec3 center, EntityId *ids, int capacity) {
    return bodies_overlap(world->bodies, shape, center, ids, capacity);
}

void query_level_bounds(const World *world, Vec3 *low, Vec3 *high) {
    geometry_bounds(world->level->geometry, low, high);
}

typedef struct {
    Arena *arena;
    Entities found;
} Gathering;

static void gather(void *context, void *thing) {
    Gathering *gathering = context;
    arena_push(gathering->arena, &gathering->found, thing);
}

static void gather_volume(void *context, const Volume *volume, void *thing) {
    (void)volume;
    gather(context, thing);
}

static Entities by_id(Entities entities) {
    entities_sort(entities.items, entities.count);
    return entities;
}

Entities query_actors_in(const World *world, Box box) {
    Gathering gathering = {.arena = world->host->arena};
    bodies_each(world->bodies, box, gather, &gathering);
    bodies_each(world->ghosts, box, gather, &gathering);
    return by_id(gathering.found);
}

Entities query_objects_in(const World *world, Box box) {
    Gathering gathering = {.arena = world->host->arena};
    volumes_each(world->solids, NULL, box, gather_volume, &gathering);
    return by_id(gathering.found);
}

/* NULL for a miss or an actor. */
static const Solid *solid_of(const World *world, const Hit *hit) {
    if (hit->volume)
        return &object_find(world, hit->volume)->form.solid;
    return hit->solid >= 0 ? &world->level->solids[hit->solid] : NULL;
}

Name query_hit_surface(const World *world, const Hit *hit) {
    const Solid *solid = solid_of(world, hit);
    return solid ? solid_surface(solid, hit->material)
                 : names_intern(world->content->names, hit->body ? "character" : "default");
}

Name query_hit_solid(const World *world, const Hit *hit) {
    return solid_of(world, hit) ? solid_of(world, hit)->name : NULL;
}
