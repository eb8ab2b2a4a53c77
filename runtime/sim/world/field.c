#include "sim/world/field.h"
#include "sim/world/entity.h"
#include <assert.h>
#include <inttypes.h>
#include <stdio.h>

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

Value field_stored(const Entity *entity, EntityField field) {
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
    case HOLDS_COLOR: return value_integer(*(const uint32_t *)place);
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
    case HOLDS_COLOR: STORE(uint32_t, (uint32_t)at.value.integer); break;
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

static Value color_text(uint32_t packed, FieldRoom *room) {
    snprintf(room->text, sizeof room->text, "#%08" PRIx32, packed);
    if ((packed & 255) == 255)
        room->text[sizeof "#rrggbb" - 1] = 0;
    return value_text(packed ? room->text : NULL);
}

Value field_get(const World *world, const Entity *entity, EntityField field, FieldRoom *room) {
    if (field.row->read)
        return field.row->read((FieldRead){world, entity, room});
    Value value = field_stored(entity, field);
    return field.row->holds == HOLDS_COLOR ? color_text((uint32_t)value.integer, room) : value;
}

static bool is_initial(const PartField *row, Value value) {
    switch (value.type) {
    case VALUE_NIL: return true;
    case VALUE_FLAG: return value.flag == (row->initial != 0);
    case VALUE_INTEGER: return value.integer == 0;
    case VALUE_NUMBER: return value.number == row->initial;
    case VALUE_VECTOR: return vec3_is_zero(value.vector);
    case VALUE_TABLE: return value.table.count == 0;
    default: return row->choices && value.text == row->choices[0];
    }
}

static Hash hash_field(Hash hash, const World *world, const Entity *entity, EntityField field) {
    const PartField *row = field.row;
    FieldRoom room;
    Value value = row->hash        ? value_integer((int64_t)row->hash(entity))
                  : row->is_stored ? field_stored(entity, field)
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
