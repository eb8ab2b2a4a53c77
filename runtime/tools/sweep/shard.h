/* What the runs of one shard measured, as JSON: the one thing that passes from running a sweep to
   reporting it. summary.lua describes it. */
#pragma once
#include "tools/sweep/grid.h"
#include "tools/sweep/sweep.h"

enum { SHARD_FORMAT = 1 };

/* How the JSON starts. */
#define SHARD_KEY "sweep_shard"

/* `listed` has the tests. `done` has, for each point in turn, a file for each of its files. For the
   caller to free. */
char *shard_describe(const SweepSetup *setup, const Sources *sources, const Grid *grid,
                     const Suite *listed, const Suite *done);

/* Prints the table of one shard, and writes its outputs. */
SweepResult shard_report(const char *json, SweepOutputs outputs);
