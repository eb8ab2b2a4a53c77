/* A test's body is in the snapshots, but what it reads of events and effects is not, nor is how far
   its runner has got. So after any jump in time the test is played again from its start, with the
   console lines of the log; tests are short. */
#include "tools/live/test_show.h"
#include "tools/runner/report.h"
#include "tools/test/photographer.h"
#include <stdlib.h>

typedef struct {
    const SuiteFile *file;
    SuiteEntry *entry; /* ENTRY_DONE once it has been shown */
} ShownTest;

struct TestShow {
    Names *names;
    Generation *listed; /* the files from which `suite` was planned */
    Suite suite;
    LIST(ShownTest) tests;
    int current;
    char *title;
    SessionDriver driver;
    ScenarioSetup setup;

    ScenarioFile *file; /* or NULL */
    int index;          /* of the test, in `file` */
    Session *session;   /* NULL until the test has been run out */
    /* How the runner left the game. */
    int64_t tick;
    int jump_count;
    const Generation *generation;

    KeptProblem failure;
    int64_t difference_tick;
    Path path, ghost;
    bool first_person; /* as the test last chose, which the person may overrule */
};

static void list_file(TestShow *show, SuiteFile *file) {
    Problems problems = {0};
    ScenarioFile *opened = scenario_open(show->listed, file->path, show->setup, &problems);
    for (int i = 0; opened && i < scenario_count(opened); i++)
        list_push(&file->tests,
                  (SuiteEntry){.name = text_copy(scenario_name(opened, i)), .index = i});
    suite_finish_entry(&show->suite, &file->loading, opened ? NULL : problems_text(&problems));
    for (int i = 0; i < problems.count; i++)
        problems_add(&show->suite.problems, "%s", problems.items[i]);
    problems_clear(&problems);
    if (opened)
        scenario_close(opened);
    for (int i = 0; i < file->tests.count; i++)
        list_push(&show->tests, (ShownTest){file, &file->tests.items[i]});
}

static void destroy(TestShow *show) {
    suite_free(&show->suite);
    generation_release(show->listed);
    names_destroy(show->names);
    kept_problem_clear(&show->failure);
    free(show->tests.items);
    free(show->title);
    free(show->path.items);
    free(show->ghost.items);
    free(show);
}

TestShow *test_show_create(SuiteSetup setup) {
    TestShow *show = memory_alloc(sizeof *show);
    show->names = names_create();
    show->setup = (ScenarioSetup){.folder = setup.scenario.folder};
    show->listed = generation_read(setup.scenario.folder, true, show->names, &show->suite.problems);
    if (show->listed) {
        show->suite = suite_plan(setup, &show->listed->sources, &(Problems){0});
        for (int i = 0; i < show->suite.files.count; i++)
            list_file(show, &show->suite.files.items[i]);
        suite_require_a_test(&show->suite);
    }
    problems_print(&show->suite.problems, stderr);
    if (show->tests.count > 0) {
        test_show_move(show, 0);
        return show;
    }
    destroy(show);
    return NULL;
}

bool test_show_finish(TestShow *show) {
    int passed = 0, failed = show->suite.failed;
    for (int i = 0; i < show->tests.count; i++) {
        const SuiteEntry *entry = show->tests.items[i].entry;
        passed += entry->state == ENTRY_DONE && !entry->failure;
        failed += entry->failure != NULL;
    }
    int left = show->tests.count + show->suite.failed - passed - failed;
    if (left)
        fprintf(stderr, "warning: %d did not run to the end\n", left);
    printf("%d passed, %d failed\n", passed, failed);
    destroy(show);
    return failed == 0;
}

bool test_show_move(TestShow *show, int direction) {
    if (show->current + direction < 0 || show->current + direction >= show->tests.count)
        return false;
    show->current += direction;
    show->path.count = show->ghost.count = 0;
    ShownTest test = show->tests.items[show->current];
    free(show->title);
    show->title = text_format("%s: %s   (%d of %d)", test.file->path, test.entry->name,
                              show->current + 1, show->tests.count);
    return true;
}

/* Takes over `failure`. */
static void give_verdict(TestShow *show, char *failure, const Sources *sources, bool counts) {
    ShownTest test = show->tests.items[show->current];
    kept_problem_set(&show->failure, failure, sources, "The test fails here");
    if (!counts)
        return;
    free(test.entry->failure);
    test.entry->failure = failure ? text_copy(failure) : NULL;
    test.entry->state = ENTRY_DONE;
    printf("%s %s: %s\n", failure ? "FAIL" : "PASS", test.file->path, test.entry->name);
    if (failure)
        report_print_indented(failure);
}

/* By its name; or, if a save has changed that, by its place. */
static int find_test(const ScenarioFile *file, const SuiteEntry *entry) {
    int count = scenario_count(file);
    if (entry->index < count && strcmp(scenario_name(file, entry->index), entry->name) == 0)
        return entry->index;
    for (int i = 0; i < count; i++)
        if (strcmp(scenario_name(file, i), entry->name) == 0)
            return i;
    return entry->index < count ? entry->index : -1;
}

static void close_file(void *context, Game *game) {
    (void)game;
    TestShow *show = context;
    if (show->file)
        scenario_close(show->file);
    show->file = NULL;
    show->session = NULL;
}

static void note_progress(TestShow *show) {
    const Game *game = scenario_game(show->file);
    show->tick = game->world->tick;
    show->generation = game->generation;
    show->jump_count = show->session ? timeline_jump_count(show->session->timeline) : 0;
}

