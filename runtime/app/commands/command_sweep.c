#include "app/commands/commands.h"
#include "app/options/suite_options.h"
#include "platform/files/output.h"
#include "tools/sweep/grid.h"
#include "tools/sweep/sweep.h"
#include <stdlib.h>

enum { USUAL_SEEDS = 100 };

#define PAGE_OPENING                                                                               \
    "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta content="

typedef struct {
    SuiteArguments suite; /* its `folder` holds the files of --merge */
    struct arg_str *set, *csv, *html;
    struct arg_lit *merge;
} SweepArguments;

static int status_of(SweepResult result) {
    return result == SWEEP_DONE     ? STATUS_OK
           : result == SWEEP_FAILED ? STATUS_FAILED
                                    : STATUS_WRONG_CALL;
}

static int merge(const Options *options, const SweepArguments *given, SweepOutputs outputs) {
    const SuiteArguments *suite = &given->suite;
    if (suite->filter->count || suite->seeds->count || suite->seed->count || suite->shard->count ||
        given->set->count)
        return options_refuse(options, "--merge runs nothing, so it takes only --csv and --html");
    if (!suite->folder->count)
        return options_refuse(options, "--merge needs the CSV file of each shard");
    return status_of(sweep_merge(suite->folder->sval, suite->folder->count, outputs));
}

static int sweep_as_given(const Options *options, const SweepArguments *given) {
    SweepOutputs outputs = {option_text(given->csv, NULL), option_text(given->html, NULL),
                            given->suite.shard->count > 0};
    if (outputs.csv_path && outputs.html_path && !strcmp(outputs.csv_path, outputs.html_path))
        return options_refuse(options, "--csv and --html need a file each");
    if (!output_check(outputs.csv_path, "a sweep's CSV", "test,") ||
        !output_check(outputs.html_path, "a page of Riposte's", PAGE_OPENING))
        return STATUS_FAILED;
    if (given->merge->count)
        return merge(options, given, outputs);
    if (given->suite.folder->count > 1)
        return options_refuse(options, "it takes one folder, and \"%s\" is a second",
                              given->suite.folder->sval[1]);
    SweepSetup setup = {
        .settings = given->set->sval, .setting_count = given->set->count, .outputs = outputs};
    if (!suite_arguments_read(options, &given->suite, USUAL_SEEDS, &setup.suite))
        return STATUS_WRONG_CALL;
    char *command = options_command_line("sweep", setup.suite.scenario.folder);
    setup.command = command;
    int status = status_of(sweep_run(setup));
    free(command);
    return status;
}

int command_sweep(int count, char **arguments) {
    SweepArguments given = {
        .suite = suite_arguments(
            arg_strn(NULL, NULL, "DIR", 0, count, "the game's folder (default: this one)"),
            "run each test under N seeds (default: 100)"),
        .set = arg_strn(NULL, "set", "PATH=A,B", 0, MOST_SETTINGS,
                        "try each value, as in weapons/rifle.fire.damage=8,10,12; may be repeated"),
        .csv = arg_str0(NULL, "csv", "FILE", "write the table as CSV"),
        .html = arg_str0(NULL, "html", "FILE", "write a page of plots"),
        .merge = arg_lit0(NULL, "merge", "join the shards' CSV files, given in place of DIR"),
    };
    Options options = OPTIONS(
        "sweep", "Runs the tests that call t:measure over seeds and settings, and gives the means.",
        SUITE_OPTIONS(given.suite), given.set, given.csv, given.html, given.merge);
    int status;
    if (options_parse(&options, count, arguments, &status))
        status = sweep_as_given(&options, &given);
    options_free(&options);
    return status;
}
