#include "app/play.h"
#include "app/commands.h"
#include "app/profiler.h"
#include "app/tools.h"
#include "base/clock.h"
#include "runner/bot.h"
#include "sim/player.h"
#include "view/view.h"
#include <inttypes.h>
#include <stdlib.h>

#define SHORTEST_FRAME (1.0 / 144)

/* A frame stops stepping after this long, so that the window and saves are still served; time that
   is owed beyond MOST_OWED is forgiven, so that a stall is not followed by a rush. */
#define LONGEST_STEPPING 0.05
#define MOST_OWED 0.25

enum { WIDTH = 1280, HEIGHT = 720 };

typedef struct {
    PlaySetup setup;
    Session *session;
    View *view;   /* or NULL */
    Tools *tools; /* NULL without a window */
    const ToolRequests *tool_requests;
    Bot bot;
    Profiler profiler;
    bool debug_view;
    int start_count; /* the session's, as last seen */
    double ticks_owed;
} Play;

static void log_line(void *context, const char *line) {
    const Play *play = context;
    if (play->tools && play->tools->transport.hushed)
        return;
    puts(line);
    fflush(stdout);
    if (play->view)
        view_log(play->view, line);
}

static void set_debug_channels(Play *play) {
    DebugDraw *debug = &play->session->game->host.debug;
    debug_free(debug);
    for (int i = 0; i < play->setup.debug_channel_count; i++)
        debug_enable(debug, play->setup.debug_channels[i]);
    if (play->debug_view)
        debug_enable(debug, "all");
}

static ActorId followed_actor(const Play *play) {
    if (play->setup.tests && play->session->game)
        return test_show_viewer(play->setup.tests).actor;
    const Actor *actor = session_actor(play->session);
    return actor ? actor->id : 0;
}

static void present_tick(void *context) {
    Play *play = context;
    Game *game = play->session->game;
    if (play->setup.tests) {
        test_show_present(play->setup.tests, play->view, play->debug_view);
        return;
    }
    Viewer viewer = {.actor = followed_actor(play), .first_person = play->setup.first_person};
    if (play->view) {
        view_follow_tick(play->view, game->world, viewer.actor);
        viewer = view_viewer(play->view, viewer.actor);
    }
    game_present(game, &viewer);
    if (play->view)
        view_start_effects(play->view, game->world, game->presentation);
    else
        presentation_clear_calls(game->presentation);
}

static InputFrame next_input(Play *play) {
    const Controls *controls = &play->session->game->world->content->controls;
    const Actor *actor = session_actor(play->session);
    InputFrame frame = player_resting_frame(actor);
    if (play->setup.windowed)
        frame = view_take_input(play->view, controls, actor);
    return play->setup.has_bot ? bot_next(&play->bot, controls, actor) : frame;
}

static bool play_tick(void *context) {
    Play *play = context;
    session_resume(play->session);
    return session_step(play->session, next_input(play));
}

static bool run_tick(Play *play) {
    if (play->tools)
        return transport_run(&play->tools->transport);
    if (!play_tick(play))
        return false;
    present_tick(play);
    return true;
}

static bool time_passes(const Play *play) {
    return session_runs(play->session) && !(play->tools && play->tools->transport.paused);
}

/* 0 is as fast as possible. */
static double speed_of(const Play *play) {
    double share = play->tools ? transport_speed(&play->tools->transport) : 1;
    return play->setup.speed == 0 && share < 1 ? share : play->setup.speed * share;
}

static bool at_last_tick(const Play *play) {
    const Game *game = play->session->game;
    return game && play->setup.last_tick >= 0 && game->world->tick >= play->setup.last_tick;
}

static void step_for(Play *play, double seconds) {
    double speed = speed_of(play), stop = clock_seconds() + LONGEST_STEPPING;
    play->ticks_owed += lesser(seconds, MOST_OWED) * speed * TICK_RATE;
    while ((speed == 0 || play->ticks_owed >= 1) && !at_last_tick(play) && clock_seconds() < stop) {
        if (!run_tick(play))
            break;
        play->ticks_owed--;
    }
    play->ticks_owed = clamp(play->ticks_owed, 0, greater(1, MOST_OWED * speed * TICK_RATE));
}

static ViewFrame frame_of(const Play *play, double blend) {
    const Session *session = play->session;
    return (ViewFrame){.world = session->game ? session->game->world : NULL,
                       .presentation = session->game ? session->game->presentation : NULL,
                       .actor = followed_actor(play),
                       .blend = blend,
                       .problem = {session->problem, session->status, &session->excerpt}};
}

