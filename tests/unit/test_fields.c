/* The field tables: that api/ says what they do, and that a row reaches all that its uses name.
   Runs from the repository's root. */
#include "platform/files/files.h"
#include "sim/fields/fields.h"
#include "support/game_rig.h"
#include "tools/inspect/inspect.h"
#include <setjmp.h>

#include <cmocka.h>

static char *lua_type_of(const PartField *row, FieldUse use) {
    static const char *const TYPES[] = {
        [HOLDS_FLAG] = "boolean", [HOLDS_INTEGER] = "integer", [HOLDS_NUMBER] = "number",
        [HOLDS_ANGLE] = "number", [HOLDS_VECTOR] = "Vec3",     [HOLDS_PLACE] = "Vec3",
        [HOLDS_NAME] = "string?", [HOLDS_CLIP] = "string",     [HOLDS_COLOR] = "string?"};
    if (use == FOR_HUD && row->hud_type)
        return text_copy(row->hud_type);
    if (!row->choices)
        return text_copy(row->lua_type ? row->lua_type : TYPES[row->holds]);
    char *type = NULL;
    for (const char *const *choice = row->choices; *choice; choice++)
        text_append(&type, "%s\"%s\"", type ? "|" : "", *choice);
    return type;
}

static char *annotations(const EntityKind *kind, FieldUse use) {
    EntityField fields[MOST_ENTITY_FIELDS];
    char *lines = NULL;
    for (int i = 0, count = fields_list(kind, use, fields); i < count; i++) {
        const PartField *row = fields[i].row;
        assert_non_null(row->doc);
        char *type = lua_type_of(row, use);
        bool says_writable =
            use == FOR_SCRIPTS && row->uses & FOR_WRITING && !(row->uses & FOR_OVERRIDING);
        if (use == FOR_OVERRIDING)
            text_append(&lines, "---| \"%s\"\n", row->key);
        else
            text_append(&lines, "---@field %s %s %s%s\n", row->key, type, row->doc,
                        says_writable ? " Writable." : "");
        free(type);
    }
    return lines;
}

/* The annotations that follow the line `heading` are to be those of the fields. */
static void assert_current(const char *path, const char *heading, const EntityKind *kind,
                           FieldUse use) {
    char *text, *lines = annotations(kind, use);
    size_t size;
    assert_true(file_read(path, SIZE_MAX, &text, &size));
    const char *start = strstr(text, heading);
    assert_non_null(start);
    const char *end = start += strlen(heading);
    while (text_starts_with(end, "---"))
        end = strchr(end, '\n') + 1;
    char *wanted = text_format("%.*s%s%s", (int)(start - text), text, lines, end);
    bool is_current = strcmp(text, wanted) == 0 ||
                      (getenv("RIPOSTE_UPDATE") && file_write(path, wanted, strlen(wanted)));
    free(text);
    free(lines);
    free(wanted);
    if (!is_current)
        fail_msg("%s is stale. From the repository's root, run:\n  make references", path);
}

static void the_annotations_are_current(void **state) {
    (void)state;
    assert_current("api/actor.lua", "---@alias Property\n", &actor_kind, FOR_OVERRIDING);
    assert_current("api/actor.lua", "---@class Actor\n", &actor_kind, FOR_SCRIPTS);
    assert_current("api/objects.lua", "---@class Object\n", &object_entity_kind, FOR_SCRIPTS);
    assert_current("api/effects.lua", "---@class ActorCopy\n", &actor_kind, FOR_HUD);
    assert_current("api/effects.lua", "---@class ObjectCopy\n", &object_entity_kind, FOR_HUD);
}

static void no_key_has_two_meanings_for_one_use(void **state) {
    (void)state;
    EntityField fields[MOST_ENTITY_FIELDS];
    for (unsigned use = FOR_SCRIPTS; use <= FOR_OUTCOME; use <<= 1)
        for (int i = 0, count = fields_list(&actor_kind, use, fields); i < count; i++)
            assert_ptr_equal(fields_find(&actor_kind, fields[i].row->key, use).row, fields[i].row);
}

static Value another_value(const PartField *row, Value value, Names *names) {
    switch (row->holds) {
    case HOLDS_FLAG: return value_flag(!value.flag);
    case HOLDS_NUMBER:
    case HOLDS_ANGLE: return value_number(value.number + 0.25);
    case HOLDS_VECTOR:
    case HOLDS_PLACE: return value_vector(vec3_add(value.vector, (Vec3){1, 0, 0}));
    case HOLDS_COLOR: return value_integer(value.integer + 1);
    case HOLDS_CHOICE: return value_text(row->choices[2]);
    default: return value_text(names_intern(names, "another"));
    }
}

static char *inspected(Game *game, const char *key) {
    LiveFields shown = inspect_entity(game, game->world->players[0].actor);
    char *value = NULL;
    for (int i = 0; i < shown.count && !value; i++)
        if (strcmp(shown.items[i].name, key) == 0 &&
            (strcmp(shown.items[i].group, "actor") == 0 ||
             strcmp(shown.items[i].group, "properties") == 0))
            value = text_copy(shown.items[i].value);
    live_fields_free(&shown);
    assert_non_null(value);
    return value;
}

static void whatever_is_written_shows_in_the_hash_and_the_inspector(void **state) {
    (void)state;
    Names *names = names_create();
    Generation *files = rig_files(rig_fixture_sources(), names);
    Game *game = rig_start(files, (GameSetup){0}, 1);
    World *world = game->world;
    Entity *hero = &actor_find(world, world->players[0].actor)->entity;
    EntityField fields[MOST_ENTITY_FIELDS];
    int count = fields_list(&actor_kind, FOR_WRITING, fields), tried = 0;
    for (int i = 0; i < count; i++) {
        const PartField *row = fields[i].row;
        if (!row->is_stored)
            continue;
        Hash hash = world_hash(world);
        char *before = inspected(game, row->key);
        field_store((FieldWrite){world, hero, fields[i],
                                 another_value(row, field_underneath(hero, fields[i]), names)});
        char *after = inspected(game, row->key);
        if (world_hash(world) == hash || strcmp(before, after) == 0)
            fail_msg("a change of %s goes unseen", row->key);
        free(before);
        free(after);
        tried++;
    }
    assert_true(tried > MOVEMENT_COUNT);
    game_destroy(game);
    generation_release(files);
    names_destroy(names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_annotations_are_current),
        cmocka_unit_test(no_key_has_two_meanings_for_one_use),
        cmocka_unit_test(whatever_is_written_shows_in_the_hash_and_the_inspector)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
