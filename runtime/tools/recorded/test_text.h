/* The text of a recorded test. Each `log` has only the one set of files, whose controls these are.
   What is returned is for the caller to free. */
#pragma once
#include "tools/recorded/recorded_test.h"

#define INPUT_HEADING                                                                              \
    "-- The input of a recorded test, which finds this file beside it by its name.\n"
#define PATHS_HEADING                                                                              \
    "-- Where the actors of a recorded test went. `riposte test --update` rewrites it."

/* The names of the files beside a test. Each is NULL if it has no such file. */
typedef struct {
    const char *input, *paths;
} FilesBeside;

/* The file that holds the input; or NULL, if that is short enough to go in the test. */
char *recorded_test_input(const InputLog *log, const Controls *controls);

/* The test, with no rows in its t:expect. */
char *recorded_test_draft(const char *path, const InputLog *log, const Controls *controls,
                          RecordedTestSetup setup, FilesBeside beside);

/* Whether it is one recorded test, to which nobody has added anything. */
bool recorded_test_is_as_written(const char *text);
