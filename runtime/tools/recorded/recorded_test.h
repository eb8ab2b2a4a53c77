/* Play written as a scenario test: its inputs, and then what came of them. */
#pragma once
#include "timeline/recording/rerun.h"

/* For whoever finds that the play and the fresh run differ. */
#define RECORDED_TEST_WARNING                                                                      \
    "warning: today's files play this differently, and the test expects what they do:"

/* Whether it plays for an hour or more, as no test may. */
bool recorded_test_is_too_long(const InputLog *log);

enum { EXACT_ROWS = -1 };

typedef struct {
    bool ends_in_error;
    ActorId inspected; /* the test follows it as it does a player's actor; or 0 */
    int within;        /* ticks, for a test that holds only outcomes; or EXACT_ROWS */
} RecordedTestSetup;

/* Writes the play in `log` as a Lua test at `path`, named after the file, with long input in a file
   beside it. Its expectations come from a fresh run on `generation`. False, with problems added and
   any file at `path` untouched, if that run fails, or the file cannot be written or is anything but
   such a test as it was written. But if the play `ends_in_error`, a run that fails gives true,
   problems, and a test that fails. */
bool recorded_test_write(const char *path, const InputLog *log, RecordedTestSetup setup,
                         const Generation *generation, Problems *problems);

/* The parts of such a test, for writers of others: its first line, and its call of t:replay. Here
   `log` must have only the one set of files, whose controls these are. */
void recorded_test_put_opening(FILE *out, const char *name);
void recorded_test_put_replay(FILE *out, const InputLog *log, int64_t last_tick,
                              const Controls *controls);
