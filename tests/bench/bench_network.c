/* Sixteen players in the starter's arena, over a link with a round trip of 150 ms and 2% loss. All
   times are processor time. Usage: bench_network [MINUTES OF GAME TO JOIN] */
#include "base/clock.h"
#include "support/party_rig.h"

enum { MEASURED_TICKS = 20 * TICK_RATE, ROLLBACK_TICKS = 10 };

/* What IPv4, UDP and ENet add to each packet. */
enum { HEADER_BYTES = 20 + 8 + 4 + 8 };

static const LinkFaults LINK = {.delay = 0.15, .jitter = 0.01, .loss = 0.02};

/* Bots turn only half of the time, whereas a hand on a mouse changes the aim on every tick. */
static void step_clients(Party *party) {
    for (int i = 0; i < party->members.count; i++) {
        Member *member = party->members.items[i];
        member->bot.turn = random_range(&party->random, -3, 3);
        member->bot.tilt = random_range(&party->random, -25, 10);
        party_step_client(member);
    }
}

static void measure_play(Party *party) {
    const Client *client = party->members.items[0]->client;
    ClientStatus before = client_status(client);
    double server = 0, clients = 0, predicted = 0;
    for (int i = 0; i < MEASURED_TICKS; i++) {
        double start = clock_cpu_seconds();
        step_clients(party);
        double middle = clock_cpu_seconds();
        party_step_server(party);
        server += clock_cpu_seconds() - middle;
        clients += middle - start;
        predicted += client_game(client)->world->tick - client_status(client).confirmed_tick;
    }
    ClientStatus after = client_status(client);
    double kilo_seconds = 1000 * MEASURED_TICKS * TICK_SECONDS;
    int64_t packets_in = after.packets_in - before.packets_in;
    int64_t packets_out = after.packets_out - before.packets_out;
    printf("actors                          %8d\n",
           server_game(party->server)->world->actors.count);
    printf("server, a tick                  %8.3f ms\n", server / MEASURED_TICKS * 1000);
    printf("client, a tick                  %8.3f ms, predicting %.1f ticks\n",
           clients / MEASURED_TICKS / MOST_PLAYERS * 1000, predicted / MEASURED_TICKS);
    printf("to a client, with headers       %8.1f kB/s\n",
           (after.bytes_in - before.bytes_in + packets_in * HEADER_BYTES) / kilo_seconds /
               (1 - LINK.loss));
    printf("from a client, with headers     %8.1f kB/s\n",
           (after.bytes_out - before.bytes_out + packets_out * HEADER_BYTES) / kilo_seconds);
}

/* What a client does on a correction: a restore, a confirmed tick, a save and the ticks ahead. */
static void measure_rollback(Generation *files) {
    Problems problems = {0};
    Game *game = game_create(files, (GameSetup){.seed = 1}, &problems);
    rig_expect(game && game_start(game, NULL, UINT16_MAX, &problems), &problems, "it starts");
    Bot bots[MOST_PLAYERS];
    for (int i = 0; i < MOST_PLAYERS; i++)
        bots[i] = (Bot){.random = {i}};
    Snapshot snapshot = {0};
    game_save(game, &snapshot);
    ScriptError error;
    double seconds = 0;
    for (int tick = 0; tick < MEASURED_TICKS; tick++) {
        TickInput input = {.present = UINT16_MAX, .driven = UINT16_MAX};
        for (int i = 0; i < MOST_PLAYERS; i++)
            input.frames[i] = bot_next(&bots[i], &files->content->controls,
                                       actor_find(game->world, game->world->players[i].actor));
        double start = clock_cpu_seconds();
        game_restore(game, &snapshot);
        game_step(game, &input, &error);
        game_save(game, &snapshot);
        for (int i = 0; i < MOST_PLAYERS; i++)
            input.frames[i].pressed = 0;
        for (int ahead = 1; ahead < ROLLBACK_TICKS; ahead++)
            game_step(game, &input, &error);
        seconds += clock_cpu_seconds() - start;
    }
    printf("rollback of %d ticks            %8.3f ms, with a snapshot of %.2f MB\n", ROLLBACK_TICKS,
           seconds / MEASURED_TICKS * 1000, (double)snapshot.image.size / 1e6);
    snapshot_free(&snapshot);
    game_destroy(game);
}

/* The players predict one tick here, so that the game takes less long to make. */
static void measure_join(Party *party, Generation *files, double minutes) {
    for (int i = 0; i < party->members.count; i++)
        party->members.items[i]->link = (LinkFaults){0};
    while ((double)rig_tick(party) < minutes * 60 * TICK_RATE) {
        step_clients(party);
        party_step_server(party);
    }
    party_leave(party->members.items[0]);
    rig_steps(party, 5);
    Member *late = party_add(party, (ClientSetup){.match.presents = true, .last_tick = -1}, files,
                             (LinkFaults){0});
    double seconds = 0;
    while (client_phase(late->client) < CLIENT_PLAYING) {
        double start = clock_cpu_seconds();
        party_step_client(late);
        seconds += clock_cpu_seconds() - start;
        party_step_server(party);
    }
    rig_expect(!late->problems.count, (const Problems *)&late->problems, "the late client joins");
    printf("joining after %4.1f minutes      %8.2f s, for %.2f MB of log\n", minutes, seconds,
           (double)client_status(late->client).bytes_in / 1e6);
}

int main(int count, char **arguments) {
    Names *names = names_create();
    Generation *files = rig_starter(names);
    Party *party = rig_party((ServerSetup){.seed = 1}, files);
    for (int i = 0; i < MOST_PLAYERS; i++)
        rig_start_bot(party_add(party, (ClientSetup){.last_tick = -1}, files, LINK), i);
    rig_steps(party, 5 * TICK_RATE);
    measure_play(party);
    measure_rollback(files);
    measure_join(party, files, count > 1 ? strtod(arguments[1], NULL) : 10);
    party_destroy(party);
    generation_release(files);
    names_destroy(names);
    return 0;
}
