#include "tools/runner/suite.h"
#include "platform/clock.h"
#include <stdlib.h>

enum { SEEDS_NAMED = 10 };

static void entry_free(SuiteEntry *entry) {
    for (int i = 0; i < entry->output.count; i++)
        free(entry->output.items[i]);
    free(entry->output.items);
    if (!entry->runs_before)
        free(entry->name);
    measures_free(&entry->measures);
    free(entry->failure);
}

/* The test file that the filter names outright, or NULL. */
static const Source *named_file(Suite *suite, const Sources *sources) {
    const char *filter = suite->setup.filter;
    for (int i = 0; i < sources->count; i++) {
        const char *path = sources->items[i]->path;
        if (!scenario_is_file(path) || !text_starts_with(filter, path))
            continue;
        const char *rest = filter + strlen(path);
        bool names_a_test = text_starts_with(rest, ": ");
        suite->exact_name = names_a_test ? rest + strlen(": ") : NULL;
        if (names_a_test || !rest[0])
            return sources->items[i];
    }
    return NULL;
}

static void add_file(Suite *suite, const char *path, int source, const char *failure) {
    SuiteEntry loading = {failure ? ENTRY_DONE : ENTRY_WAITING,
                          .failure = failure ? text_copy(failure) : NULL};
    list_push(&suite->files, (SuiteFile){path, source, .loading = loading});
}

/* Whether any file under tests/ may be requiring the one at `path`. */
static bool is_mentioned(const Sources *sources, const char *path) {
    const char *name = text_after_last(path, "/");
    int length = (int)(strlen(name) - strlen(".lua"));
    bool found = false;
    for (const char *before = "./"; *before; before++) {
        for (const char *after = "\"'"; *after; after++) {
            char *ending = text_format("%c%.*s%c", *before, length, name, *after);
            for (int i = 0; i < sources->count; i++)
                found |= text_starts_with(sources->items[i]->path, "tests/") &&
                         strstr(sources->items[i]->bytes, ending);
            free(ending);
        }
    }
    return found;
}

static void warn_of_stray_tests(Suite *suite, const Sources *sources) {
    for (int i = 0; i < sources->count; i++) {
        const Source *source = sources->items[i];
        if (text_starts_with(source->path, "tests/") && !scenario_is_file(source->path) &&
            (text_starts_with(source->bytes, "test(") || strstr(source->bytes, "\ntest(")) &&
            !is_mentioned(sources, source->path))
            problems_add(&suite->warnings,
                         "%s: warning: its tests are not run, since its name does not end in "
                         "_test.lua",
                         source->path);
    }
}

Suite suite_plan(SuiteSetup setup, const Sources *sources, const Problems *unreadable) {
    Suite suite = {.setup = setup};
    const Source *only = named_file(&suite, sources);
    for (int i = 0; i < unreadable->count && !only; i++)
        add_file(&suite, "tests", -1, unreadable->items[i]);
    for (int i = 0; i < sources->count; i++)
        if (only ? sources->items[i] == only : scenario_is_file(sources->items[i]->path))
            add_file(&suite, sources->items[i]->path, i, NULL);
    if (!only)
        warn_of_stray_tests(&suite, sources);
    return suite;
}

void suite_free(Suite *suite) {
    for (int i = 0; i < suite->files.count; i++) {
        SuiteFile *file = &suite->files.items[i];
        entry_free(&file->loading);
        for (int j = 0; j < file->tests.count; j++)
            entry_free(&file->tests.items[j]);
        free(file->tests.items);
    }
    free(suite->files.items);
    problems_clear(&suite->problems);
    problems_clear(&suite->warnings);
}

/* Whether the filter is "part of the path: part of the name". */
static bool matches_both(const char *filter, const char *path, const char *name) {
    bool found = false;
    for (const char *at = filter; !found && (at = strstr(at, ": ")); at++) {
        char *part = text_format("%.*s", (int)(at - filter), filter);
        found = strstr(path, part) && strstr(name, at + strlen(": "));
        free(part);
    }
    return found;
}

static bool has_test(const SuiteFile *file, const char *name) {
    for (int i = 0; i < file->tests.count; i++)
        if (strcmp(file->tests.items[i].name, name) == 0)
            return true;
    return false;
}

static bool matches(const Suite *suite, const char *path, const char *name) {
    const char *filter = suite->setup.filter;
    if (suite->exact_name)
        return strcmp(name, suite->exact_name) == 0;
    return strstr(name, filter) || strstr(path, filter) || matches_both(filter, path, name);
}

/* Deals what matches out to the shards in turn. */
static bool deal(Suite *suite) {
    bool ours = suite->matched++ % suite->setup.shard_count == suite->setup.shard;
    suite->chosen += ours;
    return ours;
}

static int by_index(const void *a, const void *b) {
    return ((const SuiteEntry *)a)->index - ((const SuiteEntry *)b)->index;
}

static int by_name(const void *a, const void *b) {
    int order = strcmp(((const SuiteEntry *)a)->name, ((const SuiteEntry *)b)->name);
    return order ? order : by_index(a, b);
}

