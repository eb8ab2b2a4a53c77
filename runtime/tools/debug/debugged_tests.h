/* Tests as the debugger's subject. They run one after another in this process, with no window. */
#pragma once
#include "tools/debug/debugger.h"

/* Runs those that `filter` chooses, as `riposte test --filter` would, and prints their verdicts.
   Whether there were some and all passed. */
bool debugged_tests_run(Debugger *debugger, const char *folder, const char *filter, int seed);
