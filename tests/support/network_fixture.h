/* A cmocka fixture over network_rig.h. */
#pragma once
#include "support/network_rig.h"
#include <setjmp.h>

#include <cmocka.h>

typedef struct {
    Names *names;
    Generation *files;
    TestNetwork *network;
} NetworkFixture;

static const LinkFaults PERFECT_LINK = {0};
static const LinkFaults BAD_LINK = {
    .delay = 0.15, .jitter = 0.02, .loss = 0.1, .duplicates = 0.05, .reordering = 0.05};

static inline int test_network_set_up(void **state) {
    NetworkFixture *fixture = *state = memory_alloc(sizeof *fixture);
    fixture->names = names_create();
    fixture->files = rig_with_empty_level(rig_fixture_sources(), fixture->names);
    return 0;
}

static inline int test_network_tear_down(void **state) {
    NetworkFixture *fixture = *state;
    if (fixture->network)
        test_network_destroy(fixture->network);
    generation_release(fixture->files);
    names_destroy(fixture->names);
    free(fixture);
    return 0;
}

/* On the empty level. */
static inline TestNetwork *fixture_serve(NetworkFixture *fixture, ServerSetup setup) {
    setup.level = EMPTY_LEVEL;
    return fixture->network = rig_network(setup, fixture->files);
}

static inline void fixture_edit(NetworkFixture *fixture, const char *path, const char *text) {
    Generation *edited = rig_edit(&fixture->files->sources, fixture->names, path, text);
    generation_release(fixture->files);
    fixture->files = edited;
}

/* Stops the server, lets every client that plays catch up, and compares their deep hashes. */
static inline void assert_all_agree(TestNetwork *network) {
    int64_t last = rig_tick(network) + 1;
    server_set_last_tick(network->server, last);
    test_network_step(network);
    Hash hash;
    assert_true(server_final_hash(network->server, &hash));
    for (int i = 0; i < network->members.count; i++) {
        Client *client = network->members.items[i]->client;
        if (!client)
            continue;
        for (int step = 0; step < 600 && client_status(client).confirmed_tick < last; step++)
            test_network_step(network);
        assert_int_equal(client_phase(client), CLIENT_PLAYING);
        assert_int_equal(client_status(client).confirmed_tick, last);
        assert_int_equal(client_confirmed_hash(client), hash);
    }
}

#define PARTY_TEST(test)                                                                           \
    cmocka_unit_test_setup_teardown(test, test_network_set_up, test_network_tear_down)