static void count_turns(SuiteEntry *tests, int count) {
    if (count == 0)
        return;
    qsort(tests, (size_t)count, sizeof *tests, by_name);
    for (int i = 0; i < count; i++)
        tests[i].turn = i && !strcmp(tests[i].name, tests[i - 1].name) ? tests[i - 1].turn + 1 : 1;
    qsort(tests, (size_t)count, sizeof *tests, by_index);
}

void suite_add_runs(Suite *suite, SuiteFile *file, const SuiteEntry *test, int first, int step) {
    const SuiteSetup *setup = &suite->setup;
    bool has_seeds = setup->seed_count > 0;
    int count =
        ((has_seeds && !setup->only_lists ? setup->seed_count : 1) - first + step - 1) / step;
    if (suite->run_count + count > MOST_RUNS) {
        problems_add(&suite->problems, "tests: that is more than the limit of %d runs", MOST_RUNS);
        suite->stopped = true;
        return;
    }
    char *name = count ? text_copy(test->name) : NULL;
    for (int i = 0; i < count; i++)
        list_push(&file->tests,
                  (SuiteEntry){setup->only_lists ? ENTRY_DONE : ENTRY_WAITING, name, test->index,
                               test->turn, has_seeds ? setup->first_seed + first + i * step : 1, i,
                               .runs_left = i || setup->only_lists ? 0 : count});
    suite->run_count += count;
}

/* A file that does not load counts as one failed test, whatever the filter, since nobody can tell
   what it holds. */
static void sort_file(Suite *suite, SuiteFile *file) {
    file->is_empty = !file->loading.failure && file->tests.count == 0;
    bool broken = file->loading.failure;
    if (broken && deal(suite)) {
        suite->failed++;
    } else if (broken) {
        free(file->loading.failure);
        file->loading.failure = NULL;
    }
    count_turns(file->tests.items, file->tests.count);
    if (suite->exact_name && !has_test(file, suite->exact_name))
        suite->exact_name = NULL;
    SuiteFile listed = *file;
    memset(&file->tests, 0, sizeof file->tests);
    for (int i = 0; i < listed.tests.count; i++) {
        SuiteEntry *test = &listed.tests.items[i];
        if (!broken && matches(suite, file->path, test->name) && deal(suite))
            suite_add_runs(suite, file, test, 0, 1);
        entry_free(test);
    }
    free(listed.tests.items);
    file->is_sorted = true;
    file->sorted_at = clock_seconds();
}

void suite_sort(Suite *suite) {
    for (int i = 0; i < suite->files.count; i++) {
        SuiteFile *file = &suite->files.items[i];
        bool is_listed = file->loading.state == ENTRY_DONE;
        if (!is_listed && suite->setup.shard_count > 1)
            return;
        if (is_listed && !file->is_sorted)
            sort_file(suite, file);
    }
}

/* Says in the verdict which of a test's runs failed. */
static void name_failed_seeds(const Suite *suite, SuiteEntry *test) {
    char *seeds = NULL;
    int count = 0;
    for (int i = 0; i < suite->setup.seed_count; i++)
        if (test[i].has_failed && count++ < SEEDS_NAMED)
            text_append(&seeds, "%s%d", seeds ? ", " : "", test[i].seed);
    char *failure = text_format("it fails under %d of %d seeds: %s%s\nwith seed %d:\n%s", count,
                                suite->setup.seed_count, seeds, count > SEEDS_NAMED ? ", ..." : "",
                                test->failed_seed, test->failure);
    free(test->failure);
    free(seeds);
    test->failure = failure;
}

static void finish_run(Suite *suite, SuiteEntry *run, char *failure) {
    SuiteEntry *test = run - run->runs_before;
    suite->runs_done++;
    run->has_failed = failure != NULL;
    if (failure && (!test->failure || run->seed < test->failed_seed)) {
        free(test->failure);
        test->failure = failure;
        test->failed_seed = run->seed;
    } else {
        free(failure);
    }
    if (--test->runs_left > 0)
        return;
    ++*(test->failure ? &suite->failed : &suite->passed);
    if (test->failure && suite->setup.seed_count > 1 && !suite->setup.scenario.measures)
        name_failed_seeds(suite, test);
}

void suite_finish_entry(Suite *suite, SuiteEntry *entry, char *failure) {
    entry->state = ENTRY_DONE;
    if (entry->name) {
        finish_run(suite, entry, failure);
        return;
    }
    entry->failure = failure;
    suite_sort(suite);
}

/* A shard may be empty, so long as there are tests in the others. */
void suite_require_a_test(Suite *suite) {
    const char *filter = suite->setup.filter;
    for (int i = 0; i < suite->files.count; i++)
        if (suite->files.items[i].is_empty)
            problems_add(&suite->warnings, "%s: warning: this file declares no test",
                         suite->files.items[i].path);
    if (suite->matched && !suite->chosen && !suite->stopped)
        problems_add(&suite->warnings,
                     "tests: warning: shard %d/%d is empty, since only %d matched",
                     suite->setup.shard + 1, suite->setup.shard_count, suite->matched);
    if (suite->matched || suite->stopped)
        return;
    if (filter[0])
        problems_add(&suite->problems, "tests: no test has \"%s\" in its name or path", filter);
    else
        problems_add(&suite->problems,
                     "tests: no test found; a test file's name ends in _test.lua");
}
