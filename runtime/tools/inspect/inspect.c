#include "tools/inspect/inspect.h"
#include "script/console/describe.h"
#include "sim/world/object.h"
#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    Game *game;
    const Entity *entity;
    LiveFields fields;
} Inspection;

static void add_text(void *context, const char *group, const char *name, const char *value) {
    Inspection *inspection = context;
    list_push(&inspection->fields,
              (LiveField){text_copy(group), text_copy(name), text_copy(value)});
}

/* So that a row holds still enough to be read. */
static double rounded(double number, double steps) {
    return round(number * steps) / steps + 0.0;
}

static void add_value(Inspection *inspection, const char *group, const char *name, Value value) {
    if (value.type == VALUE_NUMBER)
        value.number = rounded(value.number, 100);
    else if (value.type == VALUE_VECTOR)
        value.vector = (Vec3){rounded(value.vector.x, 10), rounded(value.vector.y, 10),
                              rounded(value.vector.z, 10)};
    char *text = NULL;
    value_describe(&text, value);
    add_text(inspection, group, name, text);
    free(text);
}

typedef enum { PLAIN_ROWS, TABLE_ROWS, PROPERTY_ROWS } InspectorRows;

/* A field that reads as a table is a group of its own. */
static void add_rows(Inspection *inspection, InspectorRows wanted) {
    const Entity *entity = inspection->entity;
    EntityField fields[MOST_ENTITY_FIELDS];
    for (int i = 0, count = fields_list(entity->kind, FOR_INSPECTOR, fields); i < count; i++) {
        const PartField *row = fields[i].row;
        FieldRoom room;
        Value value = field_get(inspection->game->world, entity, fields[i], &room);
        InspectorRows rows = row->uses & FOR_OVERRIDING  ? PROPERTY_ROWS
                             : value.type == VALUE_TABLE ? TABLE_ROWS
                                                         : PLAIN_ROWS;
        if (rows != wanted)
            continue;
        if (rows != TABLE_ROWS)
            add_value(inspection, rows == PLAIN_ROWS ? entity->kind->noun : "properties", row->key,
                      value);
        for (int j = 0; rows == TABLE_ROWS && j < value.table.count; j++)
            add_value(inspection, row->key, value.table.fields[j].key, value.table.fields[j].value);
    }
}

static void add_traits(Inspection *inspection) {
    const Controller *controller = &actor_of(inspection->entity)->controller;
    for (int i = 0; i < controller->traits.count; i++) {
        const Owner *trait = controller->traits.items[i];
        char *since = text_format("since tick %" PRId64, trait->start_tick);
        if (trait->running)
            add_text(inspection, "traits", trait->class_name, since);
        free(since);
    }
}

/* Why a property is not what was set, and which script to blame. */
static void add_overrides(Inspection *inspection, bool are_factors) {
    const Entity *entity = inspection->entity;
    for (int i = 0; i < entity->overrides.count; i++) {
        const Override *entry = &entity->overrides.items[i];
        if (!entry->owner || entry->is_factor != are_factors)
            continue;
        const Owner *owner = entry->owner;
        char *text = are_factors ? text_format("×%.4g ", entry->value.number) : NULL;
        text_append(&text, "by %s",
                    owner->class_name ? owner->class_name : class_kind_name(owner->kind));
        add_text(inspection, are_factors ? "factors" : "overrides", entry->field.row->key, text);
        free(text);
    }
}

static void add_world(Inspection *inspection) {
    const World *world = inspection->game->world;
    add_value(inspection, "world", "rules",
              value_text(world->rules ? world->rules->class_name : NULL));
    add_value(inspection, "world", "paused", value_flag(world->paused));
    add_value(inspection, "world", "time_scale", value_number(world->time_scale));
}

static void add_script_fields(void *context) {
    Inspection *inspection = context;
    describe_entity(inspection->game->script, inspection->entity, add_text, inspection);
    add_world(inspection);
    describe_rules(inspection->game->script, add_text, inspection);
}

/* Reading takes memory in the arena, so the game is put back afterward. */
LiveFields inspect_entity(Game *game, EntityId id) {
    Inspection inspection = {.game = game, .entity = entity_find(game->world, id)};
    if (!inspection.entity)
        return inspection.fields;
    add_rows(&inspection, PLAIN_ROWS);
    add_rows(&inspection, TABLE_ROWS);
    if (inspection.entity->kind->is_actor)
        add_traits(&inspection);
    add_overrides(&inspection, true);
    add_overrides(&inspection, false);
    Snapshot before = {0};
    game_save(game, &before);
    ScriptError error;
    script_run(game->script, add_script_fields, &inspection, &error);
    game_restore(game, &before);
    snapshot_free(&before);
    add_rows(&inspection, PROPERTY_ROWS);
    return inspection.fields;
}

const char *inspect_label(const Entity *entity) {
    return entity->kind->is_actor ? actor_of(entity)->character->name
                                  : object_label(object_of(entity));
}

void live_fields_free(LiveFields *fields) {
    for (int i = 0; i < fields->count; i++) {
        free(fields->items[i].group);
        free(fields->items[i].name);
        free(fields->items[i].value);
    }
    free(fields->items);
    *fields = (LiveFields){0};
}
