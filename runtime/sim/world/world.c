#include "sim/world/world.h"

World *world_create(WorldHost *host, const Content *content, const Level *level, uint64_t seed) {
    World *world = arena_alloc(host->arena, sizeof *world);
    *world = (World){.host = host, .content = content, .level = level, .random = {seed}};
    world->bodies = bodies_create(host->arena);
    return world;
}
