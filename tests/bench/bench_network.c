/* Sixteen players in the starter's arena. Each aims anew on every tick, as a hand on a mouse does.
   All times are processor time. Usage: bench_network [MINUTES OF GAME TO JOIN | rounds] */
#include "platform/address_space.h"
#include "platform/clock.h"
#include "sim/play/player.h"
#include "support/large_game.h"
#include "support/network_rig.h"
#include "timeline/history/timeline.h"

enum { MEASURED_TICKS = 60 * TICK_RATE };

/* What IPv4, UDP, ENet with its checksum, and sealing add to each packet. */
enum { HEADER_BYTES = 20 + 8 + (4 + 4 + 8) + (2 + 16) };

static const LinkFaults LINK = {.delay = 0.15, .jitter = 0.01, .loss = 0.02};

static void shake_hand(Bot *bot) {
    bot->turn = random_range(&bot->random, -3, 3);
    bot->tilt = random_range(&bot->random, -25, 10);
}

/* A player who sends what a client does, but runs no game to crowd the server out of the cache. */
typedef struct {
    Transport *transport;
    Bot bot;
    int player; /* or -1 */
    Packet input;
    Bytes bytes;
} Puppet;

typedef struct {
    Puppet items[MOST_PLAYERS];
    int count;
} Puppets;

static void puppet_send(Puppet *puppet, const Packet *packet) {
    packet_write(&puppet->bytes, packet);
    puppet->transport->send(puppet->transport, 0, puppet->bytes.data, puppet->bytes.size,
                            packet_is_reliable(packet->kind));
    puppet->transport->flush(puppet->transport, 0);
}

static void puppet_step(Puppet *puppet, const Game *game) {
    InputPacket *input = &puppet->input.input;
    Packet packet;
    for (Arrival arrival; puppet->transport->receive(puppet->transport, 0, &arrival);) {
        if (arrival.kind == ARRIVAL_CONNECTED)
            puppet_send(puppet, &(Packet){PACKET_HELLO, .hello.files = manifest_hash(
                                                            &game->generation->sources)});
        if (arrival.kind != ARRIVAL_PACKET || !packet_read(arrival.data, arrival.size, &packet))
            continue;
        rig_expect(packet.kind != PACKET_REFUSAL, NULL, "the server keeps its players");
        if (packet.kind == PACKET_WELCOME)
            puppet->player = packet.welcome.player;
        else if (packet.kind == PACKET_UPDATE)
            input->received = packet.update.tail.offset;
    }
    if (puppet->player < 0)
        return;
    const World *world = game->world;
    if (input->frame_count == REPEATED_FRAMES)
        memmove(input->frames, input->frames + 1, --input->frame_count * sizeof *input->frames);
    shake_hand(&puppet->bot);
    InputFrame frame = bot_next(&puppet->bot, &world->content->controls,
                                actor_find(world, world->players[puppet->player].actor));
    if (input->serial++ > 1 && world->tick > 2)
        input->frames[input->frame_count++] = (TimedFrame){world->tick + 1, frame};
    puppet_send(puppet, &puppet->input);
}

static void puppets_add(Puppets *puppets, Transport *transport) {
    puppets->items[puppets->count] = (Puppet){secure_connect(transport, NULL),
                                              {.random = {puppets->count}},
                                              -1,
                                              .input = {PACKET_INPUT, .input.ready = true}};
    puppets->count++;
}

static void puppets_step(Puppets *puppets, const Server *server) {
    for (int i = 0; i < puppets->count; i++)
        puppet_step(&puppets->items[i], server_game(server));
}

static void puppets_free(Puppets *puppets) {
    for (int i = 0; i < puppets->count; i++) {
        puppets->items[i].transport->destroy(puppets->items[i].transport);
        free(puppets->items[i].bytes.data);
    }
    free(puppets);
}

static void measure_server(Generation *files, bool over_udp) {
    Problems problems = {0};
    int port = 0;
    char *error = NULL;
    Transport *listener = over_udp ? udp_listen("127.0.0.1", &port, &error) : local_listen();
    rig_expect(listener, &problems, error);
    Server *server =
        server_create((ServerSetup){.seed = 1, .last_tick = -1}, files, listener, &problems);
    Puppets *puppets = memory_alloc(sizeof *puppets);
    while (puppets->count < MOST_PLAYERS)
        puppets_add(puppets,
                    over_udp ? udp_connect("127.0.0.1", port, &error) : local_connect(listener));
    double seconds = 0;
    for (int tick = -TICK_RATE; tick < MEASURED_TICKS; tick++) {
        puppets_step(puppets, server);
        double start = clock_cpu_seconds();
        server_update(server, tick * TICK_SECONDS);
        seconds += tick < 0 ? 0 : clock_cpu_seconds() - start;
    }
    printf("server, a tick, %-15s %8.3f ms, with %d actors\n",
           over_udp ? "over UDP" : "with no sockets", seconds / MEASURED_TICKS * 1000,
           server_game(server)->world->actors.count);
    server_destroy(server);
    listener->destroy(listener);
    puppets_free(puppets);
}

