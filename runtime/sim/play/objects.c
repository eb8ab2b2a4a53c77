#include "sim/play/objects.h"
#include "content/schema/json.h"
#include "sim/fields/fields.h"
#include "sim/objects/motion.h"
#include "sim/objects/trigger.h"
#include "sim/world/dispatch.h"
#include <assert.h>

static const ObjectEntry *file_of(const Content *content, const ObjectEntry *entry) {
    return entry->type ? content_find(content->objects, entry->type) : NULL;
}

static const cJSON *file_data(const Content *content, const ObjectEntry *entry) {
    return file_of(content, entry) ? file_of(content, entry)->data : NULL;
}

char *object_refusal(const World *world, const ObjectEntry *entry) {
    if (world->objects.count - world->removed_objects >= MOST_OBJECTS)
        return text_format("the world already has its limit of %d objects", MOST_OBJECTS);
    if (entry->name && object_named(world, entry->name))
        return text_format("there is already an object called \"%s\"", entry->name);
    return NULL;
}

static void set_named(World *world, Object *object, bool is_listed) {
    if (!object->entry.name)
        return;
    int index = object_name_index(world, object->entry.name);
    if (is_listed) {
        arena_insert(world->host->arena, &world->named_objects, index, object);
        return;
    }
    while (world->named_objects.items[index] != object)
        index++;
    list_remove(&world->named_objects, index);
}

Object *object_create(World *world, const ObjectEntry *entry) {
    Object *object = arena_alloc(world->host->arena, sizeof *object);
    Entity *entity = &object->entity;
    entity_begin(world, entity, &object_entity_kind);
    object->entry = *entry;
    object->form = object_entry_filled(entry, file_of(world->content, entry));
    entity->position = entity->previous_position = entry->position;
    entity->yaw = entity->previous_yaw = wrap_degrees(entry->yaw);
    entity->health = entity->max_health = object->form.health;
    object->owner =
        owner_create(world, CLASS_OBJECT, (Behaviour){object->form.class_name, NULL}, entity);
    arena_push(world->host->arena, &world->objects, object);
    set_named(world, object, true);
    motion_refit(world, object);
    world->host->scripts->entity_spawned(world, entity, file_data(world->content, entry),
                                         entry->data);
    return object;
}

static void note_class(World *world, Name name) {
    for (int i = 0; i < world->object_classes.count; i++)
        if (world->object_classes.items[i].name == name)
            return;
    arena_push(world->host->arena, &world->object_classes, (ObjectClass){name, false});
}

void object_start(World *world, Object *object) {
    if (object->entity.removing || !object->owner->class_name)
        return;
    note_class(world, object->owner->class_name);
    owner_start(world, object->owner);
    world_call(world, object->owner, HOOK_START, NULL, 0);
}

void object_remove(World *world, Object *object) {
    Entity *entity = &object->entity;
    if (entity->removing)
        return;
    entity->removing = true;
    Owner *outer = world_hold(world, world->caller);
    motion_jump(world, object, entity->position);
    trigger_empty(world, object);
    owner_stop(world, object->owner, -1, NULL, 0);
    set_named(world, object, false);
    entity->removed = true;
    world->removed_objects++;
    world->host->scripts->entity_removed(world, entity);
    world_release(world, outer);
}

static void object_free(World *world, Object *object) {
    assert(!object->collider.volume && !object->sensor.volume && !object->sensor.touching.count);
    owner_destroy(world, object->owner);
    entity_release(world, &object->entity);
    arena_free_list(world->host->arena, &object->sensor.touching);
    arena_free(world->host->arena, object, sizeof *object);
}

void objects_collect(World *world) {
    if (world->removed_objects == 0)
        return;
    int kept = 0;
    for (int i = 0; i < world->awake_objects.count; i++)
        if (!world->awake_objects.items[i]->entity.removed)
            world->awake_objects.items[kept++] = world->awake_objects.items[i];
    world->awake_objects.count = kept;
    kept = 0;
    for (int i = 0; i < world->objects.count; i++) {
        Object *object = world->objects.items[i];
        if (object->entity.removed)
            object_free(world, object);
        else
            world->objects.items[kept++] = object;
    }
    world->objects.count = kept;
    world->removed_objects = 0;
}

