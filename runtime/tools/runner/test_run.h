/* One whole run of `riposte test`: reads the game, runs its tests, prints and writes the reports.
 */
#pragma once
#include "tools/runner/suite.h"

typedef struct {
    SuiteSetup suite;
    const char *command;                    /* see Report */
    const char *junit_path, *coverage_path; /* or NULL */
} TestRunSetup;

/* Whether there were tests, and all was well. */
bool test_run(TestRunSetup setup);
