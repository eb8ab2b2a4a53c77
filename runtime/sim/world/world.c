#include "sim/world/world.h"

void world_reset(World *world, const Content *content, const Level *level, uint64_t seed) {
    WorldHost *host = world->host;
    *world = (World){.host = host,
                     .content = content,
                     .level = level,
                     .time_scale = 1,
                     .seed = seed,
                     .random = {seed}};
    world->bodies = bodies_create(host->arena);
    world->ghosts = bodies_create(host->arena);
    world->solids = volumes_create(host->arena);
    world->triggers = volumes_create(host->arena);
}

World *world_create(WorldHost *host, const Content *content, const Level *level, uint64_t seed) {
    World *world = arena_alloc(host->arena, sizeof *world);
    world->host = host;
    world_reset(world, content, level, seed);
    return world;
}

Random *world_stream(World *world, Name name) {
    int low = 0, high = world->streams.count;
    while (low < high) {
        int middle = (low + high) / 2, order = strcmp(world->streams.items[middle].name, name);
        if (order == 0)
            return &world->streams.items[middle].random;
        *(order < 0 ? &low : &high) = middle + (order < 0);
    }
    arena_insert(world->host->arena, &world->streams, low,
                 (RandomStream){name, {hash_text(world->seed, name)}});
    return &world->streams.items[low].random;
}

bool world_level_is_content(const World *world) {
    return world->level->name &&
           content_find(world->content->levels, world->level->name) == world->level;
}
