#include "app/session.h"
#include "base/files.h"
#include "runner/recorded_test.h"
#include "timeline/replay.h"
#include <stdlib.h>

static const char PAUSED[] = "Play is paused just before this error";
static const char PLAYS_ON[] = "Not reloaded; the game plays on as it was";

static void clear_problem(Session *session) {
    free(session->problem);
    excerpt_free(&session->excerpt);
    session->problem = NULL;
    session->status = NULL;
}

/* Takes over `problem`, which is about `sources`. The one on show is not printed again. */
static void show_problem(Session *session, char *problem, const Sources *sources,
                         const char *status) {
    bool is_news = !session->problem || strcmp(problem, session->problem) != 0;
    clear_problem(session);
    session->problem = problem;
    session->excerpt = excerpt_take(sources, problem);
    session->status = status;
    if (!is_news)
        return;
    int first_line = (int)strcspn(problem, "\n");
    fprintf(stderr, "%.*s", first_line, problem);
    const Excerpt *excerpt = &session->excerpt;
    const char *line = excerpt->lines[excerpt->culprit];
    if (line)
        fprintf(stderr, "\n  %d | %s", excerpt->first_number + excerpt->culprit,
                line + strspn(line, " "));
    fprintf(stderr, "%s\n%s.\n", problem + first_line, status);
}

/* Shows them, if there are any, and leaves the list empty. */
static void show_problems(Session *session, Problems *problems, const char *status) {
    if (problems->count)
        show_problem(session, problems_text(problems),
                     &timeline_newest_files(session->timeline)->sources, status);
    problems_clear(problems);
}

static void end_game(Session *session) {
    const SessionDriver *driver = session->setup.driver;
    if (!session->game)
        return;
    timeline_destroy(session->timeline);
    if (driver)
        driver->destroy(driver->context, session->game);
    else
        game_destroy(session->game);
    session->game = NULL;
    session->timeline = NULL;
}

static void start_replay(Session *session, const Generation *generation, Problems *problems) {
    const InputLog *recorded = recording_log(session->setup.replay);
    InputLog log = generation ? rerun_on_files(recorded, generation) : input_log_copy(recorded);
    LogCursor cursor;
    session->game = rerun_start(&log, &cursor, session->setup.game, session->names, problems);
    if (session->game)
        session->timeline = timeline_open(session->game, &log, &cursor);
    input_log_free(&log);
}

static void start_recording(Session *session) {
    Problems problems = {0};
    const InputLog *log = timeline_log(session->timeline);
    session->recorder = recorder_create(session->setup.record_path, log, &log->end,
                                        session->game->world, &problems);
    session->record_failed = !session->recorder;
    timeline_set_recorder(session->timeline, session->recorder);
    show_problems(session, &problems, "Nothing is being recorded");
}

static void start_play(Session *session, Generation *generation, Problems *problems) {
    const SessionDriver *driver = session->setup.driver;
    Game *game = driver ? driver->create(driver->context, generation, problems)
                        : game_create(generation, session->setup.game, problems);
    if (!game)
        return;
    if (!driver && !game_start(game, session->setup.level, 1, problems)) {
        game_destroy(game);
        return;
    }
    session->game = game;
    session->timeline = timeline_create(game);
    if (session->setup.only_forward)
        timeline_set_budget(session->timeline, 0);
    if (driver)
        timeline_set_stepper(session->timeline, driver->step, driver->context);
    if (session->setup.record_path)
        start_recording(session);
}

static void apply(Session *session, const Sources *sources, Problems *problems) {
    Sources own = sources_copy(sources);
    Generation *generation = generation_create(&own, session->names, problems);
    if (!generation)
        return;
    if (session->saves_restart)
        end_game(session);
    session->start_count += !session->game;
    if (session->game)
        session->reload_count += timeline_reload(session->timeline, generation, problems);
    else if (session->setup.replay)
        start_replay(session, generation, problems);
    else
        start_play(session, generation, problems);
    if (problems->count == 0) {
        problems_print(&generation->content->warnings, stderr);
        session->halted = false;
        if (session->setup.advises)
            advisor_examine(&session->advisor, generation);
    }
    generation_release(generation);
}

static void take_files(Session *session, const Sources *sources, Problems *problems) {
    const GameSetup *game = &session->setup.game;
    bool was_playing = session->game != NULL;
    clear_problem(session);
    if (problems->count == 0)
        apply(session, sources, problems);
    const char *status = !session->game    ? "The game has not started"
                         : session->halted ? "Not reloaded; play is still paused"
                                           : PLAYS_ON;
    if (problems->count)
        show_problem(session, problems_text(problems), sources, status);
    else if (was_playing && game->log)
        game->log(game->log_context, "Reloaded.");
}

