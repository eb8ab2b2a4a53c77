/* Playing alone: a session, with the live tools if there is a window. */
#include "app/play/frame_loop.h"
#include "platform/clock.h"
#include "tools/debug/debugged_play.h"
#include "tools/live/live_tools.h"
#include "tools/live/profiler.h"

/* A frame stops stepping after this long, so that the window and saves are still served; time that
   is owed beyond MOST_OWED is forgiven, so that a stall is not followed by a rush. */
#define LONGEST_STEPPING 0.05
#define MOST_OWED 0.25

typedef struct {
    LocalPlayer player;
    Session *session;
    LiveTools *tools; /* NULL without a window, and in an exported game */
    Profiler profiler;
    DebuggedPlay debugged;        /* its debugger is NULL if none can come */
    int start_count;              /* the session's, as last seen */
    bool cannot_record;           /* from the start of a game */
    double ticks_owed, owed_time; /* the second is when the first was reckoned */
} Offline;

static void log_line(void *context, const char *line) {
    const Offline *offline = context;
    Debugger *debugger = offline->debugged.debugger;
    if (!(offline->tools && offline->tools->time.hushed) &&
        (!debugger || debugger_take_log(debugger, line)))
        local_player_log(&offline->player, line);
}

static ActorId followed_actor(const Offline *offline) {
    if (offline->player.setup.tests && offline->session->game)
        return test_show_viewer(offline->player.setup.tests).actor;
    const Actor *actor = session_actor(offline->session);
    return actor ? actor->entity.id : 0;
}

static void present_tick(void *context) {
    Offline *offline = context;
    Game *game = offline->session->game;
    if (offline->player.setup.tests) {
        test_show_present(offline->player.setup.tests, offline->player.view,
                          offline->player.debug_view);
        return;
    }
    Viewer viewer = local_player_follow_tick(&offline->player, game, followed_actor(offline));
    game_present(game, &viewer);
    local_player_start_effects(&offline->player, game);
}

static bool play_tick(void *context) {
    Offline *offline = context;
    session_resume(offline->session);
    return session_step(offline->session,
                        local_player_take_input(&offline->player, offline->session->game,
                                                session_actor(offline->session)));
}

static bool run_tick(Offline *offline) {
    if (offline->debugged.debugger && debugger_holds_play(offline->debugged.debugger))
        return false;
    if (debugged_play_is_behind(&offline->debugged))
        return debugged_play_catch_up(&offline->debugged);
    if (offline->tools)
        return time_control_run(&offline->tools->time);
    if (!(offline->player.setup.replay ? session_advance(offline->session) : play_tick(offline)))
        return false;
    present_tick(offline);
    return true;
}

static bool time_passes(const Offline *offline) {
    return session_runs(offline->session) && !(offline->tools && offline->tools->time.paused) &&
           !reporter_is_asking(offline->player.setup.reporter);
}

/* 0 is as fast as possible. */
static double speed_of(const Offline *offline) {
    double share = offline->tools ? time_control_speed(&offline->tools->time) : 1;
    double asked = offline->player.setup.speed == 0 && share < 1 ? 1 : offline->player.setup.speed;
    const Game *game = offline->session->game;
    return asked * share * (game ? game->world->time_scale : 1);
}

static bool at_last_tick(const Offline *offline) {
    const Game *game = offline->session->game;
    int64_t last_tick = offline->player.setup.last_tick;
    return game &&
           (offline->session->has_quit || (last_tick >= 0 && game->world->tick >= last_tick));
}

static void step_for(Offline *offline, double seconds) {
    double speed = speed_of(offline), stop = clock_seconds() + LONGEST_STEPPING;
    offline->ticks_owed += lesser(seconds, MOST_OWED) * speed * TICK_RATE;
    while ((speed == 0 || offline->ticks_owed >= 1) && !at_last_tick(offline) &&
           clock_seconds() < stop) {
        if (!run_tick(offline))
            break;
        /* What is left of the frame passes at the speed that the tick has left. */
        double before = speed;
        speed = speed_of(offline);
        offline->ticks_owed = before > 0 ? (offline->ticks_owed - 1) * speed / before : 0;
    }
    offline->ticks_owed = clamp(offline->ticks_owed, 0, greater(1, MOST_OWED * speed * TICK_RATE));
}

static ViewFrame frame_of(const Offline *offline, double blend) {
    const Session *session = offline->session;
    return (ViewFrame){.world = session->game ? game_shown_world(session->game) : NULL,
                       .presentation = session->game ? session->game->presentation : NULL,
                       .actor = followed_actor(offline),
                       .blend = blend,
                       .problem = kept_problem_shown(&session->problem)};
}

static Game *game_of(void *context) {
    return ((Offline *)context)->session->game;
}

/* A test sets up its own game. */
static void take_up_game(Offline *offline) {
    const Session *session = offline->session;
    if (!session->game || session->start_count == offline->start_count ||
        offline->player.setup.tests)
        return;
    offline->cannot_record = session->record_failed && !offline->start_count;
    offline->start_count = session->start_count;
    local_player_set_debug_channels(&offline->player, session->game);
    if (!offline->tools)
        present_tick(offline);
}

