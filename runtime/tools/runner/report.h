/* What `riposte test` prints. Colour and the progress line are for a terminal only. */
#pragma once
#include "tools/runner/suite.h"

typedef struct {
    const char *command; /* what goes before --filter to run a test again */
    bool is_terminal, has_colour;
    int file, entry, line; /* the next thing to print; entry 0 is a file's loading */
    Problems told;
    bool shows_progress;
    double progress_time;
    double bar_began; /* if not 0, all that it prints is a bar of the runs that are done */
} Report;

Report report_begin(const char *command);

/* One that only draws a bar, on standard error, and erases it once every run is done. */
Report report_begin_bar(void);

/* Prints whatever is next in order and has happened. */
void report_progress(Report *report, const Suite *suite);

/* Prints the suite's own problems and the totals, and releases the report. */
void report_end(Report *report, const Suite *suite);

/* Prints a failure as it goes under a test's name. */
void report_print_indented(const char *text);
