/* The process that runs tests, so that a crash costs one test and not the run. It keeps one file
   open, and does as its parent says until that hangs up. */
#pragma once
#include "platform/processes/child.h"
#include "tools/test/scenario.h"

typedef enum {
    /* From the parent. A file is known by its index in the generation's sources. */
    ORDER_LIST,   /* {file}: answered by a NEWS_NAME for each test, and a NEWS_VERDICT */
    ORDER_RUN,    /* {file, test, seed}: answered by a NEWS_VERDICT */
    ORDER_CHANGE, /* files follow, to be laid over those that it started with; no answer */

    /* From the worker, about the oldest order that it has not finished. */
    NEWS_OUTPUT,      /* a line that was logged */
    NEWS_NAME,        /* a test's name, and {its index} */
    NEWS_MEASURE,     /* a Measure's name, and its bytes */
    NEWS_VERDICT,     /* the seconds that it took, any failure, and coverage_take's bytes */
    NEWS_BROKEN_GAME, /* in place of a verdict: the game does not load, even with no test file */
} WorkerMessageKind;

/* False, with errno set, if the system refuses. */
bool worker_start(Child *child, const Sources *sources, const ScenarioSetup *setup);
