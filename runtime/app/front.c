#include "app/front.h"
#include "sim/play/player.h"
#include <inttypes.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720 };

Front front_create(PlaySetup setup) {
    Front front = {.setup = setup, .bot = {.random = {setup.bot_seed}}};
    for (int i = 0; i < setup.debug_channel_count; i++)
        front.debug_view |= strcmp(setup.debug_channels[i], "all") == 0;
    return front;
}

bool front_open(Front *front, const Generation *files) {
    if (!front->setup.windowed && !front->setup.screenshot)
        return true;
    ViewSetup setup = {.title = files ? files->content->game.title : "Riposte",
                       .width = WIDTH,
                       .height = HEIGHT,
                       .offscreen = !front->setup.windowed,
                       .first_person = front->setup.first_person};
    char *error = NULL;
    front->view = view_create(setup, &error);
    if (!front->view)
        fprintf(stderr, "riposte: %s\n", error);
    else
        view_show_debug(front->view, front->debug_view);
    free(error);
    return front->view != NULL;
}

void front_close(Front *front) {
    view_destroy(front->view);
    front->view = NULL;
}

void front_log(const Front *front, const char *line) {
    puts(line);
    if (front->view)
        view_log(front->view, line);
}

void front_set_debug_channels(const Front *front, Game *game) {
    DebugDraw *debug = &game->host.debug;
    debug_free(debug);
    for (int i = 0; i < front->setup.debug_channel_count; i++)
        debug_enable(debug, front->setup.debug_channels[i]);
    if (front->debug_view)
        debug_enable(debug, "all");
}

ViewRequests front_poll(Front *front, Game *game) {
    static const Controls no_controls;
    ViewRequests requests =
        view_poll(front->view, game ? &game->world->content->controls : &no_controls);
    front->debug_view ^= requests.toggle_debug;
    view_show_debug(front->view, front->debug_view);
    if (requests.toggle_debug && game)
        front_set_debug_channels(front, game);
    return requests;
}

InputFrame front_take_input(Front *front, const Game *game, const Actor *actor) {
    const Controls *controls = &game->world->content->controls;
    InputFrame frame = player_resting_frame(actor);
    if (front->setup.windowed)
        frame = view_take_input(front->view, controls, actor);
    return front->setup.has_bot ? bot_next(&front->bot, controls, actor) : frame;
}

Viewer front_follow_tick(const Front *front, const Game *game, ActorId actor) {
    if (!front->view)
        return (Viewer){.actor = actor, .first_person = front->setup.first_person};
    view_follow_tick(front->view, game->world, actor);
    return view_viewer(front->view, actor);
}

void front_start_effects(const Front *front, const Game *game) {
    if (front->view)
        view_start_effects(front->view, game->world, game->presentation);
    else
        presentation_clear_calls(game->presentation);
}

bool front_save_screenshot(const Front *front, const ViewFrame *frame) {
    char *error = NULL;
    if (!front->view || !front->setup.screenshot ||
        view_screenshot(front->view, frame, front->setup.screenshot, &error))
        return true;
    fprintf(stderr, "%s\n", error);
    free(error);
    return false;
}

void print_line(void *context, const char *line) {
    (void)context;
    puts(line);
}

void print_final_hash(int64_t tick, Hash hash) {
    printf("tick %" PRId64 " hash %016" PRIx64 "\n", tick, hash);
}
