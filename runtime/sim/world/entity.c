#include "sim/world/entity.h"
#include "sim/world/world.h"
#include <assert.h>
#include <stdlib.h>

void entity_begin(World *world, Entity *entity, const EntityKind *kind) {
    assert(entity->id == 0);
    entity->id = ++world->last_entity;
    entity->kind = kind;
    fields_set_initial(entity);
}

void entity_release(World *world, Entity *entity) {
    assert(entity->removed && entity->time.timers.count == 0 && entity->overrides.count == 0);
    world->host->scripts->release(world, entity->script);
    arena_free_list(world->host->arena, &entity->time.timers);
    arena_free_list(world->host->arena, &entity->overrides);
}

bool entity_begin_tick(Entity *entity, bool is_paused) {
    entity->previous_position = entity->position;
    entity->previous_yaw = entity->yaw;
    entity->pace = 0;
    if (is_paused)
        return false;
    entity->frozen = entity->hit_stop_ticks > 0;
    if (entity->frozen) {
        entity->hit_stop_ticks--;
        return false;
    }
    entity->clock++;
    entity->pace = entity->time_scale;
    entity->time.now += entity->pace;
    return true;
}

void entity_hit_stop(Entity *entity, double seconds) {
    entity->hit_stop_ticks = (int)greater(entity->hit_stop_ticks, (double)ticks_covering(seconds));
}

int entity_index(Entity *const *entities, int count, EntityId id) {
    int low = 0, high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (entities[middle]->id == id)
            return middle;
        if (entities[middle]->id < id)
            low = middle + 1;
        else
            high = middle;
    }
    return -1;
}

Entity *entity_search(Entity *const *entities, int count, EntityId id) {
    int index = id ? entity_index(entities, count, id) : -1;
    return index < 0 || entities[index]->removed ? NULL : entities[index];
}

Entity *entity_find(const World *world, EntityId id) {
    Entity *actor = entity_search((Entity *const *)world->actors.items, world->actors.count, id);
    return actor ? actor
                 : entity_search((Entity *const *)world->objects.items, world->objects.count, id);
}

static int compare_ids(const void *left, const void *right) {
    EntityId a = (*(Entity *const *)left)->id, b = (*(Entity *const *)right)->id;
    return (a > b) - (a < b);
}

void entities_sort(Entity **entities, int count) {
    int sorted = 1;
    while (sorted < count && entities[sorted - 1]->id < entities[sorted]->id)
        sorted++;
    if (sorted < count)
        qsort(entities, (size_t)count, sizeof *entities, compare_ids);
}
