#include "app/options/suite_options.h"
#include "platform/thread.h"
#include <stdlib.h>

enum { MOST_JOBS = 256, DEFAULT_TIMEOUT = 20, LONGEST_TIMEOUT = 24 * 60 * 60 };

SuiteArguments suite_arguments(struct arg_str *folder, const char *seeds_help) {
    return (SuiteArguments){
        .folder = folder,
        .filter = arg_str0(NULL, "filter", "TEXT", "only tests with TEXT in their name or path"),
        .seeds = arg_str0(NULL, "seeds", "N", seeds_help),
        .seed = arg_str0(NULL, "seed", "S", "run under this seed, or start --seeds from it"),
        .jobs = arg_str0(NULL, "jobs", "N", "run N at once (default: one for each processor)"),
        .shard = arg_str0(NULL, "shard", "I/N", "run only the Ith of N equal parts"),
        .timeout = arg_str0(NULL, "timeout", "SECONDS",
                            "processor time for each run (default: 20; 0 for no limit)"),
    };
}

static bool read_shard(const Options *options, const char *text, SuiteSetup *setup) {
    char shard[8], count[8], rest;
    if (sscanf(text, "%7[0-9]/%7[0-9]%c", shard, count, &rest) == 2) {
        setup->shard = (int)strtol(shard, NULL, 10) - 1;
        setup->shard_count = (int)strtol(count, NULL, 10);
        if (setup->shard >= 0 && setup->shard < setup->shard_count)
            return true;
    }
    options_refuse(options, "--shard must be I/N with I from 1 to N, such as 2/4, not \"%s\"",
                   text);
    return false;
}

bool suite_arguments_read(const Options *options, const SuiteArguments *given, int usual_seeds,
                          SuiteSetup *setup) {
    uint64_t jobs = (uint64_t)processor_count(), timeout = DEFAULT_TIMEOUT;
    uint64_t seed = 1, seeds = given->seed->count ? 1 : (uint64_t)usual_seeds;
    setup->scenario.folder = option_text(given->folder, ".");
    setup->filter = option_text(given->filter, "");
    bool is_right = option_whole(options, given->jobs, 1, MOST_JOBS, &jobs) &&
                    option_whole(options, given->timeout, 0, LONGEST_TIMEOUT, &timeout) &&
                    option_whole(options, given->seed, 0, MOST_SEED, &seed) &&
                    option_whole(options, given->seeds, 1, MOST_RUNS, &seeds) &&
                    read_shard(options, option_text(given->shard, "1/1"), setup) &&
                    option_folder_exists(options, setup->scenario.folder);
    setup->jobs = (int)jobs;
    setup->scenario.seconds_allowed = (int)timeout;
    setup->first_seed = (int)seed;
    setup->seed_count = (int)seeds;
    return is_right;
}