static void measure_client(TestNetwork *network, Puppets *puppets, Generation *files) {
    TestPeer *member = test_network_add(
        network, (ClientSetup){.match.presents = true, .last_tick = -1}, files, LINK);
    rig_start_bot(member, MOST_PLAYERS);
    rig_wait(network, member, CLIENT_PLAYING);
    const Client *client = member->client;
    ClientStatus before = client_status(client);
    double seconds = 0, predicted = 0;
    for (int i = 0; i < MEASURED_TICKS; i++) {
        puppets_step(puppets, network->server);
        shake_hand(&member->bot);
        double start = clock_cpu_seconds();
        test_network_step_client(member);
        seconds += clock_cpu_seconds() - start;
        presentation_clear_calls(client_game(client)->presentation);
        test_network_step_server(network);
        predicted += client_game(client)->world->tick - client_status(client).confirmed_tick;
    }
    ClientStatus after = client_status(client);
    double kilo_seconds = 1000 * MEASURED_TICKS * TICK_SECONDS;
    int64_t in =
        after.bytes_in - before.bytes_in + (after.packets_in - before.packets_in) * HEADER_BYTES;
    int64_t out = after.bytes_out - before.bytes_out +
                  (after.packets_out - before.packets_out) * HEADER_BYTES;
    printf("client, a tick, with effects    %8.3f ms, predicting %.1f ticks\n",
           seconds / MEASURED_TICKS * 1000, predicted / MEASURED_TICKS);
    printf("to a client, with headers       %8.1f kB/s\n", in / kilo_seconds / (1 - LINK.loss));
    printf("from a client, with headers     %8.1f kB/s\n", out / kilo_seconds);
    test_network_leave(member);
}

static void measure_rollback(Generation *files) {
    Game *game = rig_start(files, (GameSetup){.seed = 1}, UINT16_MAX);
    printf("rollback of %d ticks            %8.3f ms\n", ROLLBACK_TICKS,
           rig_time_rollbacks(game, UINT16_MAX, MEASURED_TICKS) * 1000);
    game_destroy(game);
}

static void play_until(TestNetwork *network, Puppets *puppets, double minutes) {
    while ((double)rig_tick(network) < minutes * 60 * TICK_RATE) {
        puppets_step(puppets, network->server);
        test_network_step(network);
    }
}

static void time_join(TestNetwork *network, Puppets *puppets, Generation *files) {
    double minutes = (double)rig_tick(network) / 60 / TICK_RATE, seconds = 0;
    TestPeer *late = test_network_add(
        network, (ClientSetup){.match.presents = true, .last_tick = -1}, files, (LinkFaults){0});
    while (client_phase(late->client) < CLIENT_PLAYING) {
        puppets_step(puppets, network->server);
        double start = clock_cpu_seconds();
        test_network_step_client(late);
        seconds += clock_cpu_seconds() - start;
        test_network_step_server(network);
    }
    rig_expect(!late->problems.count, (const Problems *)&late->problems, "the late client joins");
    printf("joining after %5.1f minutes     %8.2f s, for %.2f MB of log\n", minutes, seconds,
           (double)client_status(late->client).bytes_in / 1e6);
    test_network_leave(late);
}

static void measure_join(TestNetwork *network, Puppets *puppets, Generation *files,
                         double minutes) {
    puppets_add(puppets, local_connect(network->listener));
    play_until(network, puppets, minutes);
    Puppet *last = &puppets->items[MOST_PLAYERS - 1];
    last->transport->close(last->transport, 0);
    last->player = -1;
    rig_steps(network, 2);
    time_join(network, puppets, files);
}

static const char ROUNDS[] = "local Arena = Rules('Arena')\n"
                             "function Arena:start()\n"
                             "  world.progress.round = (world.progress.round or 0) + 1\n"
                             "  self:after(300, function() world.load_level(world.level) end)\n"
                             "end\n";

/* Two players of the fixture on a bare floor, in rounds of five minutes. Each join is four minutes
 * into one. */
static void measure_rounds(Names *names) {
    static const double hours[] = {0, 1, 2, 5, 10};
    Sources sources = rig_fixture_sources();
    rig_put(&sources, "scripts/rules/arena.lua", ROUNDS);
    Generation *files = rig_with_empty_level(sources, names);
    TestNetwork *network = rig_network((ServerSetup){.level = EMPTY_LEVEL, .seed = 1}, files);
    Puppets *puppets = memory_alloc(sizeof *puppets);
    while (puppets->count < 2)
        puppets_add(puppets, local_connect(network->listener));
    for (int i = 0; i < COUNT_OF(hours); i++) {
        play_until(network, puppets, hours[i] * 60 + 4);
        printf("the server's heap and world     %8.1f MB and %.1f MB\n",
               (double)memory_in_use() / 1e6,
               (double)arena_used(server_game(network->server)->host.arena) / 1e6);
        time_join(network, puppets, files);
    }
    puppets_free(puppets);
    test_network_destroy(network);
    generation_release(files);
}

