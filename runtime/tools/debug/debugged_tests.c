/* How far a test's runner has got is in no snapshot, so to go back is to begin the test again. */
#include "tools/debug/debugged_tests.h"
#include "platform/clock.h"
#include "tools/runner/report.h"
#include "tools/runner/suite.h"
#include "tools/session/game_folder.h"
#include <stdlib.h>

#define SECONDS_BETWEEN_POLLS 0.005

typedef struct {
    Debugger *debugger;
    GameFolder folder;
    Generation *files; /* the newest that were accepted */
    Save save;
    ScenarioSetup setup;
    int seed;

    /* Of the test under way. */
    const char *path;
    const SuiteEntry *entry;
    ScenarioFile *file;
    int index;
    bool starts_next, is_again, is_sound;
    ScriptError error; /* unless it `is_sound` */
} DebuggedTests;

static void log_line(void *context, const char *line) {
    if (debugger_take_log(((DebuggedTests *)context)->debugger, line))
        puts(line);
}

static Game *game_of(void *context) {
    const DebuggedTests *tests = context;
    return tests->file ? scenario_game(tests->file) : NULL;
}

static int64_t first_step(void *context) {
    (void)context;
    return 0;
}

static void go_before(void *context, int64_t step) {
    (void)step;
    ((DebuggedTests *)context)->starts_next = true;
}

static bool runs(void *context) {
    const DebuggedTests *tests = context;
    return tests->starts_next || (tests->is_sound && !scenario_has_ended(tests->file));
}

static void begin_body(void *context) {
    DebuggedTests *tests = context;
    bool is_again = tests->is_again;
    tests->is_again = true;
    debugger_begin_test(tests->debugger, is_again);
}

static bool play_next(void *context) {
    DebuggedTests *tests = context;
    bool starts = tests->starts_next;
    if (!runs(tests))
        return false;
    tests->starts_next = false;
    tests->is_sound = starts ? scenario_begin(tests->file, tests->index, &tests->error)
                             : scenario_tick(tests->file, &tests->error);
    return runs(tests);
}

/* At a test's end, the next one comes. */
static bool will_run(void *context) {
    (void)context;
    return true;
}

/* By its name, of which it is the `turn`th; -1 if it has gone. */
static int find_test(const ScenarioFile *file, const SuiteEntry *entry) {
    for (int i = 0, turn = 0; i < scenario_count(file); i++)
        if (strcmp(scenario_name(file, i), entry->name) == 0 && ++turn >= entry->turn)
            return i;
    return -1;
}

static void close_file(DebuggedTests *tests) {
    debugger_join(tests->debugger, NULL);
    if (tests->file)
        scenario_close(tests->file);
    tests->file = NULL;
}

/* Makes the test ready to begin under these files. False, with problems added and nothing changed,
   if they do not have it. */
static bool open_test(DebuggedTests *tests, Generation *files, Problems *problems) {
    ScenarioFile *file = sources_find(&files->sources, tests->path)
                             ? scenario_open(files, tests->path, tests->setup, problems)
                             : NULL;
    int index = file ? find_test(file, tests->entry) : -1;
    if (index < 0 && problems->count == 0)
        problems_add(problems, "%s: has no test \"%s\" now", tests->path, tests->entry->name);
    if (index < 0 && file)
        scenario_close(file);
    if (index < 0)
        return false;
    close_file(tests);
    scenario_set_seed(file, tests->seed);
    tests->file = file;
    tests->index = index;
    tests->starts_next = true;
    tests->is_again = false;
    return true;
}

static bool notice_save(void *context) {
    DebuggedTests *tests = context;
    if (!game_folder_poll(&tests->folder, tests->files, &tests->save))
        return false;
    if (!tests->save.is_unchanged)
        return true;
    save_free(&tests->save);
    return false;
}

