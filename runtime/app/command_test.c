#include "app/options.h"
#include "runner/scenario.h"
#include <stdlib.h>

typedef struct {
    const char *folder, *filter;
    bool lists;
    int passed, failed, listed;
} Run;

/* Adds `word` so that a shell reads it as one word, whatever it holds. */
static void append_quoted(char **command, const char *word) {
    text_append(command, "'");
    for (; *word; word++)
        text_append(command, *word == '\'' ? "'\\''" : "%c", *word);
    text_append(command, "'");
}

static void print_indented(const char *text) {
    for (const char *line = text; *line;) {
        size_t length = strcspn(line, "\n");
        printf("  %.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
}

static void report_failure(const Run *run, const char *path, const char *name,
                           const char *failure) {
    char *command = text_copy("riposte test ");
    if (strcmp(run->folder, ".") != 0) {
        append_quoted(&command, run->folder);
        text_append(&command, " ");
    }
    text_append(&command, "--filter ");
    append_quoted(&command, name);
    printf("FAIL %s: %s\n", path, name);
    print_indented(failure);
    printf("  rerun: %s\n\n", command);
    fflush(stdout);
    free(command);
}

static void run_test(Run *run, ScenarioFile *file, const char *path, int index) {
    const char *name = scenario_name(file, index);
    if (!strstr(name, run->filter) && !strstr(path, run->filter))
        return;
    if (run->lists) {
        printf("%s: %s\n", path, name);
        run->listed++;
        return;
    }
    char *failure = scenario_run(file, index);
    if (failure)
        report_failure(run, path, name, failure);
    ++*(failure ? &run->failed : &run->passed);
    free(failure);
}

/* A file that does not load counts as one failure. */
static void run_files(Run *run, Generation *generation, Problems *problems) {
    for (int i = 0; i < generation->sources.count; i++) {
        const char *path = generation->sources.items[i]->path;
        if (!scenario_is_file(path))
            continue;
        Problems own = {0};
        ScenarioFile *file = scenario_open(generation, path, &own);
        for (int j = 0; j < own.count; j++)
            problems_add(problems, "%s", own.items[j]);
        problems_clear(&own);
        if (!file) {
            run->failed++;
            continue;
        }
        for (int index = 0; index < scenario_count(file); index++)
            run_test(run, file, path, index);
        scenario_close(file);
    }
}

static int run_tests(Run *run) {
    Names *names = names_create();
    Problems problems = {0};
    Generation *generation = generation_read(run->folder, true, names, &problems);
    if (generation) {
        problems_print(&generation->content->warnings, stderr);
        run_files(run, generation, &problems);
    }
    if (problems.count == 0 && run->passed + run->failed + run->listed == 0) {
        if (run->filter[0])
            problems_add(&problems, "tests: no test has \"%s\" in its name or path", run->filter);
        else
            problems_add(&problems, "tests: no test found; a test file's name ends in _test.lua");
    }
    fflush(stdout);
    problems_print(&problems, stderr);
    if (!run->lists)
        printf("%d passed, %d failed\n", run->passed, run->failed);
    bool succeeded = problems.count == 0 && run->failed == 0;
    problems_clear(&problems);
    generation_release(generation);
    names_destroy(names);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}

int command_test(int count, char **arguments) {
    struct arg_str *folder = option_folder();
    struct arg_str *filter =
        arg_str0(NULL, "filter", "TEXT", "only tests with TEXT in their name or path");
    struct arg_lit *list = arg_lit0(NULL, "list", "name the tests, and run none");
    Options options = OPTIONS("test", "Runs tests/**/*_test.lua, with no window and at full speed.",
                              folder, filter, list);
    int status;
    if (options_parse(&options, count, arguments, &status)) {
        Run run = {option_text(folder, "."), option_text(filter, ""), .lists = list->count > 0};
        status = option_folder_exists(&options, run.folder) ? run_tests(&run) : STATUS_WRONG_CALL;
    }
    options_free(&options);
    return status;
}
