#include "app/play.h"
#include "app/commands.h"
#include "app/front.h"
#include "app/profiler.h"
#include "app/tools.h"
#include "platform/clock.h"
#include "platform/interrupt.h"

/* A frame stops stepping after this long, so that the window and saves are still served; time that
   is owed beyond MOST_OWED is forgiven, so that a stall is not followed by a rush. */
#define LONGEST_STEPPING 0.05
#define MOST_OWED 0.25

typedef struct {
    Front front;
    Session *session;
    Tools *tools; /* NULL without a window */
    const ToolRequests *tool_requests;
    Profiler profiler;
    int start_count; /* the session's, as last seen */
    double ticks_owed;
} Play;

static void log_line(void *context, const char *line) {
    const Play *play = context;
    if (!(play->tools && play->tools->time.hushed))
        front_log(&play->front, line);
}

static ActorId followed_actor(const Play *play) {
    if (play->front.setup.tests && play->session->game)
        return test_show_viewer(play->front.setup.tests).actor;
    const Actor *actor = session_actor(play->session);
    return actor ? actor->entity.id : 0;
}

static void present_tick(void *context) {
    Play *play = context;
    Game *game = play->session->game;
    if (play->front.setup.tests) {
        test_show_present(play->front.setup.tests, play->front.view, play->front.debug_view);
        return;
    }
    Viewer viewer = front_follow_tick(&play->front, game, followed_actor(play));
    game_present(game, &viewer);
    front_start_effects(&play->front, game);
}

static bool play_tick(void *context) {
    Play *play = context;
    session_resume(play->session);
    return session_step(play->session, front_take_input(&play->front, play->session->game,
                                                        session_actor(play->session)));
}

static bool run_tick(Play *play) {
    if (play->tools)
        return time_control_run(&play->tools->time);
    if (!play_tick(play))
        return false;
    present_tick(play);
    return true;
}

static bool time_passes(const Play *play) {
    return session_runs(play->session) && !(play->tools && play->tools->time.paused);
}

/* 0 is as fast as possible. */
static double speed_of(const Play *play) {
    double share = play->tools ? time_control_speed(&play->tools->time) : 1;
    return play->front.setup.speed == 0 && share < 1 ? share : play->front.setup.speed * share;
}

static bool at_last_tick(const Play *play) {
    const Game *game = play->session->game;
    return game && play->front.setup.last_tick >= 0 &&
           game->world->tick >= play->front.setup.last_tick;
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
                       .problem = trouble_shown(&session->trouble)};
}

static void draw(Play *play, double blend) {
    ViewFrame frame = frame_of(play, blend);
    frame.profile = profiler_table(&play->profiler, false);
    if (play->tools)
        tools_dress_frame(play->tools, &frame);
    view_draw(play->front.view, &frame);
}

/* False when the person has closed the window. */
static bool serve_window(Play *play) {
    ViewRequests requests = front_poll(&play->front, play->session->game);
    play->tool_requests = requests.tools;
    play->profiler.on ^= requests.toggle_profiler;
    return !requests.quit;
}

/* False if a recording was asked for and could not be begun. A test sets up its own game. */
static bool take_up_game(Play *play) {
    const Session *session = play->session;
    if (!session->game || session->start_count == play->start_count || play->front.setup.tests)
        return true;
    play->start_count = session->start_count;
    front_set_debug_channels(&play->front, session->game);
    if (!play->tools)
        present_tick(play);
    return !session->record_failed;
}

/* False if play must end on an error, or is closed short of its last tick. */
static bool run_frames(Play *play) {
    /* A run that is to reach a tick must not seem to have succeeded when it is cut short. */
    if (play->front.setup.last_tick < 0)
        interrupt_catch();
    for (double before = clock_seconds();;) {
        double now = clock_seconds();
        if (interrupt_requested() || (play->front.setup.windowed && !serve_window(play)))
            return play->front.setup.last_tick < 0;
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
        if (play->front.setup.windowed)
            draw(play, time_passes(play) && !hurries ? lesser(play->ticks_owed, 1) : 1);
        trouble_check_effects(&play->session->trouble, play->session->game);
        if (at_last_tick(play) || (!runs && play->front.setup.last_tick >= 0))
            return runs;
        if (!hurries)
            clock_sleep(now + SHORTEST_FRAME - clock_seconds());
    }
}

int play(PlaySetup setup) {
    Play play = {.front = front_create(setup), .profiler.on = setup.profiles};
    GameSetup game = {.seed = setup.seed, .presents = true, .log = log_line, .log_context = &play};
    play.session = session_create(
        (SessionSetup){setup.folder, setup.level, game, setup.replay, setup.as_recorded,
                       setup.tests ? test_show_driver(setup.tests, log_line, &play) : NULL,
                       .advises = setup.last_tick < 0, .only_forward = !setup.windowed});
    bool succeeded =
        front_open(&play.front, play.session->game ? play.session->game->generation : NULL);
    if (succeeded && setup.record_path)
        session_record(play.session, setup.record_path);
    if (succeeded && setup.windowed)
        play.tools =
            tools_create(play.session, play.front.view, (TickHooks){&play, play_tick, present_tick},
                         setup.replay_name, setup.tests);
    succeeded = succeeded && run_frames(&play);
    ViewFrame last = frame_of(&play, 1);
    last.profile = profiler_table(&play.profiler, true);
    succeeded &= front_save_screenshot(&play.front, &last);
    trouble_check_effects(&play.session->trouble, play.session->game);
    profiler_finish(&play.profiler, play.session->game);
    if (succeeded && at_last_tick(&play))
        print_final_hash(play.session->game->world->tick, game_deep_hash(play.session->game));
    if (play.tools)
        tools_destroy(play.tools);
    play.tools = NULL;
    front_close(&play.front);
    succeeded &= session_destroy(play.session);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}
