#include "sim/fields/fields.h"

static Value read_id(FieldRead at) {
    return value_integer(at.entity->id);
}

static Value read_forward(FieldRead at) {
    return value_vector(vec3_from_angles(at.entity->yaw, 0));
}

static Value read_in_hit_stop(FieldRead at) {
    return value_flag(at.entity->frozen || at.entity->hit_stop_ticks > 0);
}

static void write_position(FieldWrite at) {
    at.entity->kind->teleport(at.world, at.entity, at.value.vector);
}

static void write_health(FieldWrite at) {
    at.entity->health = greater(0, at.value.number);
}

static Hash hash_timers(const Entity *entity) {
    return timers_hash(&entity->timers);
}

static Hash hash_overrides(const Entity *entity) {
    Hash hash = 0;
    for (int i = 0; i < entity->overrides.count; i++) {
        const Override *entry = &entity->overrides.items[i];
        hash = value_hash(hash_text(hash, entry->field.row->key), entry->value);
    }
    return hash;
}

const PartField entity_fields[] = {
    {"id", HOLDS_INTEGER, FOR_SCRIPTS | FOR_HUD | FOR_HASH, .read = read_id,
     .doc = "Rises with each spawn, and is never used again."},
    {"valid", HOLDS_FLAG, FOR_SCRIPTS, .doc = "False once it has been removed."},
    {"data", HOLDS_OTHER, FOR_SCRIPTS, .lua_type = "table",
     .doc = "Free for scripts. It starts as a copy of the `data` in its file."},
    {"health", HOLDS_NUMBER, FOR_SHOWING | FOR_WRITING | FOR_HASH | FOR_OUTCOME,
     STORED_IN(Entity, health), .write = write_health,
     .doc = "Never below 0. Setting it calls no hook."},
    {"team", HOLDS_NAME, FOR_SHOWING | FOR_WRITING | FOR_HASH, STORED_IN(Entity, team),
     .doc = "Friends do not hurt each other."},
    {"invulnerable", HOLDS_FLAG, FOR_PROPERTY | FOR_HUD, STORED_IN(Entity, invulnerable),
     .doc = "Whether damage is refused."},
    {"position", HOLDS_PLACE, FOR_SHOWING | FOR_WRITING | FOR_HASH | FOR_OUTCOME,
     STORED_IN(Entity, position), .write = write_position,
     .doc = "Its feet. Setting it teleports it, to the nearest place where it fits."},
    {"yaw", HOLDS_ANGLE, FOR_SHOWING | FOR_WRITING | FOR_HASH | FOR_OUTCOME, STORED_IN(Entity, yaw),
     .doc = "The way that it faces."},
    {"forward", HOLDS_VECTOR, FOR_SCRIPTS, .read = read_forward,
     .doc = "The direction that it faces."},
    {"in_hit_stop", HOLDS_FLAG, FOR_SCRIPTS, .read = read_in_hit_stop,
     .doc = "Whether it is frozen."},
    {"hit_stop_ticks", HOLDS_INTEGER, FOR_HASH, STORED_IN(Entity, hit_stop_ticks)},
    {"clock", HOLDS_INTEGER, FOR_HASH, STORED_IN(Entity, clock)},
    {"timers", HOLDS_OTHER, FOR_HASH, .hash = hash_timers},
    {"overrides", HOLDS_OTHER, FOR_HASH, .hash = hash_overrides},
    {0}};
