#include "tools/session/session.h"
#include "timeline/replay.h"
#include "tools/test/recorded_test.h"
#include <stdlib.h>

static const Generation *newest_files(const Session *session) {
    return session->game ? timeline_newest_files(session->timeline) : NULL;
}

/* Shows them, if there are any, and leaves the list empty. */
static void show_problems(Session *session, Problems *problems, const char *status) {
    if (problems->count)
        kept_problem_report(&session->problem, problems_text(problems),
                            &newest_files(session)->sources, status);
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
    session->game =
        rerun_start(&log, &cursor, session->setup.game, session->folder.names, problems);
    if (session->game)
        session->timeline = timeline_open(session->game, &log, &cursor);
    input_log_free(&log);
}

static void start_recording(Session *session) {
    Problems problems = {0};
    const InputLog *log = timeline_log(session->timeline);
    session->recorder =
        recorder_create(session->record_path, log, &log->end, session->game, &problems);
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
    if (session->record_path)
        start_recording(session);
}

static void apply(Session *session, Generation *generation, Problems *problems) {
    if (session->saves_restart)
        end_game(session);
    session->start_count += !session->game;
    if (session->game)
        session->reload_count += timeline_reload(session->timeline, generation, problems);
    else if (session->setup.replay)
        start_replay(session, session->setup.as_recorded ? NULL : generation, problems);
    else
        start_play(session, generation, problems);
    if (problems->count == 0) {
        problems_print(&generation->content->warnings, stderr);
        session->halted = false;
        if (session->setup.advises)
            background_check_examine(&session->background_check, session->folder.path,
                                     session->folder.with_tests);
    }
}

/* Releases the save. One that changes nothing still lifts a halt or takes away an old problem. */
static void take_save(Session *session, Save *save) {
    const GameSetup *game = &session->setup.game;
    bool was_playing = session->game != NULL;
    if (!save->is_unchanged || session->problem.text) {
        kept_problem_clear(&session->problem);
        Generation *generation = save_load(save, session->folder.names);
        if (generation)
            apply(session, generation, &save->problems);
        generation_release(generation);
        const char *status = !session->game    ? NOT_STARTED
                             : session->halted ? "Not reloaded; play is still paused"
                                               : NOT_RELOADED;
        if (save->problems.count)
            kept_problem_report(&session->problem, problems_text(&save->problems), &save->sources,
                                status);
        else if (was_playing && game->log)
            game->log(game->log_context, "Reloaded.");
    }
    save_free(save);
}

static void begin_game(Session *session) {
    Save save = {0};
    if (session->setup.as_recorded)
        start_replay(session, NULL, &save.problems);
    else
        save = game_folder_read(&session->folder, NULL);
    if (!session->game)
        take_save(session, &save);
}

Session *session_create(SessionSetup setup) {
    Session *session = memory_alloc(sizeof *session);
    *session =
        (Session){.setup = setup, .folder = game_folder_open(setup.folder, setup.driver != NULL)};
    begin_game(session);
    return session;
}

void session_record(Session *session, const char *path) {
    session->record_path = path;
    if (session->game)
        start_recording(session);
}

bool session_destroy(Session *session) {
    Problems problems = {0};
    end_game(session);
    bool recorded = (!session->recorder || recorder_close(session->recorder, &problems)) &&
                    !session->record_failed;
    problems_print(&problems, stderr);
    problems_clear(&problems);
    background_check_free(&session->background_check);
    game_folder_close(&session->folder);
    kept_problem_clear(&session->problem);
    free(session);
    return recorded;
}

void session_take_saves(Session *session) {
    Problems problems = {0};
    Save save;
    if (game_folder_poll(&session->folder, newest_files(session), &save))
        take_save(session, &save);
    background_check_poll(&session->background_check, &session->setup.game);
    if (session->recorder && !recorder_poll(session->recorder, &problems)) {
        session->record_failed = true;
        show_problems(session, &problems, "The recording has ended");
    }
}

void session_restart(Session *session) {
    end_game(session);
    begin_game(session);
}

bool session_runs(const Session *session) {
    return session->game && !session->halted;
}

/* Halts on an error, or lifts a halt. */
static bool note_outcome(Session *session, bool succeeded, const ScriptError *error) {
    if (!succeeded)
        kept_problem_report(&session->problem, script_error_text(error),
                            &session->game->generation->sources,
                            "Play is paused just before this error");
    else if (session->halted)
        kept_problem_clear(&session->problem);
    session->halted = !succeeded;
    return succeeded;
}

void session_resume(Session *session) {
    Problems problems = {0};
    if (!timeline_current_loop(session->timeline))
        timeline_resume(session->timeline, &problems);
    show_problems(session, &problems, NOT_RELOADED);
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

bool session_write_test(Session *session, char **message) {
    const Generation *newest = newest_files(session);
    const World *world = session->game->world;
    if (session->setup.driver) {
        *message = text_copy("This is a test already.");
        return false;
    }
    char *name = game_folder_new_test(session->setup.folder, "tests/scenarios/recorded");
    char *path = text_format("%s/%s", session->setup.folder, name);
    Problems problems = {0};
    InputLog log = timeline_copy_play(session->timeline);
    const char *error = timeline_failure(session->timeline);
    bool written = recorded_test_write(path, &log, error != NULL, newest, &problems);
    char *difference = written ? replay_against_world(&log, newest, world) : NULL;
    *message = written ? text_format("Wrote %s.", name) : problems_text(&problems);
    for (int i = 0; written && i < problems.count; i++)
        text_append(message, "\n%s", problems.items[i]);
    if (error && problems.count == 0)
        text_append(message,
                    "\nwarning: a fresh run does not meet the error that stopped the play, "
                    "so the test passes:\n%s",
                    error);
    if (difference)
        text_append(message, "\n" RECORDED_TEST_WARNING "\n%s", difference);
    input_log_free(&log);
    free(difference);
    free(path);
    free(name);
    problems_clear(&problems);
    return written;
}

const Actor *session_actor(const Session *session) {
    const World *world = session->game ? session->game->world : NULL;
    return world ? actor_find(world, world->players[0].actor) : NULL;
}
