/* Playing on a server: a client, and for the host the server too. */
#include "app/play/frame_loop.h"
#include "net/client/client.h"
#include "platform/clock.h"
#include "tools/panels/dock.h"
#include "tools/session/host.h"
#include <stdlib.h>

/* While it catches up, a frame works for this long before it draws the bar again. */
#define JOINING_FRAME 0.05

#define PROBLEM_SECONDS 8.0

typedef struct {
    LocalPlayer player;
    const NetworkChoice *network;
    Host *host;     /* NULL for one who joins */
    Client *client; /* NULL while the host's game has not loaded */
    Names *names;
    char *place, *joining, *desync_folder;

    KeptProblem problem;
    double problem_time;
    NetworkGraph graph;
    ClientStatus at_last_sample, at_last_second;
    double last_second;
} Online;

static void log_line(void *context, const char *line) {
    local_player_log(&((Online *)context)->player, line);
}

static void report(void *context, const char *problem) {
    Online *online = context;
    fprintf(stderr, "%s\n", problem);
    kept_problem_set(&online->problem, text_copy(problem), NULL, "A script failed");
    online->problem_time = clock_seconds();
}

static Game *game_of(void *context) {
    const Online *online = context;
    return online->client ? client_game(online->client) : NULL;
}

static ClientPhase phase_of(const Online *online) {
    return online->client ? client_phase(online->client) : CLIENT_CONNECTING;
}

static bool connect_to(Online *online, Generation *files, const char *address, int port) {
    const PlaySetup *setup = &online->player.setup;
    char *error = NULL;
    Transport *transport = udp_connect(address, port, &error);
    if (!transport) {
        fprintf(stderr, "riposte: %s\n", error);
        free(error);
        return false;
    }
    online->place = text_format("%s:%d", online->network->address, port);
    online->joining = text_format("Joining %s", online->place);
    ClientSetup client = {{true, true, setup->record_path, log_line, report, online},
                          online->network->password,
                          setup->last_tick,
                          online->desync_folder,
                          setup->name};
    online->client =
        client_create(client, files, faulty_link(transport, &online->network->faults, port));
    return true;
}

static bool join(Online *online) {
    Problems problems = {0};
    online->names = names_create();
    Generation *files =
        generation_read(online->player.setup.folder, false, online->names, &problems);
    problems_print(&problems, stderr);
    problems_clear(&problems);
    bool connects = files && local_player_open(&online->player) &&
                    connect_to(online, files, online->network->address, online->network->port);
    generation_release(files);
    return connects;
}

/* The server loads the effects only so that a save which breaks them is refused. */
static bool start_host(Online *online) {
    const PlaySetup *setup = &online->player.setup;
    ServerSetup server = {.match = {.presents = true,
                                    .follows_time_scale = true,
                                    .log = log_line,
                                    .report = report,
                                    .context = online},
                          .level = setup->level,
                          .seed = setup->seed,
                          .password = online->network->password,
                          .last_tick = setup->last_tick,
                          .has_own_client = true,
                          .save = setup->save};
    online->host = host_create(
        (HostSetup){setup->folder, online->network->address, online->network->port, server});
    if (online->host && setup->reporter)
        game_folder_ignore_saves(&online->host->folder);
    return online->host && local_player_open(&online->player);
}

/* False if play must end. */
static bool serve(Online *online) {
    Host *host = online->host;
    if (!host_update(host))
        return false;
    if (!host->server)
        return online->player.setup.last_tick < 0;
    bool everywhere = strcmp(host->setup.address, "0.0.0.0") == 0;
    return online->client ||
           connect_to(online, host_files(host), everywhere ? DEFAULT_ADDRESS : host->setup.address,
                      host->setup.port);
}

static ActorId followed_actor(const Online *online) {
    const Actor *actor = online->client ? client_actor(online->client) : NULL;
    return actor ? actor->entity.id : 0;
}

static void present(Online *online, bool after_tick) {
    LocalPlayer *player = &online->player;
    const Game *game = game_of(online);
    for (Correction moved; player->view && client_take_correction(online->client, &moved);)
        view_correct(player->view, moved.actor, moved.offset);
    ActorId actor = followed_actor(online);
    Viewer viewer = after_tick || !player->view ? local_player_follow_tick(player, game, actor)
                                                : view_viewer(player->view, actor);
    client_present(online->client, &viewer);
    local_player_start_effects(player, game);
}

static void add_sample(Online *online) {
    ClientStatus status = client_status(online->client);
    network_graph_add(&online->graph,
                      (NetworkSample){(int)(game_of(online)->world->tick - status.confirmed_tick),
                                      status.packets_lost > online->at_last_sample.packets_lost});
    online->at_last_sample = status;
}

