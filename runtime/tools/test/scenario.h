/* One file of scenario tests, loaded into a game of its own. Each test starts from the snapshot
   taken after the file loaded. */
#pragma once
#include "timeline/game/game.h"
#include "tools/test/coverage.h"
#include "tools/test/measures.h"
#include "tools/test/testing.h"

typedef struct ScenarioFile ScenarioFile;

/* Something that looks on while a test runs. Any of the functions may be NULL. */
typedef struct {
    void *context;
    void (*begin)(void *context, Game *game, const char *name);
    /* After each tick, and before its events have gone to the presentation. `viewer` is what the
       test chose with t:view. */
    void (*tick)(void *context, Game *game, const Viewer *viewer);
    /* For t:screenshot. NULL, or what went wrong, for the caller to free. */
    char *(*screenshot)(void *context, Game *game, const Viewer *viewer, const char *path);
    void (*end)(void *context, Game *game, const char *failure);
    /* As TestHost's note_choice. */
    void (*choice)(void *context, Game *game, const char *text, const double *value);
} Spectator;

/* Takes the rows that a t:expect should now have, in place of failing it. */
typedef struct {
    void *context;
    /* The call is at `line` of `source`. NULL, or what went wrong, for the caller to free. */
    char *(*accept)(void *context, const Source *source, int line, const char *rows);
    /* Likewise, for the file of paths at `path` in the game. */
    char *(*accept_paths)(void *context, const char *path, const char *text);
    bool is_forced;    /* it takes rows that have lost a kind of thing */
    ActorId inspected; /* the rows are to follow this actor too, if it is not 0 */
} Updater;

/* How tests are run. It is the same for every file of a run. */
typedef struct {
    const char *folder;
    int seconds_allowed;        /* of processor time, for each test; 0 for no limit */
    Coverage *coverage;         /* or NULL */
    const Spectator *spectator; /* or NULL */
    void (*log)(void *context, const char *line);
    void *log_context;
    int verifies_every; /* 0, or the ticks between the reloads that verify.h describes */
    Updater updater;    /* all zero for none */
    bool measures; /* the worker then lists only the tests that measure, and tells what they do */
    InputTap input_tap;
    /* Or NULL. Is given `log_context` just before the first line of each run of a test. */
    void (*on_begin)(void *context);
} ScenarioSetup;

/* Whether a path in a game is that of a test file. */
bool scenario_is_file(const char *path);

/* NULL, with problems added, if it does not load. `path` must outlast it. */
ScenarioFile *scenario_open(Generation *generation, const char *path, ScenarioSetup setup,
                            Problems *problems);
void scenario_close(ScenarioFile *file);

int scenario_count(const ScenarioFile *file);
const char *scenario_name(const ScenarioFile *file, int index);

/* Whether the test's body, or a function that it can reach, has a call of t:measure. */
bool scenario_may_measure(ScenarioFile *file, int index);

/* For the runs from now on. It is 1 until set. */
void scenario_set_seed(ScenarioFile *file, int seed);

/* What the last run gave to t:measure. It lasts until the next. */
const Measures *scenario_measures(const ScenarioFile *file);

/* NULL if the test passes. Otherwise, for the caller to free: the place, the cause, the tick and
   the last events, on several lines. */
char *scenario_run(ScenarioFile *file, int index);

/* The same again under another spectator, with no log, no coverage and no limit on its time. */
char *scenario_repeat(ScenarioFile *file, int index, const Spectator *spectator);

/* --- A tick at a time, as a window needs. t:screenshot does nothing. --- */

/* Each runs the body on until it wants another tick, or ends; after that, ticks pass without it.
   False if a script ran out of time, memory or stack, and the test must begin again. */
bool scenario_begin(ScenarioFile *file, int index, ScriptError *error);
bool scenario_tick(ScenarioFile *file, ScriptError *error);

bool scenario_has_ended(const ScenarioFile *file);

/* Once it has ended: what scenario_run would return. */
char *scenario_failure(const ScenarioFile *file);

/* Once it has failed: the tick at which its t:expect first differs, or -1 if the cause is another.
 */
int64_t scenario_difference_tick(const ScenarioFile *file);

Game *scenario_game(const ScenarioFile *file);

/* What the test has chosen with t:view. */
Viewer scenario_viewer(const ScenarioFile *file);
