/* The starter game, played by a party. For tests and benchmarks; a failure aborts. */
#pragma once
#include "runner/party.h"
#include "support/game_rig.h"

/* A floor and nothing else. */
#define EMPTY_LEVEL "empty"

static inline Generation *rig_starter(Names *names) {
    Sources sources = rig_starter_sources(false);
    rig_put(&sources, "content/levels/" EMPTY_LEVEL ".json",
            "{\"solids\": [{\"center\": [0, 0, -50], \"size\": [100000, 100000, 100]}]}");
    return rig_files(sources, names);
}

static inline Party *rig_party(ServerSetup setup, Generation *files) {
    Problems problems = {0};
    setup.last_tick = -1;
    Party *party = party_create(setup, files, &problems);
    rig_expect(party, &problems, "the server starts");
    return party;
}

static inline void rig_steps(Party *party, int count) {
    while (count--)
        party_step(party);
}

/* Steps until the client has got at least so far, for a minute at most. */
static inline ClientPhase rig_wait(Party *party, const Member *member, ClientPhase phase) {
    for (int i = 0; i < 60 * TICK_RATE && client_phase(member->client) < phase; i++)
        party_step(party);
    return client_phase(member->client);
}

static inline Member *rig_join(Party *party, Generation *files, LinkFaults link) {
    Member *member = party_add(party, (ClientSetup){.last_tick = -1}, files, link);
    rig_expect(rig_wait(party, member, CLIENT_PLAYING) == CLIENT_PLAYING,
               (const Problems *)&member->problems, "the client joins");
    return member;
}

static inline void rig_start_bot(Member *member, uint64_t seed) {
    member->has_bot = true;
    member->bot = (Bot){.random = {seed}};
}

static inline int64_t rig_tick(const Party *party) {
    return server_game(party->server)->world->tick;
}

/* How many of the lines hold the text. */
static inline int lines_with(const Lines *lines, const char *text) {
    int count = 0;
    for (int i = 0; i < lines->count; i++)
        count += strstr(lines->items[i], text) != NULL;
    return count;
}
