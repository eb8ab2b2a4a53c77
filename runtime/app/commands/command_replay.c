#include "app/commands/commands.h"
#include "app/options/options.h"
#include "app/play/local_player.h"
#include "platform/files/files.h"
#include "timeline/recording/replay.h"
#include "tools/playtest/extract.h"
#include "tools/playtest/film.h"
#include "tools/recorded/recorded_test.h"
#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    const char *path, *folder;
    const char *test_path;      /* or NULL */
    int within;                 /* for the test */
    const char *extract_folder; /* or NULL */
    FilmSetup film;             /* its path may be NULL */
    int player;                 /* whose view, from 0 */
    bool has_folder, as_recorded, shows, is_damaged;
} Replay;

/* Whether it came out the same, with no error. */
static bool compare(const Replay *replay, const Recording *recording, const Generation *files,
                    Problems *problems) {
    ReplayResult result;
    if (!replay_recording(
            recording, files,
            (GameSetup){.log = replay->shows || replay->film.path ? NULL : print_line}, &result,
            problems))
        return false;
    bool is_clean = !result.difference && !result.error;
    if (result.error)
        printf("%s: %s\n", replay->path, result.error);
    if (result.difference)
        printf("%s: the first difference is at tick %" PRId64 "\n%s\n", replay->path, result.tick,
               result.difference);
    if (is_clean && replay->is_damaged)
        puts("Its sound part plays the same.");
    else if (is_clean)
        puts("No difference.");
    fputs(result.notes ? result.notes : "", stdout);
    if (result.hash)
        print_final_hash(result.tick, result.hash);
    replay_result_free(&result);
    return is_clean;
}

static void warn_if_never_run(const Replay *replay) {
    char *tests = text_format("%s/tests", replay->folder);
    if (!text_ends_with(replay->test_path, "_test.lua") ||
        !file_is_within(replay->test_path, tests))
        fputs("warning: riposte test runs only files under tests/ that end in _test.lua\n", stderr);
    free(tests);
}

static bool write_test(const Replay *replay, const Recording *recording, const Generation *files,
                       Problems *problems) {
    const char *error = recording_facts(recording)->error;
    const InputLog *whole = recording_log(recording);
    bool is_cut = recorded_test_is_too_long(whole);
    InputLog log = is_cut ? replay_from_last_load(whole) : input_log_copy(whole);
    bool is_written =
        recorded_test_write(replay->test_path, &log,
                            (RecordedTestSetup){error != NULL, 0, replay->within}, files, problems);
    input_log_free(&log);
    if (!is_written)
        return false;
    printf("Wrote %s%s.\n", replay->test_path, is_cut ? ", from the last level load" : "");
    warn_if_never_run(replay);
    ReplayResult result;
    if (problems->count || !replay_recording(recording, files, (GameSetup){0}, &result, problems))
        return false;
    if (result.difference)
        fprintf(stderr, RECORDED_TEST_WARNING "\nat tick %" PRId64 ", %s\n", result.tick,
                result.difference);
    if (result.error)
        problems_add(problems, "%s: %s\n%s: this test passes, and so does not guard against that",
                     replay->path, result.error, replay->test_path);
    else if (error)
        fprintf(stderr, "The test gets past the error on which the recorded play stopped:\n%s\n",
                error);
    replay_result_free(&result);
    return problems->count == 0;
}

static bool use_recording(const Replay *replay, const Recording *recording) {
    Problems problems = {0};
    Names *names = names_create();
    Generation *files =
        replay->as_recorded ? NULL : generation_read(replay->folder, false, names, &problems);
    bool succeeded = (files || replay->as_recorded) && (replay->test_path ? write_test : compare)(
                                                           replay, recording, files, &problems);
    problems_print(&problems, stderr);
    problems_clear(&problems);
    generation_release(files);
    names_destroy(names);
    return succeeded;
}

/* The first difference is printed before the window opens, to say where to look. */
static bool show(const Replay *replay, const Recording *recording) {
    bool is_same = use_recording(replay, recording);
    PlaySetup setup = {replay->folder,
                       .last_tick = -1,
                       .speed = 1,
                       .windowed = true,
                       .replay = recording_log(recording),
                       .replay_name = replay->path,
                       .as_recorded = replay->as_recorded,
                       .player = replay->player};
    return play_offline(setup) == STATUS_OK && is_same;
}

/* A difference is printed first, since the film then shows something that nobody played. */
static bool make_film(const Replay *replay, const Recording *recording) {
    bool is_same = replay->as_recorded || use_recording(replay, recording);
    FilmSetup setup = replay->film;
    setup.player = replay->player;
    setup.folder = replay->folder;
    setup.as_recorded = replay->as_recorded;
    return film_recording(recording, setup) && is_same;
}

static bool extract(const Replay *replay, const Recording *recording) {
    Problems problems = {0};
    char *done = extract_recording(recording, replay->extract_folder, &problems);
    if (done)
        printf("%s.\n", done);
    problems_print(&problems, stderr);
    problems_clear(&problems);
    bool is_done = done != NULL;
    free(done);
    return is_done;
}

/* A report is about the game that its playtester had, unless another is named. */
static void take_up_report(Replay *replay, const PlaytestReport *report) {
    char *text = playtest_report_text(report);
    fputs(text, stdout);
    free(text);
    if (report->screenshot.size && !replay->extract_folder)
        puts("It has a screenshot, which --extract DIR writes.");
    replay->as_recorded |= !replay->has_folder && !replay->test_path;
}

static bool has_player(const Replay *replay, const InputLog *log) {
    unsigned present = input_log_start(log).players;
    LogCursor cursor = {0};
    for (LogEntry entry; !(present >> replay->player & 1) && input_log_read(log, &cursor, &entry);)
        present |= cursor.input.present;
    return present >> replay->player & 1;
}