/* A save or a console line may have given a class the `update` that it lacked. */
static void wake_changed_classes(World *world) {
    for (int i = 0; i < world->object_classes.count; i++) {
        ObjectClass *known = &world->object_classes.items[i];
        bool updated = known->updates;
        known->updates = world->host->scripts->has_hook(
            world, &(Owner){.kind = CLASS_OBJECT, .class_name = known->name}, HOOK_UPDATE);
        for (int j = 0; known->updates && !updated && j < world->objects.count; j++)
            if (world->objects.items[j]->owner->class_name == known->name)
                object_wake(world, world->objects.items[j]);
    }
}

void objects_begin_tick(World *world) {
    wake_changed_classes(world);
    world->last_entity_of_tick = world->last_entity;
    int kept = 0;
    for (int i = 0; i < world->awake_objects.count; i++) {
        Object *object = world->awake_objects.items[i];
        entity_begin_tick(&object->entity, world->paused);
        object->turned = 0;
        object->may_update = object->may_update && object->owner->running &&
                             world->host->scripts->has_hook(world, object->owner, HOOK_UPDATE);
        object->awake = object->may_update || object_is_moving(object);
        if (object->awake)
            world->awake_objects.items[kept++] = object;
    }
    world->awake_objects.count = kept;
}

void objects_each_awake(World *world, void (*phase)(World *, Object *)) {
    int count = world->awake_objects.count;
    entities_sort((Entity **)world->awake_objects.items, count);
    for (int i = 0; i < count; i++) {
        Object *object = world->awake_objects.items[i];
        if (!object->entity.removed && object->entity.id <= world->last_entity_of_tick)
            phase(world, object);
    }
}

static bool is_same_data(const cJSON *a, const cJSON *b) {
    return a == b || cJSON_Compare(a, b, true);
}

static cJSON *laid_over(const cJSON *base, const cJSON *over) {
    cJSON *data = base ? cJSON_Duplicate(base, true) : cJSON_CreateObject();
    if (over)
        json_merge(data, over);
    return data;
}

static void rebind_data(World *world, Object *object, const Content *old,
                        const ObjectEntry *entry) {
    const cJSON *old_base = file_data(old, &object->entry),
                *base = file_data(world->content, entry);
    if (is_same_data(old_base, base) && is_same_data(object->entry.data, entry->data))
        return;
    cJSON *was = laid_over(old_base, object->entry.data), *is = laid_over(base, entry->data);
    world->host->scripts->data_edited(world, &object->entity, was, is);
    cJSON_Delete(was);
    cJSON_Delete(is);
}

void object_rebind(World *world, Object *object, const Content *old, const ObjectEntry *entry) {
    Entity *entity = &object->entity;
    ObjectEntry was = object->form;
    rebind_data(world, object, old, entry);
    bool is_renamed = entry->name != was.name;
    if (is_renamed)
        set_named(world, object, false);
    object->entry = *entry;
    object->form = object_entry_filled(entry, file_of(world->content, entry));
    if (is_renamed)
        set_named(world, object, true);
    if (object->form.health != was.health) {
        double share = entity->max_health > 0 ? entity->health / entity->max_health : 1;
        entity->max_health = object->form.health;
        entity->health = share * entity->max_health;
    }
}

void object_resume(World *world, Object *object) {
    Owner *owner = object->owner;
    /* Each class has a leave for every enter. The new one meets those who are inside next tick. */
    if (!object->sensor.volume || owner->class_name != object->form.class_name)
        trigger_empty(world, object);
    if (owner->class_name == object->form.class_name || object->entity.removed)
        return;
    owner_stop(world, owner, -1, NULL, 0);
    world->host->scripts->forget_instance(world, owner);
    owner->class_name = object->form.class_name;
    object_start(world, object);
}
