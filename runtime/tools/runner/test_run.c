#include "tools/runner/test_run.h"
#include "platform/files/files.h"
#include "platform/files/source_folder.h"
#include "platform/streams.h"
#include "tools/check/checks.h"
#include "tools/runner/junit.h"
#include "tools/runner/worker_pool.h"
#include <errno.h>
#include <stdlib.h>

/* A report is gathered in memory, so that its file is replaced whole or not at all. */
static void draft_save(MemoryStream *draft, const char *path, Problems *problems) {
    memory_stream_close(draft);
    if (!file_write(path, draft->bytes, draft->size))
        problems_add(problems, "%s: cannot be written: %s", path, strerror(errno));
    free(draft->bytes);
}

/* A test file that cannot be read goes to `unreadable`, and does not keep the others from running.
 */
static Generation *read_game(const char *folder, Names *names, Problems *unreadable,
                             Problems *problems) {
    Sources sources = {0};
    Problems all = {0};
    sources_read(&sources, folder, true, &all);
    for (int i = 0; i < all.count; i++)
        problems_add(text_starts_with(all.items[i], "tests/") ? unreadable : problems, "%s",
                     all.items[i]);
    Generation *generation = problems->count ? NULL : generation_create(&sources, names, problems);
    problems_clear(&all);
    sources_free(&sources);
    return generation;
}

static void save_coverage(Suite *suite, const char *path) {
    const ScenarioSetup *setup = &suite->setup.scenario;
    char *folder = file_real_path(setup->folder);
    MemoryStream draft;
    CoverageTotal total = coverage_write(setup->coverage, folder ? folder : setup->folder,
                                         memory_stream_open(&draft));
    draft_save(&draft, path, &suite->problems);
    printf("%d of %d lines of scripts ran\n", total.lines_run, total.lines);
    free(folder);
}

/* A misspelt hook fails a test with no error of its own. */
static void advise(const Generation *generation) {
    Problems advice = checks_advise(&generation->sources, generation->content);
    fflush(stdout);
    problems_print(&advice, stderr);
    problems_clear(&advice);
}

bool test_run(TestRunSetup setup) {
    Names *names = names_create();
    Problems unreadable = {0};
    Suite suite = {.setup = setup.suite};
    Report report = report_begin(setup.command);
    Generation *generation =
        read_game(setup.suite.scenario.folder, names, &unreadable, &suite.problems);
    if (generation) {
        problems_print(&generation->content->warnings, stderr);
        if (setup.coverage_path)
            setup.suite.scenario.coverage = coverage_create(&generation->sources);
        suite = suite_plan(setup.suite, &generation->sources, &unreadable);
        worker_pool_run(&suite, generation, &report);
        suite_require_a_test(&suite);
        if (suite.failed && !suite.stopped)
            advise(generation);
        if (setup.coverage_path && !suite.stopped)
            save_coverage(&suite, setup.coverage_path);
    }
    if (setup.junit_path) {
        MemoryStream draft;
        junit_write(&suite, memory_stream_open(&draft));
        draft_save(&draft, setup.junit_path, &suite.problems);
    }
    report_end(&report, &suite);
    bool succeeded = suite.problems.count == 0 && suite.failed == 0;
    suite_free(&suite);
    coverage_destroy(setup.suite.scenario.coverage);
    problems_clear(&unreadable);
    generation_release(generation);
    names_destroy(names);
    return succeeded;
}
