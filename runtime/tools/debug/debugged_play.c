#include "tools/debug/debugged_play.h"
#include <stdlib.h>

static Timeline *timeline_of(const DebuggedPlay *play) {
    return play->session->timeline;
}

static Game *game_of(void *context) {
    return ((DebuggedPlay *)context)->session->game;
}

static int64_t first_step(void *context) {
    const DebuggedPlay *play = context;
    const InputLog *replay = play->session->setup.replay;
    return timeline_of(play) ? timeline_first_tick(timeline_of(play))
           : replay          ? input_log_start(replay).carried.tick
                             : 0;
}

static void note_jump(DebuggedPlay *play) {
    if (!timeline_of(play))
        return;
    play->jump_count = timeline_jump_count(timeline_of(play));
    if (play->tools) {
        play->tools->time.shown_tick = play->session->game->world->tick;
        view_cut(play->tools->time.view);
    }
}

/* Not by the session, which would print an error anew at each visit to its tick. */
static void go_before(void *context, int64_t step) {
    DebuggedPlay *play = context;
    play->session->has_quit = false;
    play->starts_next = step <= first_step(play);
    if (!play->starts_next)
        timeline_seek(timeline_of(play), step - 1, &(ScriptError){0});
    note_jump(play);
}

static bool has_more(const DebuggedPlay *play) {
    return timeline_in_past(timeline_of(play)) || timeline_failure(timeline_of(play));
}

/* A session with no game is one whose start fails. */
static bool start_again(DebuggedPlay *play) {
    if (timeline_of(play)) {
        timeline_replay_start(timeline_of(play));
        play->session->halted = false;
    } else {
        session_restart(play->session);
    }
    note_jump(play);
    return timeline_of(play) != NULL;
}

static bool play_again(void *context) {
    DebuggedPlay *play = context;
    bool starts = play->starts_next;
    play->starts_next = false;
    play->is_repeating = true;
    bool has_played = starts ? start_again(play)
                      : timeline_in_past(timeline_of(play))
                          ? session_advance(play->session)
                          : has_more(play) && session_step(play->session, (InputFrame){0});
    play->is_repeating = false;
    play->session->has_quit =
        has_played && !starts && game_of(play)->quits && !play->session->setup.replay;
    return has_played;
}

static bool is_new(void *context, bool is_start) {
    const DebuggedPlay *play = context;
    return !play->is_repeating && (is_start || !timeline_in_past(timeline_of(play)));
}

static bool is_hushed(void *context) {
    const DebuggedPlay *play = context;
    return play->tools && play->tools->time.hushed && !play->is_repeating;
}

static bool runs(void *context) {
    const DebuggedPlay *play = context;
    return session_runs(play->session) && !(play->tools && play->tools->time.paused);
}

static bool notice_save(void *context) {
    DebuggedPlay *play = context;
    const Generation *running = timeline_of(play) ? timeline_newest_files(timeline_of(play)) : NULL;
    if (!game_folder_poll(&play->session->folder, running, &play->save))
        return false;
    if (!play->save.is_unchanged)
        return true;
    save_free(&play->save);
    return false;
}

static bool apply_save(void *context, int64_t step) {
    DebuggedPlay *play = context;
    Session *session = play->session;
    if (session->game)
        timeline_seek(session->timeline, step - 1, &(ScriptError){0});
    if (!session->game || (step <= first_step(play) && !session->setup.as_recorded)) {
        save_free(&play->save);
        bool has_started = session_start_over(session);
        note_jump(play);
        return has_started;
    }
    int reload_count = session->reload_count;
    session->saves_restart = false;
    session_take_save(session, &play->save);
    Problems problems = {0};
    bool is_applied = session->reload_count != reload_count &&
                      timeline_apply_newest(session->timeline, &problems);
    problems_print(&problems, stderr);
    problems_clear(&problems);
    note_jump(play);
    return is_applied;
}

static void lay_out(void *context, Devices *devices, ProblemPanel *problem, ViewLayout *layout) {
    (void)context, (void)problem;
    devices_free_mouse(devices);
    layout->stops_time = layout->hides_help = true;
}

/* The live tools could step the game, so they are out of the window until the stop ends. */
static void begin_stop(void *context, Game *game, const char *caption) {
    DebuggedPlay *play = context;
    if (!play->tools)
        return;
    View *view = play->tools->time.view;
    ActorId actor = game ? game->world->players[play->session->setup.player].actor : 0;
    play->caption = text_copy(caption);
    play->stop_frame =
        (ViewFrame){game ? game->world : NULL, game ? game->presentation : NULL, actor, .blend = 1,
                    .problem = {.text = play->caption, .status = "Stopped in the debugger"}};
    view_plug_in(view, (ViewPlugin){.lay_out = lay_out});
    view_cut(view);
    if (game)
        view_follow_tick(view, game->world, actor);
}

static bool show_stop(void *context) {
    const DebuggedPlay *play = context;
    return !play->tools || play->show(play->hooks.context, play->stop_frame);
}

static void end_stop(void *context) {
    DebuggedPlay *play = context;
    if (!play->tools)
        return;
    view_plug_in(play->tools->time.view, dock_plugin(&play->tools->dock));
    view_forget_presses(play->tools->time.view);
    play->tools->time.paused = false;
    free(play->caption);
}

GameTool debugged_play_begin(DebuggedPlay *play) {
    play->jump_count = -1;
    debugger_set_subject(play->debugger,
                         (DebugSubject){play, false, game_of, first_step, go_before, play_again,
                                        is_new, is_hushed, runs, notice_save, apply_save,
                                        begin_stop, show_stop, end_stop});
    return (GameTool){play->debugger, .attach = debugger_join};
}

bool debugged_play_is_behind(const DebuggedPlay *play) {
    return timeline_of(play) && play->jump_count == timeline_jump_count(timeline_of(play)) &&
           has_more(play) && !timeline_current_loop(timeline_of(play));
}

bool debugged_play_catch_up(DebuggedPlay *play) {
    if (!play_again(play))
        return false;
    if (play->tools)
        play->tools->time.shown_tick = play->session->game->world->tick;
    play->hooks.present(play->hooks.context);
    return true;
}
