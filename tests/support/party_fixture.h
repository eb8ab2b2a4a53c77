/* A cmocka fixture over party_rig.h. */
#pragma once
#include "support/party_rig.h"
#include <setjmp.h>

#include <cmocka.h>

typedef struct {
    Names *names;
    Generation *files;
    Party *party;
} PartyFixture;

static const LinkFaults PERFECT_LINK = {0};
static const LinkFaults BAD_LINK = {
    .delay = 0.15, .jitter = 0.02, .loss = 0.1, .duplicates = 0.05, .reordering = 0.05};

static inline int party_set_up(void **state) {
    PartyFixture *fixture = *state = memory_alloc(sizeof *fixture);
    fixture->names = names_create();
    fixture->files = rig_starter(fixture->names);
    return 0;
}

static inline int party_tear_down(void **state) {
    PartyFixture *fixture = *state;
    if (fixture->party)
        party_destroy(fixture->party);
    generation_release(fixture->files);
    names_destroy(fixture->names);
    free(fixture);
    return 0;
}

/* On the empty level. */
static inline Party *fixture_serve(PartyFixture *fixture, ServerSetup setup) {
    setup.level = EMPTY_LEVEL;
    return fixture->party = rig_party(setup, fixture->files);
}

static inline void fixture_edit(PartyFixture *fixture, const char *path, const char *text) {
    Generation *edited = rig_edit(&fixture->files->sources, fixture->names, path, text);
    generation_release(fixture->files);
    fixture->files = edited;
}

/* Stops the server, lets every client that plays catch up, and compares their deep hashes. */
static inline void assert_all_agree(Party *party) {
    int64_t last = rig_tick(party) + 1;
    server_set_last_tick(party->server, last);
    party_step(party);
    Hash hash;
    assert_true(server_final_hash(party->server, &hash));
    for (int i = 0; i < party->members.count; i++) {
        Client *client = party->members.items[i]->client;
        if (!client)
            continue;
        for (int step = 0; step < 600 && client_status(client).confirmed_tick < last; step++)
            party_step(party);
        assert_int_equal(client_phase(client), CLIENT_PLAYING);
        assert_int_equal(client_status(client).confirmed_tick, last);
        assert_int_equal(client_confirmed_hash(client), hash);
    }
}

#define PARTY_TEST(test) cmocka_unit_test_setup_teardown(test, party_set_up, party_tear_down)
