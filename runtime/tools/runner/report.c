#include "tools/runner/report.h"
#include "platform/clock.h"
#include "platform/streams.h"
#include <stdlib.h>

#define RED "\x1b[1;31m"
#define GREEN "\x1b[1;32m"
#define FAINT "\x1b[2m"
#define PLAIN "\x1b[0m"
#define ERASE_LINE "\r\x1b[K"
#define SECONDS_BETWEEN_PROGRESS 0.1

static const char *environment(const char *name) {
    const char *value = getenv(name);
    return value ? value : "";
}

static bool can_redraw(FILE *stream) {
    return stream_is_terminal(stream) && strcmp(environment("TERM"), "dumb") != 0;
}

Report report_begin_bar(void) {
    return (Report){.is_terminal = can_redraw(stderr), .bar_began = clock_seconds()};
}

Report report_begin(const char *command) {
    bool is_terminal = can_redraw(stdout);
    return (Report){command, is_terminal, .has_colour = is_terminal && !environment("NO_COLOR")[0]};
}

static const char *ink(const Report *report, const char *colour) {
    return report->has_colour ? colour : "";
}

static void erase_progress(Report *report) {
    if (report->shows_progress)
        fputs(ERASE_LINE, stdout);
    report->shows_progress = false;
}

void report_print_indented(const char *text) {
    char *safe = text_printable(text, strlen(text), "\n\t");
    for (const char *line = safe; *line;) {
        size_t length = strcspn(line, "\n");
        printf("  %.*s\n", (int)length, line);
        line += length + (line[length] == '\n');
    }
    free(safe);
}

static void print_failure(const Report *report, const char *path, const SuiteEntry *test,
                          bool has_seeds) {
    char *title = text_format("%s: %s", path, test->name), *filter = text_for_shell(title);
    printf("%sFAIL%s %s\n", ink(report, RED), ink(report, PLAIN), title);
    report_print_indented(test->failure);
    printf("  %srerun:%s %s --filter %s", ink(report, FAINT), ink(report, PLAIN), report->command,
           filter);
    if (has_seeds)
        printf(" --seed %d", test->failed_seed);
    puts("\n");
    free(filter);
    free(title);
}

/* Several test files may fail on one helper that they require. */
static void print_problem_once(Report *report, const char *problem) {
    int before = report->told.count;
    problems_add(&report->told, "%s", problem);
    fflush(stdout);
    if (report->told.count > before)
        fprintf(stderr, "%s\n", report->told.items[before]);
}

/* False if there is more to come from it. */
static bool print_entry(Report *report, const Suite *suite, const SuiteFile *file) {
    const SuiteEntry *entry =
        report->entry ? &file->tests.items[report->entry - 1] : &file->loading;
    bool lists = suite->setup.only_lists,
         done = file->is_sorted && entry->state == ENTRY_DONE && !entry->runs_left;
    for (; report->line < entry->output.count && !lists; report->line++) {
        erase_progress(report);
        puts(entry->output.items[report->line]);
    }
    if (!done || !(entry->failure || (lists && entry->name)))
        return done;
    erase_progress(report);
    if (!entry->name)
        print_problem_once(report, entry->failure);
    else if (lists)
        printf("%s: %s\n", file->path, entry->name);
    else
        print_failure(report, file->path, entry, suite->setup.seed_count > 0);
    return true;
}

static void print_progress(Report *report, const Suite *suite) {
    double now = clock_seconds();
    if (report->shows_progress && now - report->progress_time < SECONDS_BETWEEN_PROGRESS)
        return;
    printf(ERASE_LINE "%sfile %d of %d: %d passed, %d failed%s", ink(report, FAINT),
           report->file + 1, suite->files.count, suite->passed, suite->failed, ink(report, PLAIN));
    report->shows_progress = true;
    report->progress_time = now;
}

static void draw_bar(Report *report, const Suite *suite) {
    static const char full[] = "##############################";
    double now = clock_seconds(), share = suite->runs_done / greater(1, suite->run_count);
    if (suite->runs_done == suite->run_count || suite->stopped) {
        fputs(report->shows_progress ? ERASE_LINE : "", stderr);
        report->shows_progress = false;
    } else if (report->is_terminal && now - report->progress_time >= SECONDS_BETWEEN_PROGRESS) {
        int width = (int)strlen(full);
        fprintf(stderr, ERASE_LINE "[%-*.*s] %d of %d runs", width, (int)(share * width), full,
                suite->runs_done, suite->run_count);
        if (share > 0)
            fprintf(stderr, ", about %.0f s left", (now - report->bar_began) * (1 / share - 1));
        report->shows_progress = true;
        report->progress_time = now;
    }
}

void report_progress(Report *report, const Suite *suite) {
    if (report->bar_began) {
        draw_bar(report, suite);
        return;
    }
    while (report->file < suite->files.count) {
        const SuiteFile *file = &suite->files.items[report->file];
        if (!print_entry(report, suite, file))
            break;
        report->line = 0;
        if (report->entry++ == file->tests.count) {
            report->file++;
            report->entry = 0;
        }
    }
    if (report->file == suite->files.count)
        erase_progress(report);
    else if (report->is_terminal && !suite->setup.only_lists)
        print_progress(report, suite);
    fflush(stdout);
}

void report_end(Report *report, const Suite *suite) {
    erase_progress(report);
    fflush(stdout);
    problems_print(&suite->warnings, stderr);
    problems_print(&suite->problems, stderr);
    bool succeeded = suite->failed == 0 && suite->problems.count == 0;
    if (!suite->setup.only_lists && suite->setup.seed_count > 1)
        printf("%d runs, under the seeds %d to %d\n", suite->runs_done, suite->setup.first_seed,
               suite->setup.first_seed + suite->setup.seed_count - 1);
    if (!suite->setup.only_lists)
        printf("%s%d passed, %d failed%s\n", ink(report, succeeded ? GREEN : RED), suite->passed,
               suite->failed, ink(report, PLAIN));
    fflush(stdout);
    problems_clear(&report->told);
}
