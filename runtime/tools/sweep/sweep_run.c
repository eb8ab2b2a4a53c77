/* Three suites go through the workers in turn: one lists the tests that measure, one loads the game
   at each point, and one has the runs. */
#include "tools/runner/worker_pool.h"
#include "tools/sweep/shard.h"
#include <stdlib.h>

typedef struct {
    SweepSetup setup;
    Generation *generation;
    Grid grid;
    LIST(Sources) changes; /* for each point */
    Suite listed;          /* only the files with a test that measures */
    Problems problems;
} Sweeping;

static void run_suite(Sweeping *sweep, Suite *suite) {
    Report bar = report_begin_bar();
    worker_pool_run(suite, sweep->generation, &bar);
    for (int i = 0; i < suite->problems.count; i++)
        problems_add(&sweep->problems, "%s", suite->problems.items[i]);
}

static SuiteSetup listing(const Sweeping *sweep) {
    SuiteSetup setup = sweep->setup.suite;
    setup.only_lists = true;
    setup.shard = 0;
    setup.shard_count = 1;
    return setup;
}

static bool list_tests(Sweeping *sweep) {
    Suite *listed = &sweep->listed;
    *listed = suite_plan(listing(sweep), &sweep->generation->sources, &(Problems){0});
    run_suite(sweep, listed);
    for (int i = 0; i < listed->files.count; i++)
        if (listed->files.items[i].loading.failure)
            problems_add(&sweep->problems, "%s", listed->files.items[i].loading.failure);
    const char *filter = listed->setup.filter;
    if (!sweep->problems.count && !listed->chosen)
        problems_add(&sweep->problems, "tests: no test%s%s%s calls t:measure",
                     filter[0] ? " with \"" : "", filter,
                     filter[0] ? "\" in its name or path" : "");
    if ((double)listed->chosen * sweep->grid.point_count * listed->setup.seed_count > MOST_RUNS)
        problems_add(&sweep->problems,
                     "tests: %d tests at %d settings under %d seeds are more than the limit of %d "
                     "runs",
                     listed->chosen, sweep->grid.point_count, listed->setup.seed_count, MOST_RUNS);
    for (int i = listed->files.count - 1; i >= 0 && !sweep->problems.count; i--)
        if (!listed->files.items[i].tests.count)
            list_remove(&listed->files, i);
    return sweep->problems.count == 0;
}

/* A content file that the game does without comes before every test file, once a point adds it. */
static SuiteFile file_at(const Sweeping *sweep, const SuiteFile *file, int point) {
    const Sources *changes = &sweep->changes.items[point];
    int source = file->source;
    for (int i = 0; i < changes->count; i++)
        source += !sources_find(&sweep->generation->sources, changes->items[i]->path);
    return (SuiteFile){file->path, source, .changes = changes->count ? changes : NULL};
}

static bool every_point_loads(Sweeping *sweep) {
    for (int point = 0; point < sweep->grid.point_count; point++)
        list_push(&sweep->changes,
                  grid_files(&sweep->grid, point, &sweep->generation->sources, &sweep->problems));
    Suite loads = {.setup = listing(sweep)};
    for (int point = 0; point < sweep->grid.point_count && sweep->grid.axes.count; point++)
        list_push(&loads.files, file_at(sweep, sweep->listed.files.items, point));
    run_suite(sweep, &loads);
    for (int point = 0; point < loads.files.count && !sweep->problems.count; point++) {
        const char *failure = loads.files.items[point].loading.failure;
        char *options = grid_options(&sweep->grid, point);
        if (failure)
            problems_add(&sweep->problems, "%s: the game does not load so:\n%s", options + 1,
                         failure);
        free(options);
    }
    suite_free(&loads);
    return sweep->problems.count == 0;
}

/* The runs of the whole sweep are dealt to the shards in turn. */
static Suite plan_runs(const Sweeping *sweep) {
    Suite runs = {.setup = sweep->setup.suite};
    int step = runs.setup.shard_count, first = runs.setup.shard;
    for (int point = 0; point < sweep->grid.point_count; point++) {
        for (int i = 0; i < sweep->listed.files.count; i++) {
            const SuiteFile *whole = &sweep->listed.files.items[i];
            SuiteFile file = file_at(sweep, whole, point);
            file.loading.state = ENTRY_DONE;
            file.is_sorted = true;
            for (int j = 0; j < whole->tests.count; j++) {
                suite_add_runs(&runs, &file, &whole->tests.items[j], first, step);
                first = (first + step - runs.setup.seed_count % step) % step;
            }
            list_push(&runs.files, file);
        }
    }
    return runs;
}

static SweepResult run_and_report(Sweeping *sweep) {
    const SweepSetup *setup = &sweep->setup;
    sweep->grid = grid_read(setup->settings, setup->setting_count, sweep->generation->content,
                            &sweep->problems);
    if (sweep->problems.count)
        return SWEEP_WRONG_SETTING;
    if (!list_tests(sweep))
        return SWEEP_FAILED;
    if (!every_point_loads(sweep))
        return SWEEP_WRONG_SETTING;
    Suite runs = plan_runs(sweep);
    run_suite(sweep, &runs);
    char *json = sweep->problems.count ? NULL
                                       : shard_describe(setup, &sweep->generation->sources,
                                                        &sweep->grid, &sweep->listed, &runs);
    suite_free(&runs);
    SweepResult result = json ? shard_report(json, setup->outputs) : SWEEP_FAILED;
    free(json);
    return result;
}

SweepResult sweep_run(SweepSetup setup) {
    Names *names = names_create();
    setup.suite.scenario.measures = true;
    Sweeping sweep = {.setup = setup};
    sweep.generation = generation_read(setup.suite.scenario.folder, true, names, &sweep.problems);
    SweepResult result = sweep.generation ? run_and_report(&sweep) : SWEEP_FAILED;
    problems_print(&sweep.problems, stderr);
    problems_clear(&sweep.problems);
    suite_free(&sweep.listed);
    for (int i = 0; i < sweep.changes.count; i++)
        sources_free(&sweep.changes.items[i]);
    free(sweep.changes.items);
    grid_free(&sweep.grid);
    generation_release(sweep.generation);
    names_destroy(names);
    return result;
}
