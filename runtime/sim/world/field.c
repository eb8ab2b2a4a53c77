/* An entity's parts always hold the values that are in force. What an override covers is in the
   entity's list of overrides, before every override of that field, for just as long as it has one.
 */
#include "sim/world/field.h"
#include "sim/world/entity.h"
#include "sim/world/world.h"
#include <assert.h>

int fields_list(const EntityKind *kind, unsigned uses, EntityField fields[MOST_ENTITY_FIELDS]) {
    int count = 0;
    for (const EntityPart *part = kind->parts; part->fields; part++) {
        for (const PartField *row = part->fields; row->key; row++) {
            assert(count < MOST_ENTITY_FIELDS);
            if ((row->uses & uses) == uses)
                fields[count++] = (EntityField){row, part->offset};
        }
    }
    return count;
}

EntityField fields_find(const EntityKind *kind, const char *key, unsigned uses) {
    for (const EntityPart *part = kind->parts; part->fields; part++)
        for (const PartField *row = part->fields; row->key; row++)
            if ((row->uses & uses) == uses && strcmp(row->key, key) == 0)
                return (EntityField){row, part->offset};
    return (EntityField){0};
}

static Value stored_value(const Entity *entity, EntityField field) {
    const void *place = (const char *)entity + field.part + field.row->offset;
    switch (field.row->is_stored ? field.row->holds : HOLDS_OTHER) {
    case HOLDS_FLAG: return value_flag(*(const bool *)place);
    case HOLDS_INTEGER: return value_integer(*(const int *)place);
    case HOLDS_NUMBER:
    case HOLDS_ANGLE: return value_number(*(const double *)place);
    case HOLDS_VECTOR:
    case HOLDS_PLACE: return value_vector(*(const Vec3 *)place);
    case HOLDS_NAME:
    case HOLDS_CLIP: return value_text(*(const Name *)place);
    case HOLDS_CHOICE: return value_text(field.row->choices[*(const int *)place]);
    case HOLDS_OTHER: break;
    }
    return (Value){0};
}

static int choice_of(const PartField *row, const char *text) {
    int index = 0;
    while (row->choices[index] && row->choices[index] != text)
        index++;
    assert(row->choices[index]);
    return index;
}

#define STORE(Type, new_value)                                                                     \
    (was_other = *(Type *)place != (new_value), *(Type *)place = (new_value))

bool field_store(FieldWrite at) {
    const PartField *row = at.field.row;
    assert(row->is_stored);
    void *place = (char *)at.entity + at.field.part + row->offset;
    bool was_other = false;
    switch (row->holds) {
    case HOLDS_FLAG: STORE(bool, at.value.flag); break;
    case HOLDS_INTEGER: STORE(int, (int)at.value.integer); break;
    case HOLDS_NUMBER:
    case HOLDS_ANGLE: STORE(double, at.value.number); break;
    case HOLDS_NAME:
    case HOLDS_CLIP: STORE(Name, at.value.text); break;
    case HOLDS_CHOICE: STORE(int, choice_of(row, at.value.text)); break;
    case HOLDS_VECTOR:
    case HOLDS_PLACE:
        was_other = !vec3_equal(*(Vec3 *)place, at.value.vector);
        *(Vec3 *)place = at.value.vector;
        break;
    case HOLDS_OTHER: assert(!"a stored field has a type");
    }
    return was_other;
}

void fields_set_initial(Entity *entity) {
    for (const EntityPart *part = entity->kind->parts; part->fields; part++) {
        for (const PartField *row = part->fields; row->key; row++) {
            if (row->initial == 0)
                continue;
            assert(row->holds == HOLDS_FLAG || row->holds == HOLDS_NUMBER);
            Value value = row->holds == HOLDS_FLAG ? value_flag(true) : value_number(row->initial);
            field_store((FieldWrite){NULL, entity, {row, part->offset}, value});
        }
    }
}

Value field_get(const World *world, const Entity *entity, EntityField field, FieldRoom *room) {
    return field.row->read ? field.row->read((FieldRead){world, entity, room})
                           : stored_value(entity, field);
}

