#include "sim/world/entity.h"
#include "sim/world/world.h"
#include <assert.h>

void entity_begin(World *world, Entity *entity, const EntityKind *kind) {
    assert(entity->id == 0);
    entity->id = ++world->last_entity;
    entity->kind = kind;
    fields_set_initial(entity);
}

void entity_release(World *world, Entity *entity) {
    assert(entity->removed && entity->timers.count == 0 && entity->overrides.count == 0);
    world->host->scripts->release(world, entity->script);
    arena_free_list(world->host->arena, &entity->timers);
    arena_free_list(world->host->arena, &entity->overrides);
}

bool entity_begin_tick(Entity *entity) {
    entity->previous_position = entity->position;
    entity->previous_yaw = entity->yaw;
    entity->frozen = entity->hit_stop_ticks > 0;
    if (entity->frozen)
        entity->hit_stop_ticks--;
    else
        entity->clock++;
    return !entity->frozen;
}

void entity_hit_stop(Entity *entity, double seconds) {
    entity->hit_stop_ticks = (int)greater(entity->hit_stop_ticks, (double)ticks_covering(seconds));
}