static bool apply_save(void *context, int64_t step) {
    (void)step;
    DebuggedTests *tests = context;
    Generation *files = save_load(&tests->save, tests->folder.names, tests->files);
    bool is_applied = files && open_test(tests, files, &tests->save.problems);
    generation_release(is_applied ? tests->files : files);
    tests->files = is_applied ? files : tests->files;
    problems_print(&tests->save.problems, stderr);
    save_free(&tests->save);
    return is_applied;
}

/* NULL if it passes; otherwise why not, for the caller to free. */
static char *run_test(DebuggedTests *tests) {
    Problems problems = {0};
    if (!open_test(tests, tests->files, &problems)) {
        char *failure = problems_text(&problems);
        problems_clear(&problems);
        return failure;
    }
    for (double polled = clock_seconds(); runs(tests) && !debugger_ends_game(tests->debugger);) {
        play_next(tests);
        if (debugger_holds_play(tests->debugger) ||
            clock_seconds() > polled + SECONDS_BETWEEN_POLLS) {
            debugger_attend(tests->debugger);
            polled = clock_seconds();
        }
    }
    char *failure = runs(tests)       ? text_copy("it was not run to its end")
                    : tests->is_sound ? scenario_failure(tests->file)
                                      : script_error_text(&tests->error);
    close_file(tests);
    return failure;
}

static void list_file(DebuggedTests *tests, Suite *suite, SuiteFile *file) {
    Problems problems = {0};
    ScenarioFile *opened = scenario_open(tests->files, file->path,
                                         (ScenarioSetup){.folder = tests->setup.folder}, &problems);
    for (int i = 0; opened && i < scenario_count(opened); i++)
        list_push(&file->tests,
                  (SuiteEntry){.name = text_copy(scenario_name(opened, i)), .index = i});
    suite_finish_entry(suite, &file->loading, opened ? NULL : problems_text(&problems));
    problems_print(&problems, stderr);
    problems_clear(&problems);
    if (opened)
        scenario_close(opened);
}

static bool run_suite(DebuggedTests *tests, const char *filter) {
    Generation *listed = generation_retain(tests->files);
    Suite suite = suite_plan((SuiteSetup){tests->setup, filter, .shard_count = 1}, &listed->sources,
                             &(Problems){0});
    for (int i = 0; i < suite.files.count; i++)
        list_file(tests, &suite, &suite.files.items[i]);
    suite_require_a_test(&suite);
    problems_print(&suite.problems, stderr);
    int passed = 0, failed = suite.failed;
    for (int i = 0; i < suite.files.count; i++) {
        const SuiteFile *file = &suite.files.items[i];
        for (int j = 0; j < file->tests.count && !debugger_ends_game(tests->debugger); j++) {
            tests->path = file->path;
            tests->entry = &file->tests.items[j];
            char *failure = run_test(tests);
            printf("%s %s: %s\n", failure ? "FAIL" : "PASS", file->path, tests->entry->name);
            if (failure)
                report_print_indented(failure);
            ++*(failure ? &failed : &passed);
            free(failure);
        }
    }
    printf("%d passed, %d failed\n", passed, failed);
    suite_free(&suite);
    generation_release(listed);
    return passed > 0 && failed == 0;
}

bool debugged_tests_run(Debugger *debugger, const char *folder, const char *filter, int seed) {
    DebuggedTests tests = {debugger, game_folder_open(folder, true), .seed = seed};
    tests.setup =
        (ScenarioSetup){folder, .log = log_line, .log_context = &tests, .on_begin = begin_body};
    debugger_set_subject(debugger,
                         (DebugSubject){&tests, true, game_of, first_step, go_before, play_next,
                                        .runs = will_run, .notice_save = notice_save,
                                        .apply_save = apply_save});
    Save save = game_folder_read(&tests.folder, NULL);
    tests.files = save_load(&save, tests.folder.names, NULL);
    problems_print(&save.problems, stderr);
    save_free(&save);
    bool have_passed = tests.files && run_suite(&tests, filter);
    generation_release(tests.files);
    game_folder_close(&tests.folder);
    return have_passed;
}