static void attend(void *context, ViewRequests requests) {
    Offline *offline = context;
    offline->profiler.on ^= requests.toggle_profiler;
    session_take_saves(offline->session);
    take_up_game(offline);
    if (offline->tools)
        live_tools_update(offline->tools);
    if (offline->debugged.debugger) {
        debugger_attend(offline->debugged.debugger);
        offline->player.may_stop = debugger_is_attached(offline->debugged.debugger);
    }
    profiler_follow(&offline->profiler, offline->session->game);
}

static bool show_stop(void *context, ViewFrame frame) {
    Offline *offline = context;
    bool quits =
        local_player_poll(&offline->player, frame.world ? offline->session->game : NULL).quit;
    if (view_draw(offline->player.view, &frame))
        view_swap(offline->player.view);
    offline->owed_time = clock_seconds();
    return !quits;
}

static bool hurries(const Offline *offline) {
    return time_passes(offline) && speed_of(offline) == 0;
}

static PlayProgress advance(void *context) {
    Offline *offline = context;
    if (offline->cannot_record)
        return PLAY_FAILED;
    double now = clock_seconds();
    if (time_passes(offline))
        step_for(offline, now - offline->owed_time);
    offline->owed_time = now;
    kept_problem_check_effects(&offline->session->problem, offline->session->game);
    const Debugger *debugger = offline->debugged.debugger;
    if (debugger && debugger_holds_play(debugger))
        return debugger_ends_game(debugger) ? PLAY_ENDED : PLAY_HURRIES;
    const PlaySetup *setup = &offline->player.setup;
    bool awaits_fix = setup->last_tick < 0 && (!setup->reporter || setup->windowed);
    offline->player.is_halted = offline->session->halted;
    if (!session_runs(offline->session) && !awaits_fix)
        return PLAY_FAILED;
    return at_last_tick(offline) ? PLAY_ENDED : hurries(offline) ? PLAY_HURRIES : PLAY_GOES_ON;
}

static ViewFrame picture(void *context) {
    Offline *offline = context;
    bool blends = time_passes(offline) && !hurries(offline);
    ViewFrame frame = frame_of(offline, blends ? lesser(offline->ticks_owed, 1) : 1);
    frame.profile = profiler_table(&offline->profiler, false);
    if (offline->tools)
        live_tools_dress_frame(offline->tools, &frame);
    return frame;
}

int play_offline(PlaySetup setup) {
    Offline offline = {.player = local_player_create(setup), .profiler.on = setup.profiles};
    bool has_tools = setup.windowed && !setup.reporter;
    GameSetup game = {
        .seed = setup.seed, .presents = true, .log = log_line, .log_context = &offline};
    bool is_offered = !setup.debugger && !setup.reporter && !setup.tests && setup.last_tick < 0;
    offline.debugged = (DebuggedPlay){is_offered ? debugger_offer(setup.folder) : setup.debugger,
                                      {&offline, play_tick, present_tick},
                                      .show = show_stop};
    if (offline.debugged.debugger)
        game.tool = debugged_play_begin(&offline.debugged);
    offline.debugged.session = offline.session = session_create((SessionSetup){
        setup.folder, setup.level, game, setup.replay, setup.as_recorded,
        setup.tests ? test_show_driver(setup.tests, log_line, &offline) : NULL,
        .advises = setup.last_tick < 0 && !setup.reporter,
        .only_forward = !has_tools && !setup.debugger, .starts_later = setup.debugger != NULL,
        .save = setup.save, .name = setup.name, .player = setup.player});
    if (setup.reporter)
        game_folder_ignore_saves(&offline.session->folder);
    bool succeeded = local_player_open(&offline.player);
    if (succeeded && setup.record_path)
        session_record(offline.session, setup.record_path);
    if (succeeded && has_tools)
        offline.tools = live_tools_create(offline.session, offline.player.view,
                                          (TickHooks){&offline, play_tick, present_tick},
                                          setup.replay_name, setup.tests);
    offline.debugged.tools = offline.tools;
    if (offline.tools)
        offline.tools->highlight = setup.highlight;
    if (succeeded && setup.debugger) /* with the window open, since it may stop in the start */
        session_restart(offline.session);
    offline.owed_time = clock_seconds();
    succeeded =
        succeeded &&
        frame_loop_run(&offline.player, (FrameSource){&offline, game_of, attend, advance, picture});
    ViewFrame last = frame_of(&offline, 1);
    last.profile = profiler_table(&offline.profiler, true);
    succeeded &= local_player_save_screenshot(&offline.player, &last);
    kept_problem_check_effects(&offline.session->problem, offline.session->game);
    profiler_finish(&offline.profiler, offline.session->game);
    if (succeeded && setup.last_tick >= 0 && at_last_tick(&offline))
        print_final_hash(offline.session->game->world->tick, game_deep_hash(offline.session->game));
    if (offline.tools)
        live_tools_destroy(offline.tools);
    offline.debugged.tools = offline.tools = NULL;
    local_player_close(&offline.player);
    succeeded &= session_destroy(offline.session);
    if (is_offered)
        debugger_destroy(offline.debugged.debugger);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}