static void draw(Play *play, double blend) {
    ViewFrame frame = frame_of(play, blend);
    frame.profile = profiler_table(&play->profiler, false);
    if (play->tools)
        tools_dress_frame(play->tools, &frame);
    view_draw(play->view, &frame);
}

/* False when the person has closed the window. */
static bool serve_window(Play *play) {
    static const Controls no_controls;
    const Game *game = play->session->game;
    ViewRequests requests =
        view_poll(play->view, game ? &game->world->content->controls : &no_controls);
    play->tool_requests = requests.tools;
    play->profiler.on ^= requests.toggle_profiler;
    play->debug_view ^= requests.toggle_debug;
    if (requests.toggle_debug && game)
        set_debug_channels(play);
    return !requests.quit;
}

/* False if a recording was asked for and could not be begun. A test sets up its own game. */
static bool take_up_game(Play *play) {
    const Session *session = play->session;
    if (!session->game || session->start_count == play->start_count || play->setup.tests)
        return true;
    play->start_count = session->start_count;
    set_debug_channels(play);
    if (!play->tools)
        present_tick(play);
    return !session->record_failed;
}

/* False if play must end on an error. */
static bool run_frames(Play *play) {
    for (double before = clock_seconds();;) {
        double now = clock_seconds();
        if (play->setup.windowed && !serve_window(play))
            return true;
        session_take_saves(play->session);
        if (!take_up_game(play))
            return false;
        if (play->tools)
            tools_update(play->tools, play->tool_requests);
        profiler_follow(&play->profiler, play->session->game);
        if (time_passes(play))
            step_for(play, now - before);
        before = now;
        bool runs = session_runs(play->session), hurries = time_passes(play) && speed_of(play) == 0;
        if (play->setup.windowed)
            draw(play, time_passes(play) && !hurries ? lesser(play->ticks_owed, 1) : 1);
        session_check_effects(play->session);
        if (at_last_tick(play) || (!runs && play->setup.last_tick >= 0))
            return runs;
        if (!hurries)
            clock_sleep(now + SHORTEST_FRAME - clock_seconds());
    }
}

static void report_view_error(char *error) {
    fprintf(stderr, "riposte play: %s\n", error);
    free(error);
}

static bool open_view(Play *play) {
    const Game *game = play->session->game;
    ViewSetup setup = {.title = game ? game->world->content->game.title : "Riposte",
                       .width = WIDTH,
                       .height = HEIGHT,
                       .offscreen = !play->setup.windowed,
                       .first_person = play->setup.first_person};
    char *error = NULL;
    play->view = view_create(setup, &error);
    if (!play->view)
        report_view_error(error);
    else
        view_show_debug(play->view, play->debug_view);
    return play->view != NULL;
}

static bool save_screenshot(Play *play) {
    ViewFrame frame = frame_of(play, 1);
    frame.profile = profiler_table(&play->profiler, true);
    char *error = NULL;
    bool saved = view_screenshot(play->view, &frame, play->setup.screenshot, &error);
    if (!saved)
        report_view_error(error);
    session_check_effects(play->session);
    return saved;
}

int play(PlaySetup setup) {
    Play play = {
        .setup = setup, .bot = {.random = {setup.bot_seed}}, .profiler.on = setup.profiles};
    for (int i = 0; i < setup.debug_channel_count; i++)
        play.debug_view |= strcmp(setup.debug_channels[i], "all") == 0;
    GameSetup game = {.seed = setup.seed, .presents = true, .log = log_line, .log_context = &play};
    play.session = session_create((SessionSetup){
        setup.folder, setup.level, game, setup.record_path, setup.replay, setup.as_recorded,
        setup.tests ? test_show_driver(setup.tests, log_line, &play) : NULL});
    bool succeeded = !(setup.windowed || setup.screenshot) || open_view(&play);
    if (succeeded && setup.windowed)
        play.tools =
            tools_create(play.session, play.view, (TickHooks){&play, play_tick, present_tick},
                         setup.replay_name, setup.tests);
    succeeded = succeeded && run_frames(&play);
    if (play.view && setup.screenshot)
        succeeded &= save_screenshot(&play);
    profiler_finish(&play.profiler, play.session->game);
    if (succeeded && at_last_tick(&play))
        printf("tick %" PRId64 " hash %016" PRIx64 "\n", play.session->game->world->tick,
               game_deep_hash(play.session->game));
    if (play.tools)
        tools_destroy(play.tools);
    play.tools = NULL;
    if (play.view)
        view_destroy(play.view);
    succeeded &= session_destroy(play.session);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}