static bool do_as_asked(const Replay *replay, const Recording *recording) {
    if (replay->player && !has_player(replay, recording_log(recording))) {
        fprintf(stderr, "%s: there is no player %d in this recording\n", replay->path,
                replay->player + 1);
        return false;
    }
    return (replay->extract_folder ? extract
            : replay->film.path    ? make_film
            : replay->shows        ? show
                                   : use_recording)(replay, recording);
}

/* A game that is killed leaves a good recording, unless it had played nothing. */
static void check_ending(const char *path, const Recording *recording, Problems *problems) {
    int64_t last_tick = recording_log(recording)->end.tick;
    bool is_unfinished = recording_facts(recording)->is_unfinished;
    if (is_unfinished && last_tick == 0)
        problems_add(problems, "%s: this recording breaks off before its first tick", path);
    else if (is_unfinished)
        fprintf(stderr,
                "%s: warning: this recording breaks off after tick %" PRId64 "; its game was "
                "killed, crashed or is still running, or the file was cut short\n",
                path, last_tick);
    else if (last_tick == 0)
        fprintf(stderr, "%s: warning: this recording holds no play, only the game's start\n", path);
}

/* A damaged recording is a problem found, even though its sound part is used. */
static int replay_file(Replay replay) {
    Problems problems = {0};
    Recording *recording = recording_read(replay.path, &problems);
    if (problems.count == 0)
        check_ending(replay.path, recording, &problems);
    problems_print(&problems, stderr);
    replay.is_damaged = problems.count > 0;
    if (recording && recording_facts(recording)->report)
        take_up_report(&replay, recording_facts(recording)->report);
    bool succeeded = recording && do_as_asked(&replay, recording) && !replay.is_damaged;
    problems_clear(&problems);
    if (recording)
        recording_destroy(recording);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}

static int replay_as_given(const Options *options, const Replay *replay) {
    if (!file_exists(replay->path))
        return options_refuse(options, "no file \"%s\"", replay->path);
    if (replay->as_recorded && replay->test_path)
        return options_refuse(options, "a test runs on today's files, so --to-test cannot go with "
                                       "--as-recorded");
    if ((replay->extract_folder || replay->film.path) &&
        (replay->shows || replay->test_path || (replay->extract_folder && replay->film.path)))
        return options_refuse(options, "choose one of --extract, --video, --show and --to-test");
    if (replay->film.first_tick > replay->film.last_tick)
        return options_refuse(options, "--first-tick must not come after --last-tick");
    if (replay->within != EXACT_ROWS && !replay->test_path)
        return options_refuse(options, "--within goes only with --to-test");
    return option_folder_exists(options, replay->folder) ? replay_file(*replay) : STATUS_WRONG_CALL;
}

int command_replay(int count, char **arguments) {
    struct arg_str *file =
        arg_str1(NULL, NULL, "FILE", "a recording from play --record, or a report");
    struct arg_str *folder = option_folder();
    struct arg_lit *as_recorded =
        arg_lit0(NULL, "as-recorded", "use the files and reloads in the recording");
    struct arg_str *to_test = arg_str0(NULL, "to-test", "FILE", "write the play as a Lua test");
    struct arg_str *within =
        arg_str0(NULL, "within", "TICKS", "have the test check only outcomes, with this tolerance");
    struct arg_lit *shows = arg_lit0(NULL, "show", "play it in a window, with the live tools");
    struct arg_str *extract_to =
        arg_str0(NULL, "extract", "DIR", "write the recorded game's files into a new folder");
    struct arg_str *video =
        arg_str0(NULL, "video", "FILE", "write the play as a film, through ffmpeg");
    struct arg_str *from = arg_str0(NULL, "first-tick", "N", "start the film at this tick");
    struct arg_str *to = arg_str0(NULL, "last-tick", "N", "end the film at this tick");
    struct arg_str *viewer =
        arg_str0(NULL, "player", "N", "show or film it as this player saw it (default: 1)");
    Options options = OPTIONS(
        "replay", "Replays a recording against today's files, and reports the first difference.",
        file, folder, as_recorded, to_test, within, shows, extract_to, video, from, to, viewer);
    int status;
    if (options_parse(&options, count, arguments, &status)) {
        uint64_t tolerance = 0, first = 0, last = INT32_MAX, player = 1;
        bool has_ticks = option_whole(&options, viewer, 1, MOST_PLAYERS, &player) &&
                         option_whole(&options, from, 0, INT32_MAX, &first) &&
                         option_whole(&options, to, 0, INT32_MAX, &last) &&
                         option_whole(&options, within, 0, INT32_MAX, &tolerance);
        Replay replay = {.path = file->sval[0],
                         .folder = option_text(folder, "."),
                         .test_path = option_text(to_test, NULL),
                         .within = within->count ? (int)tolerance : EXACT_ROWS,
                         .extract_folder = option_text(extract_to, NULL),
                         .film = {option_text(video, NULL), .first_tick = (int64_t)first,
                                  .last_tick = (int64_t)last},
                         .player = (int)player - 1,
                         .has_folder = folder->count > 0,
                         .as_recorded = as_recorded->count > 0,
                         .shows = shows->count > 0};
        if ((from->count || to->count) && !video->count)
            status = options_refuse(&options, "--first-tick and --last-tick are for --video");
        else if (viewer->count && !video->count && !shows->count)
            status = options_refuse(&options, "--player is for --show and --video");
        else
            status = has_ticks ? replay_as_given(&options, &replay) : STATUS_WRONG_CALL;
    }
    options_free(&options);
    return status;
}