static const char ENEMIES[] =
    "local Arena = Rules('Arena')\n"
    "function Arena:start()\n"
    "  for i = 1, 200 do\n"
    "    local place = vec3.from_yaw(i * 137.5) * (500 + 15 * i)\n"
    "    world.spawn('grunt', { position = place, yaw = i * 137.5 + 180 })\n"
    "  end\n"
    "  self:on('player_joined', function(_, event)\n"
    "    event.actor.invulnerable = true\n"
    "  end)\n"
    "end\n";

enum { CROWDED_TICKS = 10 * TICK_RATE };

/* The very ticks that the client confirms are played offline, in turn with it, as `play` does. */
static void measure_crowd(Generation *files, int players, const char *others) {
    TestNetwork *network = rig_network((ServerSetup){.level = EMPTY_LEVEL, .seed = 1}, files);
    Puppets *puppets = memory_alloc(sizeof *puppets);
    while (puppets->count < players - 1)
        puppets_add(puppets, local_connect(network->listener));
    TestPeer *member = test_network_add(
        network, (ClientSetup){.match.presents = true, .last_tick = -1}, files, LINK);
    rig_start_bot(member, MOST_PLAYERS);
    Problems problems = {0};
    Game *game = game_create(files, (GameSetup){.seed = 1, .presents = true}, &problems);
    rig_expect(game && game_start(game, EMPTY_LEVEL, 0, &problems), &problems, "the game starts");
    Timeline *timeline = timeline_create(game);
    double online = 0, offline = 0, guessed = 0;
    for (int tick = -2 * TICK_RATE; tick < CROWDED_TICKS; tick++) {
        if (tick == 0)
            online = offline = 0, guessed = (double)client_status(member->client).ticks_guessed;
        puppets_step(puppets, network->server);
        shake_hand(&member->bot);
        double start = clock_cpu_seconds();
        test_network_step_client(member);
        online += clock_cpu_seconds() - start;
        if (client_game(member->client))
            presentation_clear_calls(client_game(member->client)->presentation);
        test_network_step_server(network);
        if (game->world->tick == rig_tick(network))
            continue;
        ScriptError error;
        start = clock_cpu_seconds();
        rig_expect(timeline_step(timeline, server_last_input(network->server), &error), NULL,
                   error.message);
        game_present(game, &(Viewer){0});
        offline += clock_cpu_seconds() - start;
        presentation_clear_calls(game->presentation);
    }
    rig_expect(world_hash(game->world) == world_hash(server_game(network->server)->world), NULL,
               "both play one game");
    guessed = (double)client_status(member->client).ticks_guessed - guessed;
    printf("%2d players, others %-9s  a client's tick %6.2f ms, offline %5.2f ms: %4.1fx, "
           "guessing %4.1f ticks\n",
           players, others, online / CROWDED_TICKS * 1000, offline / CROWDED_TICKS * 1000,
           online / offline, guessed / CROWDED_TICKS);
    timeline_destroy(timeline);
    game_destroy(game);
    puppets_free(puppets);
    test_network_destroy(network);
}

static void measure_crowds(Names *names) {
    const char *ways[] = {"predicted", "delayed"};
    for (int way = 0; way < COUNT_OF(ways); way++) {
        Sources sources = rig_starter_sources(false);
        char *game = text_format("{\"start_level\": \"arena\", \"player\": \"hero\", \"rules\": "
                                 "\"Arena\", \"network\": {\"others\": \"%s\"}}",
                                 ways[way]);
        rig_put(&sources, "content/game.json", game);
        rig_put(&sources, "scripts/rules/arena.lua", ENEMIES);
        free(game);
        Generation *files = rig_with_empty_level(sources, names);
        measure_crowd(files, 2, ways[way]);
        measure_crowd(files, MOST_PLAYERS, ways[way]);
        generation_release(files);
    }
}

int main(int count, char **arguments) {
    Names *names = names_create();
    bool is_rounds = count > 1 && strcmp(arguments[1], "rounds") == 0;
    if (is_rounds || (count > 1 && strcmp(arguments[1], "enemies") == 0)) {
        (is_rounds ? measure_rounds : measure_crowds)(names);
        names_destroy(names);
        return 0;
    }
    Generation *files = rig_with_empty_level(rig_starter_sources(false), names);
    measure_server(files, false);
    measure_server(files, true);
    measure_rollback(files);
    TestNetwork *network = rig_network((ServerSetup){.seed = 1}, files);
    Puppets *puppets = memory_alloc(sizeof *puppets);
    while (puppets->count < MOST_PLAYERS - 1)
        puppets_add(puppets, local_connect(network->listener));
    measure_client(network, puppets, files);
    measure_join(network, puppets, files, count > 1 ? strtod(arguments[1], NULL) : 10);
    puppets_free(puppets);
    test_network_destroy(network);
    generation_release(files);
    names_destroy(names);
    return 0;
}