static void load(Session *session, bool is_first) {
    Problems problems = {0};
    Sources sources = {0};
    if (session->setup.as_recorded && !session->game)
        start_replay(session, NULL, &problems);
    else
        sources_reread(&sources,
                       session->game ? &timeline_newest_files(session->timeline)->sources : NULL,
                       session->setup.folder, session->setup.driver != NULL, &problems);
    bool half_written = !is_first && watch_disturbed(session->watch);
    bool unchanged =
        session->game && !session->problem && problems.count == 0 &&
        (is_first || sources_equal(&sources, &timeline_newest_files(session->timeline)->sources));
    if (!half_written && !unchanged)
        take_files(session, &sources, &problems);
    sources_free(&sources);
    problems_clear(&problems);
}

Session *session_create(SessionSetup setup) {
    Session *session = memory_alloc(sizeof *session);
    *session =
        (Session){.setup = setup, .names = names_create(), .watch = watch_create(setup.folder)};
    if (!session->watch)
        fprintf(stderr, "%s: cannot be watched, so saves will not be applied: %m\n", setup.folder);
    load(session, true);
    return session;
}

bool session_destroy(Session *session) {
    Problems problems = {0};
    end_game(session);
    bool recorded = (!session->recorder || recorder_close(session->recorder, &problems)) &&
                    !session->record_failed;
    problems_print(&problems, stderr);
    problems_clear(&problems);
    if (session->watch)
        watch_destroy(session->watch);
    advisor_free(&session->advisor);
    names_destroy(session->names);
    clear_problem(session);
    free(session);
    return recorded;
}

void session_take_saves(Session *session) {
    Problems problems = {0};
    if (session->watch && watch_settled(session->watch))
        load(session, false);
    advisor_poll(&session->advisor, &session->setup.game);
    if (session->recorder && !recorder_poll(session->recorder, &problems)) {
        session->record_failed = true;
        show_problems(session, &problems, "The recording has ended");
    }
}

void session_restart(Session *session) {
    end_game(session);
    load(session, true);
}

bool session_runs(const Session *session) {
    return session->game && !session->halted;
}

/* Halts on an error, or lifts a halt. */
static bool note_outcome(Session *session, bool succeeded, const ScriptError *error) {
    if (!succeeded)
        show_problem(session, script_error_text(error), &session->game->generation->sources,
                     PAUSED);
    else if (session->halted)
        clear_problem(session);
    session->halted = !succeeded;
    return succeeded;
}

void session_resume(Session *session) {
    Problems problems = {0};
    if (!timeline_current_loop(session->timeline))
        timeline_resume(session->timeline, &problems);
    show_problems(session, &problems, PLAYS_ON);
}

bool session_step(Session *session, InputFrame frame) {
    if (timeline_current_loop(session->timeline))
        return session_advance(session);
    session_resume(session);
    TickInput input = {.present = 1, .driven = 1, .frames = {frame}};
    ScriptError error;
    return note_outcome(session, timeline_step(session->timeline, &input, &error), &error);
}

bool session_advance(Session *session) {
    ScriptError error;
    return note_outcome(session, timeline_advance(session->timeline, &error), &error);
}

bool session_seek(Session *session, int64_t tick) {
    ScriptError error;
    return note_outcome(session, timeline_seek(session->timeline, tick, &error), &error);
}

bool session_loop(Session *session, int64_t first_tick, int64_t last_tick) {
    Problems problems = {0};
    bool loops = timeline_loop(session->timeline, first_tick, last_tick, &problems);
    if (loops)
        note_outcome(session, true, NULL);
    show_problems(session, &problems, "The loop has not started");
    return loops;
}

bool session_console(Session *session, const char *text, ActorId inspected, char **answer) {
    ConsoleLine line = {.text = text, .inspected = inspected};
    return timeline_console(session->timeline, &line, answer) && note_outcome(session, true, NULL);
}

static char *free_test_path(const char *folder) {
    for (int number = 1;; number++) {
        char *path = text_format("%s/tests/scenarios/recorded_%d_test.lua", folder, number);
        if (!file_exists(path))
            return path;
        free(path);
    }
}

bool session_write_test(Session *session, char **message) {
    const InputLog *log = timeline_log(session->timeline);
    const Generation *newest = timeline_newest_files(session->timeline);
    const World *world = session->game->world;
    if (session->setup.driver) {
        *message = text_copy("This is a test already.");
        return false;
    }
    char *path = free_test_path(session->setup.folder);
    Problems problems = {0};
    bool written = recorded_test_write(path, log, world->tick, newest, &problems);
    char *difference = written ? replay_against_world(log, newest, world) : NULL;
    *message = written ? text_format("Wrote %s.", path + strlen(session->setup.folder) + 1)
                       : problems_text(&problems);
    if (difference)
        text_append(message, "\n" RECORDED_TEST_WARNING "\n%s", difference);
    free(difference);
    free(path);
    problems_clear(&problems);
    return written;
}

const Actor *session_actor(const Session *session) {
    const World *world = session->game ? session->game->world : NULL;
    return world ? actor_find(world, world->players[0].actor) : NULL;
}

void session_check_effects(Session *session) {
    ScriptError error;
    Presentation *presentation = session->game ? session->game->presentation : NULL;
    if (presentation && presentation_take_error(presentation, &error) && !session->problem)
        show_problem(session, script_error_text(&error), &session->game->generation->sources,
                     "An effect failed; the game plays on");
}
