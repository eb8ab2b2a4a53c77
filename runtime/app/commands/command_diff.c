#include "app/commands/commands.h"
#include "app/options/options.h"
#include "app/play/play.h"
#include "platform/files/files.h"
#include "platform/files/output.h"
#include "platform/thread.h"
#include "tools/diff/diff.h"
#include "tools/diff/versions/revision.h"
#include <stdlib.h>

enum { MOST_JOBS = 256, MOST_PATHS = 1024, LONGEST_WINDOW = 600 };

typedef struct {
    struct arg_str *old, *folder, *recordings, *window, *accepted, *format, *html, *jobs, *show;
} DiffArguments;

static bool read_window(const Options *options, const char *text, int *ticks) {
    char *end;
    double seconds = strtod(text, &end);
    if (!*end && seconds > 0 && seconds <= LONGEST_WINDOW) {
        *ticks = (int)greater((double)ticks_covering(seconds), 1);
        return true;
    }
    options_refuse(options, "--window must be more than 0 and at most %d seconds, not \"%s\"",
                   LONGEST_WINDOW, text);
    return false;
}

static bool check_operands(const Options *options, const DiffSetup *setup) {
    if (!option_folder_exists(options, setup->folder))
        return false;
    for (int i = 0; i < setup->recordings.count; i++)
        if (!file_exists(setup->recordings.items[i]))
            return !options_refuse(options, "no file \"%s\"", setup->recordings.items[i]);
    if (!folder_exists(setup->old) && !revision_exists(setup->old, setup->folder))
        return !options_refuse(options, "\"%s\" is neither a folder nor a revision that git knows",
                               setup->old);
    if (setup->shown && (setup->html_path || setup->as_json))
        return !options_refuse(options, "--show opens a window, and writes no report");
    return true;
}

static void add_word(char **line, const char *option, const char *word) {
    char *quoted = text_for_shell(word);
    text_append(line, " %s%s", option, quoted);
    free(quoted);
}

static char *command_again(const DiffArguments *given) {
    char *line = options_command_line("diff", ".");
    add_word(&line, given->old->sval[0][0] == '-' ? "./" : "", given->old->sval[0]);
    if (given->folder->count)
        add_word(&line, given->folder->sval[0][0] == '-' ? "./" : "", given->folder->sval[0]);
    for (int i = 0; i < given->recordings->count; i++)
        add_word(&line, "--recording ", given->recordings->sval[i]);
    if (given->window->count)
        add_word(&line, "--window ", given->window->sval[0]);
    return line;
}

static int show(const char *folder, const DiffMoment *moment) {
    Highlight highlight = {moment->tick, moment->actor, &moment->ghost, moment->ghost_first_tick};
    return play_offline((PlaySetup){folder, .last_tick = -1, .speed = 1, .windowed = true,
                                    .replay = &moment->log, .replay_name = moment->title,
                                    .as_recorded = true, .highlight = &highlight});
}

static int diff_as_given(const Options *options, const DiffArguments *given) {
    static const char *const FORMATS[] = {"text", "json", NULL};
    DiffSetup setup = {.old = given->old->sval[0],
                       .folder = option_text(given->folder, "."),
                       .recordings = {given->recordings->sval, given->recordings->count},
                       .accepted = {given->accepted->sval, given->accepted->count},
                       .html_path = option_text(given->html, NULL),
                       .shown = option_text(given->show, NULL)};
    uint64_t jobs = (uint64_t)processor_count();
    int format = 0;
    if (!option_whole(options, given->jobs, 1, MOST_JOBS, &jobs) ||
        !option_choice(options, given->format, FORMATS, &format) ||
        !read_window(options, option_text(given->window, "2"), &setup.window_ticks))
        return STATUS_WRONG_CALL;
    setup.jobs = (int)jobs;
    setup.as_json = format == 1;
    if (!check_operands(options, &setup))
        return STATUS_WRONG_CALL;
    if (!output_check(setup.html_path, "a web page", "<!DOCTYPE html>"))
        return STATUS_FAILED;
    char *command = command_again(given);
    setup.command = command;
    DiffMoment moment = {0};
    int status = !diff_run(setup, &moment) ? STATUS_FAILED
                 : setup.shown             ? show(setup.folder, &moment)
                                           : STATUS_OK;
    diff_moment_free(&moment);
    free(command);
    return status;
}

int command_diff(int count, char **arguments) {
    DiffArguments given = {
        .old = arg_str1(NULL, NULL, "OLD", "the old game: a folder, or a git revision"),
        .folder = option_folder(),
        .recordings = arg_strn(NULL, "recording", "FILE", 0, MOST_PATHS,
                               "play to compare (repeatable; default: all recorded tests)"),
        .window =
            arg_str0(NULL, "window", "SECONDS", "how much play to compare at once (default: 2)"),
        .accepted =
            arg_strn(NULL, "accept", "PATH", 0, MOST_PATHS,
                     "a file, folder or FILE:KEY that is meant to change play (repeatable)"),
        .format = arg_str0(NULL, "format", "text|json", "how to print the report (default: text)"),
        .html = arg_str0(NULL, "html", "FILE", "also write the report as a page with pictures"),
        .jobs = arg_str0(NULL, "jobs", "N", "run N at once (default: one for each processor)"),
        .show = arg_str0(NULL, "show", "PATH", "show that cause's first difference in a window"),
    };
    Options options = OPTIONS("diff", "Says what each change since OLD does to recorded play.",
                              given.old, given.folder, given.recordings, given.window,
                              given.accepted, given.format, given.html, given.jobs, given.show);
    int status;
    if (options_parse(&options, count, arguments, &status))
        status = diff_as_given(&options, &given);
    options_free(&options);
    return status;
}
