/* Endless loops and recursion in each place from which the simulation calls a script, under a short
   time limit. Runs from the repository's root. */
#include "platform/files/files.h"
#include "platform/files/source_folder.h"
#include "script/bind/runaway.h"
#include "tools/test/scenario.h"
#include <setjmp.h>
#include <stdlib.h>

#include <cmocka.h>

#define PATH "tests/runaways_test.lua"
#define SECONDS 0.1

static void begin(void *context, Game *game, const char *name) {
    (void)context;
    script_set_time_limit(game->script, strstr(name, "endless") ? SECONDS : 2);
    script_track_hooks(game->script);
}

static void tick(void *context, Game *game, const Viewer *viewer) {
    (void)context;
    (void)game;
    (void)viewer;
}

static void each_is_stopped_and_named(void **state) {
    (void)state;
    Problems problems = {0};
    Sources sources = {0};
    char *text;
    size_t size;
    assert_true(sources_read(&sources, ".", false, &problems));
    assert_true(file_read("fixture/misuse/runaways.lua", 1 << 20, &text, &size));
    assert_true(sources_put(&sources, PATH, text, size, &problems));
    Names *names = names_create();
    Generation *generation = generation_create(&sources, names, &problems);
    Spectator spectator = {.begin = begin, .tick = tick};
    ScenarioFile *file =
        scenario_open(generation, PATH, (ScenarioSetup){.spectator = &spectator}, &problems);
    problems_print(&problems, stderr);
    assert_non_null(file);
    assert_true(scenario_count(file) > 0);
    for (int i = 0; i < scenario_count(file); i++) {
        char *failure = scenario_run(file, i);
        const char *name = scenario_name(file, i);
        if (!failure || !strstr(failure, strrchr(name, ':') + 2))
            fail_msg("%s\n%s", name, failure ? failure : "it passed");
        free(failure);
    }
    scenario_close(file);
    generation_release(generation);
    names_destroy(names);
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_is_stopped_and_named)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
