/* A run of a game's tests: which were chosen, and how each went. They are kept, and reported, in
   order of file and line, whichever worker ran them and whenever. */
#pragma once
#include "tools/test/scenario.h"

typedef enum { ENTRY_WAITING, ENTRY_GIVEN_OUT, ENTRY_DONE } EntryState;

enum { MOST_RUNS = 1000000, MOST_SEED = 2000000000 };

/* One run of a test, or the loading of a file. A test's runs stand together in order of seed, and
   the first of them holds its name and its verdict. */
typedef struct {
    EntryState state;
    char *name; /* NULL for the loading */
    int index;  /* among its file's tests */
    int turn;   /* among those of them that have its name, from 1 */
    int seed;
    int runs_before, runs_left; /* of its test; the second is kept by the first run */
    bool has_failed;            /* this run */
    char *failure;              /* under `failed_seed`, which is the lowest that failed */
    int failed_seed;
    Measures measures; /* kept only if the setup `measures` */
    LIST(char *) output;
    double seconds;
} SuiteEntry;

typedef struct {
    const char *path;
    int source;             /* its index in the generation */
    const Sources *changes; /* or NULL: files that take the place of some of the generation's */
    SuiteEntry loading;
    LIST(SuiteEntry) tests;
    bool is_sorted;    /* only the chosen tests are left */
    bool is_empty;     /* it loads, and declares no test */
    int first_waiting; /* no test before this one is waiting */
    double sorted_at;
} SuiteFile;

typedef struct {
    ScenarioSetup scenario;
    /* Part of a name or a path; or "PATH: NAME" with a part of each, which is that test alone if
       both are whole, as --list prints them. "" is for all. */
    const char *filter;
    int shard, shard_count; /* the shard counts from 0 */
    int jobs;
    int first_seed, seed_count; /* with no count, each test runs once under seed 1 */
    bool only_lists;
} SuiteSetup;

typedef struct {
    SuiteSetup setup;
    LIST(SuiteFile) files;
    const char *exact_name; /* from a filter that names one test, or NULL */
    int matched;            /* tests and broken files that the filter chose, in any shard */
    int chosen, passed, failed;
    int run_count, runs_done;
    Problems problems; /* those that belong to no one test file */
    Problems warnings;
    bool stopped;
} Suite;

/* Finds the test files. `unreadable` has a line for each that is not in `sources`. Both must
   outlast the suite. */
Suite suite_plan(SuiteSetup setup, const Sources *sources, const Problems *unreadable);
void suite_free(Suite *suite);

/* Applies the filter and the shard to every file that is ready for that. */
void suite_sort(Suite *suite);

/* Adds runs of a test to a file, under every `step`th of the suite's seeds from the `first`th. Too
   many runs stop the suite. */
void suite_add_runs(Suite *suite, SuiteFile *file, const SuiteEntry *test, int first, int step);

/* Takes over `failure`, which is NULL for a pass. */
void suite_finish_entry(Suite *suite, SuiteEntry *entry, char *failure);

/* Once every file is sorted: adds a problem if no test was found, and warns of an empty file or
   shard. */
void suite_require_a_test(Suite *suite);
