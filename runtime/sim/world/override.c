/* An entity's parts always hold the values that are in force. What overrides and factors cover is
   in the entity's list, before all of them, for just as long as that field has any. */
#include "sim/world/override.h"
#include "sim/world/entity.h"
#include "sim/world/world.h"
#include <assert.h>

/* The index of the owner's entry for the field, or of the value underneath; or -1. */
static int find_entry(const Entity *entity, const Owner *owner, EntityField field, bool is_factor) {
    for (int i = 0; i < entity->overrides.count; i++) {
        const Override *entry = &entity->overrides.items[i];
        if (entry->owner == owner && entry->field.row == field.row && entry->is_factor == is_factor)
            return i;
    }
    return -1;
}

Value field_underneath(const Entity *entity, EntityField field) {
    int index = find_entry(entity, NULL, field, false);
    return index < 0 ? field_stored(entity, field) : entity->overrides.items[index].value;
}

static void apply(FieldWrite at) {
    if (at.field.row->write)
        at.field.row->write(at);
    else
        field_store(at);
}

/* Of a field that has entries in the list. */
static void apply_entries(World *world, Entity *entity, EntityField field) {
    Value value = {0};
    double factor = 1;
    int count = 0, last = 0;
    for (int i = 0; i < entity->overrides.count; i++) {
        const Override *entry = &entity->overrides.items[i];
        if (entry->field.row != field.row)
            continue;
        if (entry->is_factor)
            factor = lesser(factor * entry->value.number, LARGEST_NUMBER * LARGEST_NUMBER);
        else
            value = entry->value;
        count++;
        last = i;
    }
    assert(count > 0);
    if (count == 1)
        list_remove(&entity->overrides, last);
    if (factor != 1)
        value.number = clamp(value.number * factor, field.row->least, field.row->most);
    apply((FieldWrite){world, entity, field, value});
}

void field_set(World *world, Entity *entity, EntityField field, Value value) {
    assert(field.row->uses & FOR_WRITING);
    int underneath = find_entry(entity, NULL, field, false);
    if (underneath < 0) {
        apply((FieldWrite){world, entity, field, value});
        return;
    }
    entity->overrides.items[underneath].value = value;
    apply_entries(world, entity, field);
}

static void add_entry(World *world, Override entry) {
    assert(entry.field.row->uses & FOR_OVERRIDING && entry.field.row->is_stored &&
           entry.owner->running);
    Entity *entity = entry.owner->entity;
    int earlier = find_entry(entity, entry.owner, entry.field, entry.is_factor);
    if (earlier >= 0)
        list_remove(&entity->overrides, earlier);
    else if (find_entry(entity, NULL, entry.field, false) < 0)
        arena_push(world->host->arena, &entity->overrides,
                   (Override){NULL, entry.field, field_stored(entity, entry.field), false});
    arena_push(world->host->arena, &entity->overrides, entry);
    apply_entries(world, entity, entry.field);
}

void field_override(World *world, Owner *owner, EntityField field, Value value) {
    add_entry(world, (Override){owner, field, value, false});
}

void field_multiply(World *world, Owner *owner, EntityField field, double factor) {
    assert(field.row->holds == HOLDS_NUMBER && field.row->least < field.row->most && factor >= 0);
    add_entry(world, (Override){owner, field, value_number(factor), true});
}

void field_release(World *world, Owner *owner, EntityField field) {
    Entity *entity = owner->entity;
    int before = entity->overrides.count;
    for (int i = before - 1; i >= 0; i--)
        if (entity->overrides.items[i].owner == owner &&
            entity->overrides.items[i].field.row == field.row)
            list_remove(&entity->overrides, i);
    if (entity->overrides.count < before)
        apply_entries(world, entity, field);
}

void fields_release_all(World *world, Owner *owner) {
    const Entity *entity = owner->entity;
    /* A release may take earlier entries with it, and so show a later one twice. */
    for (int i = entity->overrides.count - 1; i >= 0; i--)
        if (i < entity->overrides.count && entity->overrides.items[i].owner == owner)
            field_release(world, owner, entity->overrides.items[i].field);
}
