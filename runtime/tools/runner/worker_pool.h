/* Shares a suite's work among worker processes, and replaces any that crashes. */
#pragma once
#include "tools/runner/report.h"

/* Returns when every entry is done, or the suite is stopped. */
void worker_pool_run(Suite *suite, Generation *generation, Report *report);
