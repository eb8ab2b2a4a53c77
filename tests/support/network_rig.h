/* A game, played by a network. For tests and benchmarks; a failure aborts. */
#pragma once
#include "support/game_rig.h"
#include "tools/test/network/test_network.h"

/* A floor and nothing else. */
#define EMPTY_LEVEL "empty"

/* Takes over `sources`. */
static inline Generation *rig_with_empty_level(Sources sources, Names *names) {
    rig_put(&sources, "content/levels/" EMPTY_LEVEL ".json",
            "{\"solids\": [{\"center\": [0, 0, -50], \"size\": [100000, 100000, 100]}]}");
    return rig_files(sources, names);
}

static inline TestNetwork *rig_network(ServerSetup setup, Generation *files) {
    Problems problems = {0};
    setup.last_tick = -1;
    TestNetwork *network = test_network_create(setup, files, &problems);
    rig_expect(network, &problems, "the server starts");
    return network;
}

static inline void rig_steps(TestNetwork *network, int count) {
    while (count--)
        test_network_step(network);
}

/* Steps until the client has got at least so far, for a minute at most. */
static inline ClientPhase rig_wait(TestNetwork *network, const TestPeer *member,
                                   ClientPhase phase) {
    for (int i = 0; i < 60 * TICK_RATE && client_phase(member->client) < phase; i++)
        test_network_step(network);
    return client_phase(member->client);
}

static inline TestPeer *rig_join(TestNetwork *network, Generation *files, LinkFaults link) {
    TestPeer *member = test_network_add(network, (ClientSetup){.last_tick = -1}, files, link);
    rig_expect(rig_wait(network, member, CLIENT_PLAYING) == CLIENT_PLAYING,
               (const Problems *)&member->problems, "the client joins");
    return member;
}

static inline void rig_start_bot(TestPeer *member, uint64_t seed) {
    member->has_bot = true;
    member->bot = (Bot){.random = {seed}};
}

static inline int64_t rig_tick(const TestNetwork *network) {
    return server_game(network->server)->world->tick;
}

/* How many of the lines hold the text. */
static inline int lines_with(const Lines *lines, const char *text) {
    int count = 0;
    for (int i = 0; i < lines->count; i++)
        count += strstr(lines->items[i], text) != NULL;
    return count;
}