static void update_graph(Online *online, double now) {
    NetworkGraph *graph = &online->graph;
    ClientStatus status = client_status(online->client);
    graph->joining = phase_of(online) < CLIENT_PLAYING ? online->joining : NULL;
    graph->progress = status.progress;
    graph->round_trip = status.round_trip;
    graph->loss = status.loss;
    graph->silence = status.silence;
    double seconds = now - online->last_second;
    if (seconds < 1)
        return;
    graph->bytes_in = (double)(status.bytes_in - online->at_last_second.bytes_in) / seconds;
    graph->bytes_out = (double)(status.bytes_out - online->at_last_second.bytes_out) / seconds;
    online->at_last_second = status;
    online->last_second = now;
    if (phase_of(online) == CLIENT_JOINING && !online->player.setup.windowed)
        fprintf(stderr, "%s: %.0f%%\n", online->joining, status.progress * 100);
}

static void run_client(Online *online) {
    Client *client = online->client;
    ClientPhase before = client_phase(client);
    double stop = clock_seconds() + JOINING_FRAME;
    do {
        client_receive(client, clock_seconds());
    } while (client_is_catching_up(client) && clock_seconds() < stop);
    Game *game = game_of(online);
    if (before < CLIENT_PLAYING && client_phase(client) == CLIENT_PLAYING) {
        local_player_set_debug_channels(&online->player, game);
        char *line = text_format("Playing as player %d%s%s.", client_status(client).player + 1,
                                 online->host ? ", and hosting " : " on ", online->place);
        log_line(online, line);
        free(line);
        online->player.number = client_status(client).player;
        if (online->player.view)
            view_forget_presses(online->player.view);
    }
    while (client_tick_due(client)) {
        client_step(client, local_player_take_input(&online->player, game, client_actor(client)));
        present(online, true);
        add_sample(online);
    }
    client_send(client);
    if (client_phase(client) == CLIENT_PLAYING)
        present(online, false);
    if (kept_problem_check_effects(&online->problem, game))
        online->problem_time = clock_seconds();
    update_graph(online, clock_seconds());
}

static ViewFrame picture(void *context) {
    Online *online = context;
    ClientPhase phase = phase_of(online);
    const Game *game = phase == CLIENT_PLAYING || phase == CLIENT_ENDED ? game_of(online) : NULL;
    ViewFrame frame = {.world = game ? game_shown_world(game) : NULL,
                       .presentation = game ? game->presentation : NULL,
                       .actor = followed_actor(online),
                       .blend = game ? client_status(online->client).blend : 1,
                       .network = online->client && phase != CLIENT_FAILED ? &online->graph : NULL};
    if (game)
        client_note_drawn(online->client, frame.blend);
    bool refused_save = online->host && online->host->problem.text;
    frame.problem = kept_problem_shown(refused_save ? &online->host->problem : &online->problem);
    if (!refused_save && phase == CLIENT_FAILED)
        frame.problem.status = "Not in the game";
    return frame;
}

static void attend(void *context, ViewRequests requests) {
    Online *online = context;
    if (clock_seconds() - online->problem_time > PROBLEM_SECONDS)
        kept_problem_clear(&online->problem);
    if (requests.toggle_profiler)
        view_log(online->player.view, TOOLS_ARE_OFF);
}

static PlayProgress advance(void *context) {
    Online *online = context;
    if (online->client)
        run_client(online);
    if (phase_of(online) >= CLIENT_ENDED)
        return phase_of(online) == CLIENT_ENDED ? PLAY_ENDED : PLAY_FAILED;
    return !online->host || serve(online) ? PLAY_GOES_ON : PLAY_FAILED;
}

int play_online(PlaySetup setup, const NetworkChoice *network) {
    Online online = {.player = local_player_create(setup),
                     .network = network,
                     .desync_folder = text_format("%s/recordings", setup.folder),
                     .last_second = clock_seconds()};
    online.player.is_online = true;
    bool succeeded = network->hosts ? start_host(&online) : join(&online);
    if (succeeded && setup.windowed && !setup.reporter)
        view_plug_in(online.player.view, dock_absent_plugin(online.player.view));
    succeeded = succeeded && frame_loop_run(&online.player, (FrameSource){&online, game_of, attend,
                                                                          advance, picture});
    ViewFrame frame = picture(&online);
    succeeded &= local_player_save_screenshot(&online.player, &frame);
    if (succeeded && phase_of(&online) == CLIENT_ENDED && setup.last_tick >= 0) {
        print_final_hash(setup.last_tick, client_confirmed_hash(online.client));
        succeeded = !client_has_met_error(online.client);
    }
    local_player_close(&online.player);
    if (online.client)
        succeeded &= client_destroy(online.client);
    if (online.host)
        succeeded &= host_destroy(online.host);
    if (online.names)
        names_destroy(online.names);
    free(online.place);
    free(online.joining);
    free(online.desync_folder);
    kept_problem_clear(&online.problem);
    return succeeded ? STATUS_OK : STATUS_FAILED;
}
