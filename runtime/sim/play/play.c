#include "sim/play/play.h"
#include "sim/movement/movement.h"
#include "sim/play/placements.h"
#include "sim/world/dispatch.h"

void world_set_level(World *world, const Level *level) {
    world->level = level;
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->entity.removed)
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
