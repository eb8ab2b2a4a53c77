#include "sim/fields/fields.h"

static Value read_id(FieldRead at) {
    return value_integer(at.entity->id);
}

static Value read_forward(FieldRead at) {
    return value_vector(vec3_from_angles(at.entity->yaw, 0));
}

static Value read_health(FieldRead at) {
    return at.entity->max_health > 0 ? value_number(at.entity->health) : (Value){0};
}

static Value read_max_health(FieldRead at) {
    return at.entity->max_health > 0 ? value_number(at.entity->max_health) : (Value){0};
}

static void write_yaw(FieldWrite at) {
    at.entity->kind->turn(at.world, at.entity, at.value.number);
}

static void write_max_health(FieldWrite at) {
    at.entity->health =
        at.entity->max_health > 0 ? lesser(at.entity->health, at.value.number) : at.value.number;
    at.entity->max_health = at.value.number;
}

static void write_position(FieldWrite at) {
    at.entity->kind->teleport(at.world, at.entity, at.value.vector);
}

static void write_health(FieldWrite at) {
    at.entity->health = greater(0, at.value.number);
    if (at.entity->max_health == 0)
        at.entity->max_health = at.entity->health;
}

static Hash hash_overrides(const Entity *entity) {
    Hash hash = 0;
    for (int i = 0; i < entity->overrides.count; i++) {
        const Override *entry = &entity->overrides.items[i];
        hash = value_hash(hash_text(hash, entry->field.row->key) + entry->is_factor, entry->value);
    }
    return hash;
}

const PartField entity_fields[] = {
    {"id", HOLDS_INTEGER, FOR_SCRIPTS | FOR_HUD | FOR_HASH, .read = read_id,
     .doc = "Rises with each spawn, and is never used again."},
    {"valid", HOLDS_FLAG, FOR_SCRIPTS, .doc = "False once it has been removed."},
    {"data", HOLDS_OTHER, FOR_SCRIPTS | FOR_HUD, .lua_type = "table",
     .doc = "Free for scripts. It starts as a copy of the `data` in its file."},
    {"health", HOLDS_NUMBER, FOR_SHOWING | FOR_WRITING | FOR_HASH | FOR_OUTCOME,
     STORED_IN(Entity, health), .read = read_health, .write = write_health,
     .doc = "Never below 0. Setting it calls no hook."},
    {"max_health", HOLDS_NUMBER, FOR_SHOWING | FOR_WRITING | FOR_HASH,
     STORED_IN(Entity, max_health), .least = 0.001, .most = 1e12, .read = read_max_health,
     .write = write_max_health, .doc = "Its whole health. Lowering it lowers `health` to match."},
    {"visible", HOLDS_FLAG, FOR_PROPERTY | FOR_HUD, STORED_IN(Entity, visible), .initial = true,
     .doc = "Whether it is drawn."},
    {"tint", HOLDS_COLOR, FOR_PROPERTY | FOR_HUD, STORED_IN(Entity, tint),
     .doc = "A colour to show it in, such as \"#ff8000\"."},
    {"invulnerable", HOLDS_FLAG, FOR_PROPERTY | FOR_HUD, STORED_IN(Entity, invulnerable),
     .doc = "Whether damage is refused."},
    {"position", HOLDS_PLACE, FOR_SHOWING | FOR_WRITING | FOR_HASH | FOR_OUTCOME,
     STORED_IN(Entity, position), .write = write_position,
     .doc = "Its feet, or its origin. Setting it teleports it."},
    {"yaw", HOLDS_ANGLE, FOR_SHOWING | FOR_WRITING | FOR_HASH | FOR_OUTCOME, STORED_IN(Entity, yaw),
     .write = write_yaw, .doc = "The way that it faces."},
    {"forward", HOLDS_VECTOR, FOR_SCRIPTS, .read = read_forward,
     .doc = "The direction that it faces."},
    {"overrides", HOLDS_OTHER, FOR_HASH, .hash = hash_overrides},
    {0}};
