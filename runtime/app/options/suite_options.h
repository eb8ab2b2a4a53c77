/* The options that say which tests run and how, which `test` and `sweep` share. */
#pragma once
#include "app/options/options.h"
#include "tools/runner/suite.h"

typedef struct {
    struct arg_str *folder, *filter, *seeds, *seed, *jobs, *shard, *timeout;
} SuiteArguments;

/* For the start of an OPTIONS. */
#define SUITE_OPTIONS(given)                                                                       \
    (given).folder, (given).filter, (given).seeds, (given).seed, (given).jobs, (given).shard,      \
        (given).timeout

SuiteArguments suite_arguments(struct arg_str *folder, const char *seeds_help);

/* False, with the mistake printed, if any is wrong. `usual_seeds` is for when none are given. */
bool suite_arguments_read(const Options *options, const SuiteArguments *given, int usual_seeds,
                          SuiteSetup *setup);
