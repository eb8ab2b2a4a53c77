/* A small game in memory, for tests of loading. In every text here ' stands for ". */
#pragma once
#include "content/kinds/content.h"
#include <cjson/cJSON.h>
#include <setjmp.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

typedef struct {
    Sources sources;
    Names *names;
    Content *content;
    char *report; /* the problems of the last load */
} ContentFixture;

static inline char *swap_quotes(char *text, char from, char to) {
    for (char *c = text; (c = strchr(c, from)); c++)
        *c = to;
    return text;
}

static inline void fixture_put(ContentFixture *fixture, const char *name, const char *text) {
    char *path = text_format("content/%s", name), *json = swap_quotes(text_copy(text), '\'', '"');
    Problems problems = {0};
    assert_true(sources_put(&fixture->sources, path, json, strlen(json), &problems));
    free(json);
    free(path);
}

/* The problems, a line each, with " turned into '. Empties the list. */
static inline const char *fixture_report(ContentFixture *fixture, Problems *problems) {
    free(fixture->report);
    fixture->report = swap_quotes(problems_text(problems), '"', '\'');
    problems_clear(problems);
    return fixture->report;
}

/* Returns the problems, or else the warnings. */
static inline const char *fixture_load(ContentFixture *fixture) {
    Problems problems = {0};
    content_destroy(fixture->content);
    fixture->content = content_load(&fixture->sources, fixture->names, &problems);
    assert_int_equal(fixture->content == NULL, problems.count > 0);
    return fixture_report(fixture, fixture->content ? &fixture->content->warnings : &problems);
}

/* A file as scripts see it, or the value at `key` in it, on one line. */
static inline const char *fixture_json(ContentFixture *fixture, const char *name, const char *key) {
    const cJSON *json = content_find(fixture->content->files, name)->json;
    free(fixture->report);
    fixture->report = swap_quotes(
        cJSON_PrintUnformatted(key ? cJSON_GetObjectItemCaseSensitive(json, key) : json), '"',
        '\'');
    return fixture->report;
}

static inline int fixture_set_up(void **state) {
    ContentFixture *fixture = *state = memory_alloc(sizeof *fixture);
    fixture->names = names_create();
    fixture_put(fixture, "game.json", "{'start_level': 'arena', 'player': 'hero'}");
    fixture_put(fixture, "input.json", "{'actions': {'reload': ['R'], 'attack': []}}");
    fixture_put(fixture, "levels/arena.json", "{}");
    fixture_put(fixture, "characters/hero.json", "{}");
    return 0;
}

static inline int fixture_tear_down(void **state) {
    ContentFixture *fixture = *state;
    content_destroy(fixture->content);
    sources_free(&fixture->sources);
    names_destroy(fixture->names);
    free(fixture->report);
    free(fixture);
    return 0;
}

/* Adds the skeleton "body", with the sockets hand_r and back and the clip "idle", and the gun
   "rifle" with its montages. */
static inline void fixture_add_armoury(ContentFixture *fixture) {
    fixture_put(fixture, "skeletons/body.json",
                "{'bones': [{'name': 'root'}], 'sockets': [{'name': 'hand_r', 'bone': 'root'},"
                "{'name': 'back', 'bone': 'root'}]}");
    fixture_put(fixture, "clips/idle.json",
                "{'skeleton': 'body', 'frames': 10, 'keys': [{'frame': 0}]}");
    fixture_put(fixture, "montages/draw.json", "{'sections': [{'frames': 10}]}");
    fixture_put(fixture, "montages/shoot.json", "{'extends': 'draw'}");
    fixture_put(fixture, "montages/load.json",
                "{'sections': [{'frames': 10, 'notifies': [{'name': 'reload'}]}]}");
    fixture_put(fixture, "weapon_montages.json",
                "{'weapon.gun': {'first_person': {'reload': 'draw', 'fire': 'shoot'},"
                "'third_person': {'equip': 'draw', 'reload': 'load', 'fire': 'shoot'}}}");
    fixture_put(fixture, "weapons/rifle.json", "{'tag': 'weapon.gun.rifle', 'fire': {}}");
}

/* For the body of a test, whose argument is `state`. */
#define FIXTURE ((ContentFixture *)*state)
#define CONTENT (FIXTURE->content)
#define PUT(name, text) fixture_put(FIXTURE, name, text)
#define FIND(table, name) content_find(CONTENT->table, name)
#define NAME(text) names_intern(FIXTURE->names, text)
#define SHOWS(name, key, text) assert_string_equal(fixture_json(FIXTURE, name, key), text)
#define WARNS(text) (assert_string_equal(fixture_load(FIXTURE), text), assert_non_null(CONTENT))
#define LOADS() WARNS("")
#define FAILS(text) (assert_string_equal(fixture_load(FIXTURE), text), assert_null(CONTENT))
#define CONTENT_TEST(test) cmocka_unit_test_setup_teardown(test, fixture_set_up, fixture_tear_down)
