/* The text of a recorded test. Each `log` has only the one set of files, whose controls these are.
   What is returned is for the caller to free. */
#pragma once
#include "tools/recorded/recorded_test.h"

#define INPUT_HEADING                                                                              \
    "-- The input of a recorded test, which finds this file beside it by its name.\n"

/* The file that holds the input; or NULL, if that is short enough to go in the test. */
char *recorded_test_input(const InputLog *log, const Controls *controls);

/* The test, with no rows in its t:expect. `input_name` is NULL unless its input is beside it. */
char *recorded_test_draft(const char *path, const InputLog *log, const Controls *controls,
                          RecordedTestSetup setup, const char *input_name);

/* Whether it is one recorded test, to which nobody has added anything. */
bool recorded_test_is_as_written(const char *text);