static Game *open_file(void *context, Generation *generation, Problems *problems) {
    TestShow *show = context;
    ShownTest test = show->tests.items[show->current];
    ScriptError error;
    if (sources_find(&generation->sources, test.file->path))
        show->file = scenario_open(generation, test.file->path, show->setup, problems);
    if (show->file)
        scenario_set_seed(show->file, test.entry->seed);
    show->index = show->file ? find_test(show->file, test.entry) : -1;
    if (show->index < 0 && problems->count == 0)
        problems_add(problems, "%s: has no test \"%s\" now", test.file->path, test.entry->name);
    else if (show->index >= 0 && !scenario_begin(show->file, show->index, &error))
        problems_add(problems, "%s", error.message);
    if (problems->count) {
        give_verdict(show, problems_text(problems), &generation->sources, true);
        close_file(show, NULL);
        return NULL;
    }
    note_progress(show);
    return scenario_game(show->file);
}

static bool play_again_to(TestShow *show, int64_t tick, ScriptError *error) {
    Game *game = scenario_game(show->file);
    const InputLog *log = timeline_log(show->session->timeline);
    bool was_quiet = game->quiet;
    game->quiet = true;
    bool is_sound = scenario_begin(show->file, show->index, error);
    LogCursor cursor = {0};
    for (LogEntry entry; is_sound && input_log_read(log, &cursor, &entry) && cursor.tick <= tick;) {
        if (entry.kind == ENTRY_INPUT)
            is_sound = scenario_tick(show->file, error);
        else if (entry.kind == ENTRY_CONSOLE)
            rerun_entry(game, log, &entry, error);
    }
    game->quiet = was_quiet;
    return is_sound;
}

static ScriptOutcome step(void *context, const TickInput *input, ScriptError *error) {
    (void)input;
    TestShow *show = context;
    const Game *game = scenario_game(show->file);
    bool has_jumped = game->world->tick != show->tick || game->generation != show->generation ||
                      timeline_jump_count(show->session->timeline) != show->jump_count;
    bool is_sound = (!has_jumped || play_again_to(show, game->world->tick, error)) &&
                    scenario_tick(show->file, error);
    show->tick = -1;
    if (is_sound)
        note_progress(show);
    return is_sound ? SCRIPT_OK : SCRIPT_FATAL;
}

const SessionDriver *test_show_driver(TestShow *show, void (*log)(void *context, const char *line),
                                      void *context) {
    show->setup.log = log;
    show->setup.log_context = context;
    show->driver = (SessionDriver){show, open_file, close_file, step};
    return &show->driver;
}

static void add_to_path(TestShow *show, const World *world) {
    const Actor *actor = actor_find(world, test_show_viewer(show).actor);
    list_push(&show->path, actor ? (PathPoint){actor->entity.position, actor->entity.yaw, true}
                                 : (PathPoint){0});
}

/* A verdict that a console line has had a hand in is shown, but not counted. */
void test_show_run_out(TestShow *show, Session *session, Marks *marks) {
    Game *game = session->game;
    bool is_fresh = !show->session;
    ScriptError error;
    show->session = session;
    if (is_fresh) {
        Path spare = show->ghost;
        show->ghost = show->path;
        show->path = (Path){spare.items, 0, spare.capacity};
        add_to_path(show, game->world);
    }
    bool is_sound = is_fresh || play_again_to(show, game->world->tick, &error);
    note_progress(show);
    game->quiet = true;
    while (is_sound && !scenario_has_ended(show->file)) {
        is_sound = timeline_step(session->timeline, &(TickInput){.present = 1}, &error);
        marks_note_damage(marks, game->world);
        if (is_fresh)
            add_to_path(show, game->world);
    }
    game->quiet = false;
    char *failure = is_sound ? scenario_failure(show->file) : script_error_text(&error);
    if (!is_fresh && show->difference_tick >= 0)
        marks_set(marks, MARK_ERROR, show->difference_tick, false);
    int64_t differs = show->difference_tick = scenario_difference_tick(show->file);
    marks_set(marks, MARK_ERROR, differs >= 0 ? differs : game->world->tick, failure != NULL);
    give_verdict(show, failure, &game->generation->sources, is_fresh);
}

const char *test_show_title(const TestShow *show) {
    return show->title;
}

ShownProblem test_show_failure(const TestShow *show) {
    return kept_problem_shown(&show->failure);
}

int64_t test_show_difference_tick(const TestShow *show) {
    return show->difference_tick;
}

Viewer test_show_viewer(const TestShow *show) {
    Viewer viewer = scenario_viewer(show->file);
    viewer.actor = photographer_subject(scenario_game(show->file)->world, &viewer);
    return viewer;
}

/* The calls stay with the presentation, for t:effects. */
void test_show_present(TestShow *show, View *view, bool debugs) {
    Game *game = scenario_game(show->file);
    Viewer viewer = test_show_viewer(show);
    if (viewer.first_person != show->first_person)
        view_set_first_person(view, viewer.first_person);
    show->first_person = viewer.first_person;
    if (debugs)
        debug_enable(&game->host.debug, "all");
    view_follow_tick(view, game->world, viewer.actor);
    const Presentation *presentation = game->presentation;
    int count = presentation_call_count(presentation), first = count;
    while (first > 0 && presentation_call(presentation, first - 1)->tick == game->world->tick)
        first--;
    for (int i = first; i < count; i++)
        view_start_effect(view, game->world, presentation_command(presentation, i));
}

const Path *test_show_ghost(const TestShow *show) {
    return show->ghost.count ? &show->ghost : NULL;
}
