#include "app/play.h"
#include "app/commands.h"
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
    View *view; /* or NULL */
    Bot bot;
    bool debug_view, started;
    double ticks_owed;
} Play;

static void log_line(void *context, const char *line) {
    const Play *play = context;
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
    const Actor *actor = session_actor(play->session);
    return actor ? actor->id : 0;
}

static void present_tick(Play *play) {
    Game *game = play->session->game;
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

static bool at_last_tick(const Play *play) {
    const Game *game = play->session->game;
    return game && play->setup.last_tick >= 0 && game->world->tick >= play->setup.last_tick;
}

static void step_for(Play *play, double seconds) {
    double speed = play->setup.speed, stop = clock_seconds() + LONGEST_STEPPING;
    play->ticks_owed += lesser(seconds, MOST_OWED) * speed * TICK_RATE;
    while ((speed == 0 || play->ticks_owed >= 1) && !at_last_tick(play) && clock_seconds() < stop) {
        if (!session_step(play->session, next_input(play)))
            break;
        present_tick(play);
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
                       .problem = session->problem,
                       .status = session->status};
}

/* False when the person has closed the window. */
static bool serve_window(Play *play) {
    static const Controls no_controls;
    const Game *game = play->session->game;
    ViewRequests requests =
        view_poll(play->view, game ? &game->world->content->controls : &no_controls);
    play->debug_view ^= requests.toggle_debug;
    if (requests.toggle_debug && game)
        set_debug_channels(play);
    return !requests.quit;
}

/* False if play must end on an error. */
static bool run_frames(Play *play) {
    for (double before = clock_seconds();;) {
        double now = clock_seconds();
        if (play->setup.windowed && !serve_window(play))
            return true;
        session_take_saves(play->session);
        if (play->session->game && !play->started) {
            if (play->session->record_failed)
                return false;
            play->started = true;
            set_debug_channels(play);
            present_tick(play);
        }
        if (session_runs(play->session))
            step_for(play, now - before);
        before = now;
        bool runs = session_runs(play->session), hurries = runs && play->setup.speed == 0;
        if (play->setup.windowed) {
            ViewFrame frame = frame_of(play, runs && !hurries ? lesser(play->ticks_owed, 1) : 1);
            view_draw(play->view, &frame);
        }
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
    char *error = NULL;
    bool saved = view_screenshot(play->view, &frame, play->setup.screenshot, &error);
    if (!saved)
        report_view_error(error);
    session_check_effects(play->session);
    return saved;
}

int play(PlaySetup setup) {
    Play play = {.setup = setup, .bot = {.random = {setup.bot_seed}}};
    for (int i = 0; i < setup.debug_channel_count; i++)
        play.debug_view |= strcmp(setup.debug_channels[i], "all") == 0;
    GameSetup game = {.seed = setup.seed, .presents = true, .log = log_line, .log_context = &play};
    play.session = session_create(
        (SessionSetup){setup.folder, setup.level, .game = game, .record_path = setup.record_path});
    bool succeeded = !(setup.windowed || setup.screenshot) || open_view(&play);
    succeeded = succeeded && run_frames(&play);
    if (play.view && setup.screenshot)
        succeeded &= save_screenshot(&play);
    if (succeeded && at_last_tick(&play))
        printf("tick %" PRId64 " hash %016" PRIx64 "\n", play.session->game->world->tick,
               game_deep_hash(play.session->game));
    if (play.view)
        view_destroy(play.view);
    succeeded &= session_destroy(play.session);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}
