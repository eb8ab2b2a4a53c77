/* Plain data that passes between the simulation, scripts and effects: the fields of events and the
   arguments of hooks. A Value borrows its text and fields. */
#pragma once
#include "base/hash.h"
#include "base/memory.h"

/* Rises with each spawn and is never used again. 0 is no entity. */
typedef uint32_t EntityId;
typedef EntityId ActorId; /* of one that is an actor */

typedef LIST(EntityId) EntityIds;

/* No speed, size or amount may be larger. */
#define LARGEST_NUMBER 1e9

/* Something that script/ keeps for the simulation, until Scripts.release. 0 is nothing. */
typedef int ScriptRef;

typedef enum {
    VALUE_NIL,
    VALUE_FLAG,
    VALUE_INTEGER,
    VALUE_NUMBER,
    VALUE_TEXT,
    VALUE_VECTOR,
    VALUE_ACTOR,
    VALUE_TABLE,
    VALUE_SCRIPT, /* only as a hook's argument */
    VALUE_OBJECT,
} ValueType;

typedef struct ValueField ValueField;

typedef struct {
    ValueType type;
    union {
        bool flag;
        int64_t integer;
        double number;
        const char *text;
        Vec3 vector;
        ActorId actor;
        EntityId object;
        ScriptRef script;
        struct {
            const ValueField *fields;
            int count;
        } table;
    };
} Value;

/* Fields with a NULL key are the items of a list, in order. */
struct ValueField {
    const char *key;
    Value value;
};

static inline Value value_flag(bool flag) {
    return (Value){VALUE_FLAG, .flag = flag};
}

static inline Value value_integer(int64_t integer) {
    return (Value){VALUE_INTEGER, .integer = integer};
}

static inline Value value_number(double number) {
    return (Value){VALUE_NUMBER, .number = number};
}

/* NULL is nil. */
static inline Value value_text(const char *text) {
    return (Value){text ? VALUE_TEXT : VALUE_NIL, .text = text};
}

static inline Value value_vector(Vec3 vector) {
    return (Value){VALUE_VECTOR, .vector = vector};
}

/* 0 is nil. */
static inline Value value_actor(ActorId actor) {
    return (Value){actor ? VALUE_ACTOR : VALUE_NIL, .actor = actor};
}

/* 0 is nil. */
static inline Value value_object(EntityId object) {
    return (Value){object ? VALUE_OBJECT : VALUE_NIL, .object = object};
}

static inline Value value_table(const ValueField *fields, int count) {
    return (Value){VALUE_TABLE, .table = {fields, count}};
}

/* A table of the given `{"key", value}` pairs, which lasts as long as the enclosing block. */
#define VALUE_FIELDS(...)                                                                          \
    value_table((ValueField[]){__VA_ARGS__},                                                       \
                (int)(sizeof((ValueField[]){__VA_ARGS__}) / sizeof(ValueField)))

/* Nil if `table` has no such field, or is no table. */
Value value_get(Value table, const char *key);

/* The room that value_copy needs for all that `value` borrows. */
size_t value_size(Value value);

/* A copy that borrows only from `room`, which is aligned as malloc aligns. */
Value value_copy(Value value, void *room);

/* A field that is nil counts as absent. */
Hash value_hash(Hash hash, Value value);

/* Adds it to `*text` as a designer would read it: `{ from = "Idle", at = vec3(1, 2, 3) }`. */
void value_describe(char **text, Value value);
