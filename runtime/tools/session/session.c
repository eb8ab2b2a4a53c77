#include "tools/session/session.h"
#include "platform/files/output.h"
#include "sim/play/player.h"
#include "timeline/game/level_load.h"
#include "timeline/recording/replay.h"
#include "tools/recorded/recorded_test.h"
#include <stdlib.h>

static Generation *newest_files(const Session *session) {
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
    const InputLog *recorded = session->setup.replay;
    InputLog log = generation ? rerun_on_files(recorded, generation) : input_log_copy(recorded);
    LogCursor cursor;
    session->game =
        rerun_start(&log, &cursor, session->setup.game, session->folder.names, problems);
    if (session->game) {
        session->game->viewer = session->setup.player;
        session->timeline = timeline_open(session->game, &log, &cursor);
    }
    input_log_free(&log);
}

static void start_recording(Session *session) {
    Problems problems = {0};
    const InputLog *log = timeline_log(session->timeline);
    const char *path = session->next_record_path ? session->next_record_path : session->record_path;
    session->recorder = recorder_create(path, log, &log->end, session->game, &problems);
    session->record_failed = !session->recorder;
    timeline_set_recorder(session->timeline, session->recorder);
    show_problems(session, &problems, "Nothing is being recorded");
}

/* NULL, with problems added, if it does not start. It starts as the `old` world did, if there is
   one and its level still exists. */
static Game *make_game(const Session *session, GameSetup setup, Generation *generation,
                       const World *old, Problems *problems) {
    const SessionDriver *driver = session->setup.driver;
    if (driver)
        return driver->create(driver->context, generation, problems);
    Game *game = game_create(generation, setup, problems);
    const SaveFile *save = session->setup.save;
    Carryover carried = {.progress = save ? save->progress : NULL, .names = {session->setup.name}};
    const char *level = session->setup.level;
    if (old && content_find(generation->content->levels, old->level->name)) {
        Carryover arrival = level_load_last(old).carried;
        level = old->level->name;
        carried.marker = arrival.marker;
        carried.progress = arrival.progress;
    }
    if (!game || game_start_from(game, level, 1, &carried, problems))
        return game;
    game_destroy(game);
    return NULL;
}

/* `game` may be NULL. */
static void start_play(Session *session, Game *game) {
    const SessionDriver *driver = session->setup.driver;
    if (!game)
        return;
    session->game = game;
    session->timeline = timeline_create(game);
    if (session->setup.only_forward)
        timeline_set_budget(session->timeline, 0);
    if (driver)
        timeline_set_stepper(session->timeline, driver->step, driver->context);
    if (session->record_path)
        start_recording(session);
}

static void note_accepted(Session *session, const Generation *generation) {
    problems_print(&generation->content->warnings, stderr);
    session->halted = false;
    if (session->setup.advises)
        background_check_examine(&session->background_check, session->folder.path,
                                 session->folder.with_tests);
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
        start_play(session, make_game(session, session->setup.game, generation, NULL, problems));
    if (problems->count == 0)
        note_accepted(session, generation);
}

static void log_line(const Session *session, const char *line) {
    const GameSetup *game = &session->setup.game;
    if (game->log)
        game->log(game->log_context, line);
}

/* Whether files that were refused are sound, and only do not fit the game as it stands. */
static bool would_start(const Session *session, Generation *generation) {
    if (!generation || session->setup.driver || session->setup.replay ||
        session->setup.only_forward)
        return false;
    Problems problems = {0};
    GameSetup unheard = {.seed = session->setup.game.seed,
                         .presents = session->setup.game.presents};
    Game *game = make_game(session, unheard, generation, NULL, &problems);
    problems_clear(&problems);
    if (game)
        game_destroy(game);
    return game != NULL;
}

static const char *status_of_refusal(const Session *session, Generation *generation) {
    if (!session->game)
        return NOT_STARTED;
    if (would_start(session, generation))
        return "Not reloaded; Shift+F5 restarts the level under these files";
    return session->halted ? "Not reloaded; play is still paused" : NOT_RELOADED;
}

