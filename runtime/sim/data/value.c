#include "sim/data/value.h"
#include "base/text.h"
#include <inttypes.h>
#include <string.h>

Value value_get(Value table, const char *key) {
    for (int i = 0; table.type == VALUE_TABLE && i < table.table.count; i++) {
        const ValueField *field = &table.table.fields[i];
        if (field->key && strcmp(field->key, key) == 0)
            return field->value;
    }
    return (Value){0};
}

/* Rounded up, so that fields may follow. */
static size_t text_room(const char *text) {
    return text
               ? (strlen(text) + _Alignof(ValueField)) / _Alignof(ValueField) * _Alignof(ValueField)
               : 0;
}

size_t value_size(Value value) {
    if (value.type == VALUE_TEXT)
        return text_room(value.text);
    size_t size = 0;
    for (int i = 0; value.type == VALUE_TABLE && i < value.table.count; i++) {
        const ValueField *field = &value.table.fields[i];
        size += sizeof *field + text_room(field->key) + value_size(field->value);
    }
    return size;
}

static const char *copy_text(const char *text, char **room) {
    if (!text)
        return NULL;
    const char *copy = memcpy(*room, text, strlen(text) + 1);
    *room += text_room(text);
    return copy;
}

static Value copy_into(Value value, char **room) {
    if (value.type == VALUE_TEXT)
        return value_text(copy_text(value.text, room));
    if (value.type != VALUE_TABLE)
        return value;
    ValueField *fields = (ValueField *)*room;
    *room += (size_t)value.table.count * sizeof *fields;
    for (int i = 0; i < value.table.count; i++) {
        fields[i].key = copy_text(value.table.fields[i].key, room);
        fields[i].value = copy_into(value.table.fields[i].value, room);
    }
    return value_table(fields, value.table.count);
}

Value value_copy(Value value, void *room) {
    char *next = room;
    return copy_into(value, &next);
}

Hash value_hash(Hash hash, Value value) {
    hash += value.type;
    switch (value.type) {
    case VALUE_FLAG: return hash_integer(hash, value.flag);
    case VALUE_INTEGER: return hash_integer(hash, value.integer);
    case VALUE_NUMBER: return hash_number(hash, value.number);
    case VALUE_TEXT: return hash_text(hash, value.text);
    case VALUE_VECTOR: return hash_vec3(hash, value.vector);
    case VALUE_ACTOR: return hash_integer(hash, value.actor);
    case VALUE_OBJECT: return hash_integer(hash, value.object);
    case VALUE_TABLE:
        for (int i = 0; i < value.table.count; i++) {
            const ValueField *field = &value.table.fields[i];
            if (field->value.type != VALUE_NIL)
                hash = value_hash(hash_text(hash, field->key), field->value);
        }
        return hash_integer(hash, VALUE_TABLE);
    default: return hash;
    }
}

static void describe_table(char **text, Value table) {
    const char *separator = " ";
    text_append(text, "{");
    for (int i = 0; i < table.table.count; i++) {
        const ValueField *field = &table.table.fields[i];
        if (field->value.type == VALUE_NIL)
            continue;
        text_append(text, "%s%s%s", separator, field->key ? field->key : "",
                    field->key ? " = " : "");
        value_describe(text, field->value);
        separator = ", ";
    }
    text_append(text, "%s}", separator[0] == ',' ? " " : "");
}

void value_describe(char **text, Value value) {
    switch (value.type) {
    case VALUE_FLAG: text_append(text, "%s", value.flag ? "true" : "false"); break;
    case VALUE_INTEGER: text_append(text, "%" PRId64, value.integer); break;
    case VALUE_NUMBER: text_append(text, "%.7g", value.number); break;
    case VALUE_TEXT: text_append(text, "\"%s\"", value.text); break;
    case VALUE_VECTOR:
        text_append(text, "vec3(%.7g, %.7g, %.7g)", value.vector.x + 0.0, value.vector.y + 0.0,
                    value.vector.z + 0.0);
        break;
    case VALUE_ACTOR: text_append(text, "actor %" PRIu32, value.actor); break;
    case VALUE_OBJECT: text_append(text, "object %" PRIu32, value.object); break;
    case VALUE_TABLE: describe_table(text, value); break;
    default: text_append(text, "nil"); break;
    }
}
