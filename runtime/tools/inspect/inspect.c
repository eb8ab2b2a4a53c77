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

static void add_group(Inspection *inspection, const char *group, Value table) {
    for (int i = 0; i < table.table.count; i++) {
        char *text = NULL;
        value_describe(&text, table.table.fields[i].value);
        add_text(inspection, group, table.table.fields[i].key, text);
        free(text);
    }
}

/* To a tenth, so that a row holds still enough to be read. */
static Value rounded(double number) {
    return value_number(round(number * 10) / 10 + 0.0);
}

static Value rounded_vector(Vec3 vector) {
    return value_vector(
        (Vec3){rounded(vector.x).number, rounded(vector.y).number, rounded(vector.z).number});
}

static void add_body(Inspection *inspection, const Actor *actor) {
    const Weapon *weapon = actor_weapon(actor);
    add_group(
        inspection, "actor",
        VALUE_FIELDS({"character", value_text(actor->character->name)},
                     {"state", value_text(actor->state ? actor->state->class_name : NULL)},
                     {"health", value_number(actor->health)}, {"team", value_text(actor->team)},
                     {"position", rounded_vector(actor->position)},
                     {"velocity", rounded_vector(actor->velocity)}, {"yaw", rounded(actor->yaw)},
                     {"aim_yaw", rounded(actor->aim_yaw)}, {"aim_pitch", rounded(actor->aim_pitch)},
                     {"on_ground", value_flag(actor->on_ground)},
                     {"weapon", value_text(weapon ? weapon->type->name : NULL)}));
    if (weapon && weapon->type->fire)
        add_group(inspection, "actor",
                  VALUE_FIELDS({"ammo", value_integer(weapon->ammo)},
                               {"reserve", value_integer(weapon->reserve)}));
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        const Playback *playback = &actor->slots[slot];
        if (playback->serial)
            add_group(inspection, slot == SLOT_BODY ? "montage" : "upper montage",
                      VALUE_FIELDS({"name", value_text(playback->montage->name)},
                                   {"section", value_text(playback_section(playback)->name)},
                                   {"frame", rounded(playback->frame)},
                                   {"rate", value_number(playback->rate)}));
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
    add_body(&inspection, inspection.actor);
    Snapshot before = {0};
    game_save(game, &before);
    ScriptError error;
    script_run(game->script, add_script_fields, &inspection, &error);
    game_restore(game, &before);
    snapshot_free(&before);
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
