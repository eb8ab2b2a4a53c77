/* `riposte sweep`: runs the tests that measure, under every seed at every point of a grid of
   settings, and reports the means. A whole sweep is the merge of its one shard, so the two ways
   cannot differ. */
#pragma once
#include "tools/runner/suite.h"

typedef struct {
    const char *csv_path, *html_path; /* or NULL */
    bool is_shard;                    /* the CSV is then one for sweep_merge */
} SweepOutputs;

typedef struct {
    SuiteSetup suite;
    const char *const *settings; /* as given to --set */
    int setting_count;
    const char *command; /* what goes before the options that do one run again */
    SweepOutputs outputs;
} SweepSetup;

typedef enum { SWEEP_DONE, SWEEP_FAILED, SWEEP_WRONG_SETTING } SweepResult;

/* Each prints the table, or what is wrong. A sweep in which a run fails is reported, and has
 * failed.
 */
SweepResult sweep_run(SweepSetup setup);
SweepResult sweep_merge(const char *const *paths, int count, SweepOutputs outputs);
