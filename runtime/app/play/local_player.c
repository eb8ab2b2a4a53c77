#include "app/play/local_player.h"
#include "app/play/settings_file.h"
#include "sim/play/player.h"
#include <inttypes.h>
#include <stdlib.h>

enum { WIDTH = 1280, HEIGHT = 720 };

LocalPlayer local_player_create(PlaySetup setup) {
    LocalPlayer player = {
        .setup = setup, .number = setup.player, .bot = {.random = {setup.bot_seed}}};
    for (int i = 0; i < setup.debug_channel_count; i++)
        player.debug_view |= strcmp(setup.debug_channels[i], "all") == 0;
    return player;
}

bool local_player_open(LocalPlayer *player) {
    if (!player->setup.windowed && !player->setup.screenshot)
        return true;
    ViewSetup setup = {.width = WIDTH,
                       .height = HEIGHT,
                       .offscreen = !player->setup.windowed,
                       .is_exported = player->setup.reporter != NULL,
                       .is_online = player->is_online,
                       .first_person = player->setup.first_person};
    char *error = NULL;
    player->view = view_create(setup, &error);
    if (!player->view)
        fprintf(stderr, "riposte: %s\n", error);
    else
        view_show_debug(player->view, player->debug_view);
    if (player->view && player->setup.save && player->setup.save->notice)
        view_log(player->view, player->setup.save->notice);
    if (player->setup.reporter && player->setup.windowed)
        reporter_use_view(player->setup.reporter, player->view);
    free(error);
    if (player->view && player->setup.settings_path &&
        !settings_file_read(player->setup.settings_path, view_settings(player->view)))
        player->setup.settings_path = NULL;
    return player->view != NULL;
}

static void keep_settings(LocalPlayer *player) {
    PlayerSettings *settings = view_settings(player->view);
    if (settings->is_unsaved && player->setup.settings_path &&
        !settings_file_write(player->setup.settings_path, settings))
        player->setup.settings_path = NULL;
    settings->is_unsaved = false;
}

void local_player_close(LocalPlayer *player) {
    if (player->view)
        keep_settings(player);
    if (player->setup.reporter)
        reporter_use_view(player->setup.reporter, NULL);
    view_destroy(player->view);
    player->view = NULL;
}

void local_player_log(const LocalPlayer *player, const char *line) {
    puts(line);
    if (player->view && !player->setup.reporter)
        view_log(player->view, line);
}

void local_player_set_debug_channels(const LocalPlayer *player, Game *game) {
    DebugDraw *debug = &game->host.debug;
    debug_free(debug);
    for (int i = 0; i < player->setup.debug_channel_count; i++)
        debug_enable(debug, player->setup.debug_channels[i]);
    if (player->debug_view)
        debug_enable(debug, "all");
}

ViewRequests local_player_poll(LocalPlayer *player, Game *game) {
    static const Controls no_controls;
    if (!player->setup.windowed)
        return (ViewRequests){0};
    keep_settings(player);
    ViewRequests requests =
        view_poll(player->view, game ? &game->world->content->controls : &no_controls);
    if (player->setup.reporter)
        requests.toggle_debug = requests.toggle_profiler = false;
    player->debug_view ^= requests.toggle_debug;
    view_show_debug(player->view, player->debug_view);
    if (requests.toggle_debug && game)
        local_player_set_debug_channels(player, game);
    return requests;
}

InputFrame local_player_take_input(LocalPlayer *player, const Game *game, const Actor *actor) {
    const Controls *controls = &game->world->content->controls;
    InputFrame frame = player_resting_frame(actor);
    if (player->setup.windowed)
        frame = view_take_input(player->view, controls, actor);
    if (player->setup.has_bot)
        frame = bot_next(&player->bot, controls, actor);
    return player_look_frame(game->world, player->number, frame);
}

Viewer local_player_follow_tick(const LocalPlayer *player, const Game *game, ActorId actor) {
    if (!player->view)
        return (Viewer){
            .actor = actor, .first_person = player->setup.first_person, .player = player->number};
    view_set_player(player->view, player->number);
    view_follow_tick(player->view, game_shown_world(game), actor);
    return view_viewer(player->view, actor);
}

void local_player_start_effects(const LocalPlayer *player, const Game *game) {
    if (player->view)
        view_start_effects(player->view, game_shown_world(game), game->presentation);
    else
        presentation_clear_calls(game->presentation);
}

bool local_player_save_screenshot(const LocalPlayer *player, const ViewFrame *frame) {
    char *error = NULL;
    if (!player->view || !player->setup.screenshot ||
        view_screenshot(player->view, frame, player->setup.screenshot, &error))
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
