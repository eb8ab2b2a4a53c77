#include "tools/inspect/inspect.h"
#include "script/bind/describe.h"
#include <stdlib.h>

typedef struct {
    Game *game;
    const Actor *actor;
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
    const Entity *entity = &inspection->actor->entity;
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
            add_value(inspection, rows == PLAIN_ROWS ? entity->kind->noun : "movement", row->key,
                      value);
        for (int j = 0; rows == TABLE_ROWS && j < value.table.count; j++)
            add_value(inspection, row->key, value.table.fields[j].key, value.table.fields[j].value);
    }
}

static void add_script_fields(void *context) {
    Inspection *inspection = context;
    describe_actor(inspection->game->script, inspection->actor, add_text, inspection);
}

/* Reading takes memory in the arena, so the game is put back afterward. */
LiveFields inspect_actor(Game *game, ActorId actor) {
    Inspection inspection = {.game = game, .actor = actor_find(game->world, actor)};
    if (!inspection.actor)
        return inspection.fields;
    add_rows(&inspection, PLAIN_ROWS);
    add_rows(&inspection, TABLE_ROWS);
    Snapshot before = {0};
    game_save(game, &before);
    ScriptError error;
    script_run(game->script, add_script_fields, &inspection, &error);
    game_restore(game, &before);
    snapshot_free(&before);
    add_rows(&inspection, PROPERTY_ROWS);
    return inspection.fields;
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
