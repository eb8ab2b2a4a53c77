#include "support/content_fixture.h"

static void comments_and_trailing_commas_are_allowed(void **state) {
    PUT("own.json", "// a\n{'url': 'a//b /* c */ ,]', /* 한글\n */ 'list': [1, -2.5e1, /* x */ ],\n"
                    "'quote': '\\'', '$schema': 'x', } // end");
    LOADS();
    SHOWS("own", NULL, "{'url':'a//b /* c */ ,]','list':[1,-25],'quote':'\\''}");
}

static void syntax_errors_give_their_line_in_plain_words(void **state) {
    static const char *const cases[][2] = {
        {"", "1: this file is empty; it needs at least {}"},
        {"{'a': 1 // one\n\n'b': 2}", "1: a comma is missing after this value"},
        {"/*\n\n*/ {'a' 1}", "3: expected ':' after the key, but found '1'"},
        {"{\nspeed: 1}", "2: expected a key in double quotes, but found 'speed'"},
        {"{\n'a': [1,\n2}", "3: found '}' before the '[' on line 2 is closed with ']'"},
        {"{'a': [1,\n'b': 2}", "2: found ':' before the '[' on line 1 is closed with ']'"},
        {"{\n'a': 1\n\n", "2: the file ends before the '{' on line 1 is closed with '}'"},
        {"{'a':", "1: expected a value, but the file ends"},
        {"{}\n}", "2: expected nothing more, since every bracket is closed, but found '}'"},
        {"[1,,2]", "1: expected a value, but found ','"},
        {"[,]", "1: expected a value, but found ','"},
        {"{'a': 'b\n}", "1: this text has no closing quote on its line"},
        {"\n['a\\b\\c']", "2: a backslash in text is written \\\\; paths use /"},
        {"['\\u0000']", "1: text cannot hold \\u0000"},
        {"\n['\\ud800']", "2: this \\u escape is half of a character"},
        {"[“a”]", "1: text goes in straight double quotes: 'like this'"},
        {"[.5]", "1: .5 is not a number that JSON allows, such as 12, -0.5 or 1e3"},
        {"[007]", "1: 007 is not a number that JSON allows, such as 12, -0.5 or 1e3"},
        {"[1.5f]", "1: 1.5f is not a number that JSON allows, such as 12, -0.5 or 1e3"},
        {"[True]", "1: True is not a value; text goes in double quotes, and the only bare words "
                   "are true, false and null"},
        {"[1 -- one\n]", "1: expected ',' or ']'; a comment starts with //"},
        {"[\u00a01]", "1: this line has a space that is not the ordinary one; retype it"},
        {"\n[1] /* x", "2: this comment is never closed with */"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        PUT("own.json", cases[i][0]);
        char *expected = text_format("content/own.json:%s", cases[i][1]);
        FAILS(expected);
        free(expected);
    }
}

static void nesting_has_a_limit(void **state) {
    char text[203] = {0};
    memset(memset(text, ']', 200), '[', 100);
    PUT("own.json", text);
    LOADS();
    memset(memset(text, ']', 202), '[', 101);
    PUT("own.json", text);
    FAILS("content/own.json:1: brackets are nested deeper than the limit of 100");
}

static void what_cjson_lets_through_is_refused(void **state) {
    PUT("characters/hero.json",
        "{'health': 1e999, 'Team': 'a', 'data': {'x': [{'k': 1, 'k': 2}]}}");
    FAILS("content/characters/hero.json: health: this number is too large\n"
          "content/characters/hero.json: data.x[0].k: duplicate key 'k'; keep one of them\n"
          "content/characters/hero.json: Team: unknown key 'Team'; did you mean 'team'?");
}

static void extends_merges_objects_and_replaces_the_rest(void **state) {
    PUT("own/a.json", "{'n': 1, 'list': [1, 2], 'deep': {'x': 1, 'y': {'z': 1}}, 'gone': {}}");
    PUT("own/c.json", "{'extends': 'a', 'list': [3], 'deep': {'y': {'w': 2}}, 'gone': false}");
    PUT("own/b.json", "{'extends': 'c', 'n': {'m': 2}, 'new': 3}");
    LOADS();
    SHOWS("own/b", NULL,
          "{'n':{'m':2},'list':[3],'deep':{'x':1,'y':{'z':1,'w':2}},'gone':false,'new':3}");
    SHOWS("own/a", NULL, "{'n':1,'list':[1,2],'deep':{'x':1,'y':{'z':1}},'gone':{}}");
}

static void a_value_is_blamed_on_the_file_that_holds_it_once(void **state) {
    PUT("characters/base.json", "{'movement': {'gravity': 'x'}, 'weapons': ['axe'], 'helth': 1}");
    PUT("characters/a.json", "{'extends': 'hero', 'movement': {'max_slope': 90}}");
    PUT("characters/hero.json", "{'extends': 'base', 'movement': {'braking': 1}}");
    FAILS("content/characters/base.json: helth: unknown key 'helth'; did you mean 'health'?\n"
          "content/characters/base.json: weapons[0]: no weapon 'axe' in content/weapons\n"
          "content/characters/base.json: movement.gravity: expected a number, but found the text "
          "'x'\n"
          "content/characters/a.json: movement.max_slope: 90 is out of range; it must be from 0 to "
          "89");
}

static void a_wrong_extends_is_one_problem(void **state) {
    PUT("montages/a.json", "{'extends': 'b'}");
    PUT("montages/b.json", "{'extends': 'c'}");
    PUT("montages/c.json", "{'extends': 'b'}");
    FAILS("content/montages/c.json: extends: these files extend each other in a cycle: "
          "montages/b -> montages/c -> montages/b");
    PUT("montages/c.json", "{'extends': 'c'}");
    FAILS("content/montages/c.json: extends: these files extend each other in a cycle: "
          "montages/c -> montages/c");
    PUT("montages/c.json", "{'extends': 'hero'}");
    FAILS("content/montages/c.json: extends: no file 'hero' in content/montages/");
    PUT("montages/slash.json", "{'sections': [{'frames': 1}]}");
    PUT("montages/c.json", "{'extends': 'slash.json'}");
    FAILS("content/montages/c.json: extends: no file 'slash.json' in content/montages/; did you "
          "mean 'slash'?");
    PUT("montages/c.json", "{'extend': 'slash'}");
    FAILS("content/montages/c.json: extend: unknown key 'extend'; did you mean 'extends'?");
    PUT("montages/c.json", "{");
    FAILS("content/montages/c.json:1: the file ends before the '{' on line 1 is closed with '}'");
}

static void put_chain(void **state, int length, int step) {
    for (int i = 0; i <= length; i++) {
        char name[32], text[32];
        snprintf(name, sizeof name, "own/%d.json", 500 + i * step);
        snprintf(text, sizeof text, "{'extends': '%d'}", 500 + (i - 1) * step);
        PUT(name, i ? text : "{'n': 1}");
    }
}

static void a_chain_has_the_same_limit_in_either_order(void **state) {
    for (int step = -1; step <= 1; step += 2) {
        put_chain(state, 32, step);
        LOADS();
        SHOWS(step < 0 ? "own/468" : "own/532", NULL, "{'n':1}");
        put_chain(state, 33, step);
        assert_non_null(strstr(fixture_load(FIXTURE), "longer than the limit of 32"));
        PUT("own/467.json", "{}");
    }
}

static void a_stem_is_the_name_in_any_subfolder(void **state) {
    PUT("characters/적/고블린.json", "{'extends': 'hero', 'health': 7}");
    PUT("sounds/guns/bang.wav", "RIFF");
    PUT("sounds/air.OGG", "OggS");
    LOADS();
    assert_true(FIND(characters, "고블린")->health == 7);
    SHOWS("characters/고블린", "health", "7");
    assert_string_equal(FIND(sounds, "bang")->source->bytes, "RIFF");
    assert_string_equal(CONTENT->sounds.items[0].name, "air");
    PUT("characters/old/hero.json", "{}");
    PUT("sounds/bang.ogg", "");
    FAILS("content/characters/old/hero.json: the name 'hero' is taken by "
          "content/characters/hero.json; rename one of them\n"
          "content/sounds/guns/bang.wav: the name 'bang' is taken by content/sounds/bang.ogg; "
          "rename one of them");
}

static void a_newer_format_is_the_only_problem_told(void **state) {
    PUT("game.json", "{'format': 2, 'novelty': 1}");
    PUT("own.json", "%");
    FAILS("content/game.json: format: this game is in format 2, but this Riposte reads up to "
          "format 1; it needs a newer Riposte");
}

static void a_game_needs_its_settings(void **state) {
    PUT("game.json", "{'strat_level': 'arena'}");
    FAILS("content/game.json: strat_level: unknown key 'strat_level'; did you mean 'start_level'?\n"
          "content/game.json: the key 'player' is missing");
    sources_free(&FIXTURE->sources);
    FAILS("content/game.json: this file is missing; every game has one");
}

static void a_broken_file_raises_nothing_in_those_that_name_it(void **state) {
    fixture_add_armoury(FIXTURE);
    PUT("levels/arena.json", "{'solids': [{'surface': 'ice'}], 'actors': [{'character': 'hero'}]}");
    PUT("surfaces.json", "{'ice': {}}");
    PUT("characters/hero.json", "{'weapons': ['rifle'], 'model': {'skeleton': 'body'}}");
    PUT("montages/kick.json", "{'sections': [{'frames': 5, 'clip': 'idle', 'windows': "
                              "[{'name': 'hit', 'sweep': {'socket': 'back'}}]}]}");
    LOADS();
    Sources good = sources_copy(&FIXTURE->sources);
    for (int i = 0; i < good.count; i++) {
        const char *name = good.items[i]->path + strlen("content/");
        PUT(name, "?");
        char *expected = text_format("content/%s:1: expected a value, but found '?'", name);
        FAILS(expected);
        free(expected);
        PUT(name, good.items[i]->bytes);
    }
    sources_free(&good);
}

static void a_flood_of_problems_is_cut_short(void **state) {
    char *text = text_copy("{'solids': [");
    for (int i = 0; i < 1000; i++)
        text_append(&text, "{'surface': 'x'},");
    text_append(&text, "]}");
    PUT("levels/arena.json", text);
    free(text);
    assert_true(text_ends_with(fixture_load(FIXTURE),
                               "solids[199].surface: no surface 'x' in content/surfaces.json\n"
                               "there are more problems; mend these first"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(comments_and_trailing_commas_are_allowed),
        CONTENT_TEST(syntax_errors_give_their_line_in_plain_words),
        CONTENT_TEST(nesting_has_a_limit),
        CONTENT_TEST(what_cjson_lets_through_is_refused),
        CONTENT_TEST(extends_merges_objects_and_replaces_the_rest),
        CONTENT_TEST(a_value_is_blamed_on_the_file_that_holds_it_once),
        CONTENT_TEST(a_wrong_extends_is_one_problem),
        CONTENT_TEST(a_chain_has_the_same_limit_in_either_order),
        CONTENT_TEST(a_stem_is_the_name_in_any_subfolder),
        CONTENT_TEST(a_newer_format_is_the_only_problem_told),
        CONTENT_TEST(a_game_needs_its_settings),
        CONTENT_TEST(a_broken_file_raises_nothing_in_those_that_name_it),
        CONTENT_TEST(a_flood_of_problems_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