void session_take_save(Session *session, Save *save) {
    bool was_playing = session->game != NULL;
    if (!save->is_unchanged || session->problem.text) {
        kept_problem_clear(&session->problem);
        if (was_playing)
            reload_report_clear(&session->game->reload_report);
        Generation *generation = save_load(save, session->folder.names, newest_files(session));
        if (generation)
            apply(session, generation, &save->problems);
        if (save->problems.count) {
            kept_problem_report(&session->problem, problems_text(&save->problems), &save->sources,
                                status_of_refusal(session, generation));
        } else if (was_playing) {
            char *text = reload_report_text(&session->game->reload_report, "Reloaded");
            log_line(session, text);
            free(text);
        }
        generation_release(generation);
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
        session_take_save(session, &save);
}

Session *session_create(SessionSetup setup) {
    Session *session = memory_alloc(sizeof *session);
    *session =
        (Session){.setup = setup, .folder = game_folder_open(setup.folder, setup.driver != NULL)};
    if (!setup.starts_later)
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
                    !session->record_failed && !session->recording_was_lost &&
                    !session->save_failed;
    free(session->next_record_path);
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
        session_take_save(session, &save);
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

/* What was played before a restart may be just what was worth keeping. */
static void move_to_next_recording(Session *session) {
    Problems problems = {0};
    session->recording_was_lost |=
        session->record_failed ||
        (session->recorder && !recorder_close(session->recorder, &problems));
    problems_print(&problems, stderr);
    problems_clear(&problems);
    session->recorder = NULL;
    const char *path = session->record_path, *ending = text_ends_with(path, ".rec") ? ".rec" : "";
    char *stem = text_copy_part(path, strlen(path) - strlen(ending));
    free(session->next_record_path);
    session->next_record_path = output_free_name(stem, ending);
    free(stem);
}

bool session_start_over(Session *session) {
    if (!session->game || session->setup.driver || session->setup.replay) {
        session_restart(session);
        return session->game != NULL;
    }
    Save save = game_folder_read(&session->folder, NULL);
    Generation *generation = save_load(&save, session->folder.names, NULL);
    Game *game = generation ? make_game(session, session->setup.game, generation,
                                        session->game->world, &save.problems)
                            : NULL;
    kept_problem_clear(&session->problem);
    if (game) {
        end_game(session);
        if (session->record_path)
            move_to_next_recording(session);
        session->start_count++;
        start_play(session, game);
        note_accepted(session, generation);
        char *line = text_copy("Restarted.");
        if (session->recorder)
            text_append(&line, " Now recording to %s.", session->next_record_path);
        log_line(session, line);
        free(line);
    } else {
        kept_problem_report(&session->problem, problems_text(&save.problems), &save.sources,
                            "Not restarted; the game is as it was");
    }
    generation_release(generation);
    save_free(&save);
    return game != NULL;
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

/* Where a server's recording is played on from, the other players stay, and let go of everything.
 */
static TickInput input_of_all(const Game *game, InputFrame frame) {
    TickInput input = {.present = (uint16_t)(1U << game->viewer)};
    for (int i = 0; i < MOST_PLAYERS; i++) {
        const Player *player = &game->world->players[i];
        input.present |= (uint16_t)(player->present << i);
        if (player->present)
            input.frames[i] = player_resting_frame(actor_find(game->world, player->actor));
    }
    input.driven = input.present;
    input.frames[game->viewer] = frame;
    return input;
}

bool session_step(Session *session, InputFrame frame) {
    if (timeline_current_loop(session->timeline))
        return session_advance(session);
    session_resume(session);
    TickInput input = input_of_all(session->game, frame);
    ScriptError error;
    if (!note_outcome(session, timeline_step(session->timeline, &input, &error), &error))
        return false;
    Problems problems = {0};
    if (session->setup.save)
        session->save_failed |= !save_file_keep(session->setup.save, session->game, &problems);
    show_problems(session, &problems, "Progress was not saved");
    session->has_quit = session->game->quits && !session->setup.driver && !session->setup.replay;
    return true;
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
    ConsoleLine line = {.text = text, .player = session->game->viewer, .inspected = inspected};
    return timeline_console(session->timeline, &line, answer) && note_outcome(session, true, NULL);
}

bool session_write_test(Session *session, ActorId inspected, char **message) {
    const Generation *newest = newest_files(session);
    const World *world = session->game->world;
    if (session->setup.driver) {
        *message = text_copy("This is a test already.");
        return false;
    }
    char *name = game_folder_new_test(session->setup.folder, "tests/scenarios/recorded");
    char *path = text_format("%s/%s", session->setup.folder, name);
    Problems problems = {0};
    InputLog whole = timeline_copy_play(session->timeline);
    InputLog log = rerun_from_last_load(&whole, session->game);
    input_log_free(&whole);
    const char *error = timeline_failure(session->timeline);
    bool written = recorded_test_write(
        path, &log, (RecordedTestSetup){error != NULL, inspected, EXACT_ROWS}, newest, &problems);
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
    return world ? actor_find(world, world->players[session->game->viewer].actor) : NULL;
}