static bool is_initial(const PartField *row, Value value) {
    switch (value.type) {
    case VALUE_NIL: return true;
    case VALUE_FLAG: return value.flag == (row->initial != 0);
    case VALUE_INTEGER: return value.integer == 0;
    case VALUE_NUMBER: return value.number == row->initial;
    case VALUE_VECTOR: return vec3_is_zero(value.vector);
    default: return row->choices && value.text == row->choices[0];
    }
}

static Hash hash_field(Hash hash, const World *world, const Entity *entity, EntityField field) {
    const PartField *row = field.row;
    FieldRoom room;
    Value value = row->hash        ? value_integer((int64_t)row->hash(entity))
                  : row->is_stored ? stored_value(entity, field)
                                   : field_get(world, entity, field, &room);
    return is_initial(row, value) ? hash : value_hash(hash_text(hash, row->key), value);
}

Hash fields_hash(Hash hash, const World *world, const Entity *entity) {
    for (const EntityPart *part = entity->kind->parts; part->fields; part++)
        for (const PartField *row = part->fields; row->key; row++)
            if (row->uses & FOR_HASH)
                hash = hash_field(hash, world, entity, (EntityField){row, part->offset});
    return hash;
}

/* The index of the owner's override of the field, or of the value underneath; or -1. */
static int find_override(const Entity *entity, const Owner *owner, EntityField field) {
    for (int i = 0; i < entity->overrides.count; i++)
        if (entity->overrides.items[i].owner == owner &&
            entity->overrides.items[i].field.row == field.row)
            return i;
    return -1;
}

Value field_underneath(const Entity *entity, EntityField field) {
    int index = find_override(entity, NULL, field);
    return index < 0 ? stored_value(entity, field) : entity->overrides.items[index].value;
}

static void apply(FieldWrite at) {
    if (at.field.row->write)
        at.field.row->write(at);
    else
        field_store(at);
}

/* Of a field that has entries in the list. */
static void apply_newest(World *world, Entity *entity, EntityField field) {
    int index = entity->overrides.count - 1;
    while (entity->overrides.items[index].field.row != field.row)
        index--;
    Override newest = entity->overrides.items[index];
    if (!newest.owner)
        list_remove(&entity->overrides, index);
    apply((FieldWrite){world, entity, field, newest.value});
}

void field_set(World *world, Entity *entity, EntityField field, Value value) {
    assert(field.row->uses & FOR_WRITING);
    int underneath = find_override(entity, NULL, field);
    if (underneath < 0) {
        apply((FieldWrite){world, entity, field, value});
        return;
    }
    entity->overrides.items[underneath].value = value;
    apply_newest(world, entity, field);
}

void field_override(World *world, Owner *owner, EntityField field, Value value) {
    assert(field.row->uses & FOR_OVERRIDING && field.row->is_stored && owner->running);
    Entity *entity = owner->entity;
    int earlier = find_override(entity, owner, field);
    if (earlier >= 0)
        list_remove(&entity->overrides, earlier);
    else if (find_override(entity, NULL, field) < 0)
        arena_push(world->host->arena, &entity->overrides,
                   (Override){NULL, field, stored_value(entity, field)});
    arena_push(world->host->arena, &entity->overrides, (Override){owner, field, value});
    apply_newest(world, entity, field);
}

void field_release(World *world, Owner *owner, EntityField field) {
    int index = find_override(owner->entity, owner, field);
    if (index < 0)
        return;
    list_remove(&owner->entity->overrides, index);
    apply_newest(world, owner->entity, field);
}

void fields_release_all(World *world, Owner *owner) {
    const Entity *entity = owner->entity;
    /* A release may take an earlier entry with it, and so show a later one twice. */
    for (int i = entity->overrides.count - 1; i >= 0; i--)
        if (i < entity->overrides.count && entity->overrides.items[i].owner == owner)
            field_release(world, owner, entity->overrides.items[i].field);
}
