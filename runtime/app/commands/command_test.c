#include "app/commands/commands.h"
#include "app/options/suite_options.h"
#include "app/play/play.h"
#include "platform/clock.h"
#include "platform/files/output.h"
#include "platform/files/watch.h"
#include "tools/recorded/expectations.h"
#include "tools/runner/test_run.h"
#include <errno.h>
#include <stdlib.h>

#define SECONDS_BETWEEN_LOOKS 0.02
enum { MOST_TICKS_BETWEEN_RELOADS = 60 };

typedef struct {
    SuiteArguments suite;
    struct arg_str *junit, *coverage, *every;
    struct arg_lit *list, *watch, *update, *force, *verify, *show;
} TestArguments;

/* Returns only if the folder cannot be watched. */
static int run_on_each_save(TestRunSetup setup) {
    const char *folder = setup.suite.scenario.folder;
    Watch *watch = watch_create(folder);
    if (!watch) {
        fprintf(stderr, "%s: cannot be watched: %s\n", folder, strerror(errno));
        return STATUS_FAILED;
    }
    for (;;) {
        test_run(setup);
        puts("Waiting for a save; Ctrl+C ends.\n");
        while (!watch_settled(watch))
            clock_sleep(SECONDS_BETWEEN_LOOKS);
    }
}

static int show_in_window(const Options *options, const TestArguments *given, SuiteSetup setup) {
    if (given->list->count || given->update->count || given->verify->count || given->junit->count ||
        given->coverage->count || given->suite.seeds->count)
        return options_refuse(options, "--show cannot go with --list, --update, --verify, --seeds, "
                                       "--junit or --coverage");
    TestShow *tests = test_show_create(setup);
    if (!tests)
        return STATUS_FAILED;
    int status = play_offline((PlaySetup){setup.scenario.folder, .last_tick = -1, .speed = 1,
                                          .windowed = true, .tests = tests});
    return test_show_finish(tests) ? status : STATUS_FAILED;
}

static int test_as_given(const Options *options, const TestArguments *given) {
    TestRunSetup setup = {.suite.only_lists = given->list->count > 0,
                          .junit_path = option_text(given->junit, NULL),
                          .coverage_path = option_text(given->coverage, NULL)};
    if (!suite_arguments_read(options, &given->suite, 0, &setup.suite))
        return STATUS_WRONG_CALL;
    const char *folder = setup.suite.scenario.folder;
    if (setup.suite.only_lists && (setup.junit_path || setup.coverage_path))
        return options_refuse(options, "--list runs no test, so it has no report to write");
    if (given->show->count)
        return show_in_window(options, given, setup.suite);
    if (setup.junit_path && setup.coverage_path && !strcmp(setup.junit_path, setup.coverage_path))
        return options_refuse(options, "--junit and --coverage need a file each");
    if (!output_check(setup.junit_path, "an XML report", "<") ||
        !output_check(setup.coverage_path, "a coverage report", "TN:"))
        return STATUS_FAILED;
    uint64_t every = given->verify->count > 0;
    if (given->every->count && !given->verify->count)
        return options_refuse(options, "--reload-every goes only with --verify");
    if (!option_whole(options, given->every, 1, MOST_TICKS_BETWEEN_RELOADS, &every))
        return STATUS_WRONG_CALL;
    setup.suite.scenario.verifies_every = (int)every;
    if (given->update->count && given->verify->count)
        return options_refuse(options, "--update changes the tests, so run --verify after it");
    if (given->force->count && !given->update->count)
        return options_refuse(options, "--force goes only with --update");
    if (given->update->count && setup.suite.seed_count)
        return options_refuse(options, "--update cannot go with --seed or --seeds");
    if (given->update->count) {
        setup.suite.scenario.updater = expectations_updater(folder, given->force->count > 0);
        setup.suite.jobs = 1; /* or two might rewrite one file at once */
    }

    char *command = options_command_line("test", folder);
    if (given->verify->count)
        text_append(&command, " --verify");
    if (every > 1)
        text_append(&command, " --reload-every %d", (int)every);
    setup.command = command;
    int status = given->watch->count ? run_on_each_save(setup)
                 : test_run(setup)   ? STATUS_OK
                                     : STATUS_FAILED;
    free(command);
    return status;
}

int command_test(int count, char **arguments) {
    TestArguments given = {
        .suite = suite_arguments(option_folder(), "run each test under N seeds"),
        .list = arg_lit0(NULL, "list", "name the tests, and run none"),
        .junit = arg_str0(NULL, "junit", "FILE", "write the results as JUnit XML"),
        .coverage = arg_str0(NULL, "coverage", "FILE", "write the lines that ran, for lcov"),
        .verify = arg_lit0(NULL, "verify",
                           "check that a second process, a rewind and a reload change nothing"),
        .every =
            arg_str0(NULL, "reload-every", "TICKS", "make --verify quicker, with fewer reloads"),
        .update =
            arg_lit0(NULL, "update", "rewrite the expectations of recorded tests that differ"),
        .force = arg_lit0(NULL, "force", "let --update drop a kind of thing that a test checked"),
        .show = arg_lit0(NULL, "show", "play each in a window, with the live tools"),
        .watch = arg_lit0(NULL, "watch", "run again whenever a file is saved"),
    };
    Options options =
        OPTIONS("test", "Runs tests/**/*_test.lua, with no window and at full speed.",
                SUITE_OPTIONS(given.suite), given.list, given.junit, given.coverage, given.watch,
                given.update, given.force, given.verify, given.every, given.show);
    int status;
    if (options_parse(&options, count, arguments, &status))
        status = test_as_given(&options, &given);
    options_free(&options);
    return status;
}
