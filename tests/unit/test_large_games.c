/* The fixture with much script data. What is counted here is pages and ticks, never time. */
#include "support/large_game.h"
#include "support/network_fixture.h"
#include "timeline/game/deep_hash.h"

static int set_up_with(void **state, int items) {
    NetworkFixture *fixture = *state = memory_alloc(sizeof *fixture);
    fixture->names = names_create();
    fixture->files =
        rig_with_empty_level(rig_with_items(rig_fixture_sources(), items, true), fixture->names);
    return 0;
}

/* Enough for the collector to treat the heap as large. */
static int set_up_large(void **state) {
    return set_up_with(state, 30000);
}

/* Enough for a server to take its deep hash in several parts. */
static int set_up_middling(void **state) {
    return set_up_with(state, 8000);
}

static void play(Game *game, Bot *bot, int ticks) {
    for (ScriptError error; ticks > 0; ticks--) {
        TickInput input = rig_bot_input(bot, game->world);
        assert_int_equal(game_step(game, &input, &error), SCRIPT_OK);
    }
}

static void type(Game *game, const char *text) {
    char *answer;
    if (!rerun_console(game, &(ConsoleLine){.text = text}, &answer))
        fail_msg("%s", answer);
    free(answer);
}

static Game *start(void **state) {
    return rig_start(((NetworkFixture *)*state)->files, (GameSetup){.seed = 1}, 1);
}

static void garbage_leaves_the_quiet_pages_alone(void **state) {
    Game *game = start(state);
    rig_start_garbage(game, false);
    Snapshot before = {0}, after = {0};
    game_save(game, &before);
    play(game, &(Bot){.random = {1}}, 2000); /* 36 MB of garbage */
    game_save(game, &after);
    assert_true(before.image.size > 10 << 20);
    assert_in_range(arena_image_bytes(&after.image, &before.image), 1, 4 << 20);
    snapshot_free(&before);
    snapshot_free(&after);
    game_destroy(game);
}

static void garbage_that_has_grown_old_is_collected_too(void **state) {
    Game *game = start(state);
    size_t loaded = arena_used(game->host.arena);
    type(game, "local ring, at = {}, 0 world.every(1 / 60, function() "
               "at = at % 50 + 1 ring[at] = ('x'):rep(100000) end)");
    play(game, &(Bot){.random = {1}}, 1500); /* 150 MB, of which 5 are alive */
    assert_in_range(arena_used(game->host.arena), loaded, 4 * loaded);
    game_destroy(game);
}

static void a_hash_in_parts_is_that_of_its_tick_and_disturbs_nothing(void **state) {
    Game *game = start(state), *other = start(state);
    Bot bot = {.random = {1}}, others_bot = bot;
    play(game, &bot, 100);
    play(other, &others_bot, 100);
    Hash whole = game_deep_hash(other);
    DeepHash deep = {0};
    deep_hash_begin(&deep, game, 1);
    const char *change = "require('items').list[1234].tags[2] = 'changed'";
    type(game, change);
    assert_int_not_equal(game_deep_hash(game), whole);
    int parts = 0;
    for (Random random = {1}; deep_hash_is_under_way(&deep); parts++) {
        play(game, &bot, 5);
        deep_hash_advance(&deep, game, 1 + (int64_t)random_below(&random, 20000));
    }
    assert_in_range(parts, 8, 50);
    assert_int_equal(deep.hash, whole);
    type(other, change);
    play(other, &others_bot, 5 * parts);
    assert_int_equal(game_deep_hash(game), game_deep_hash(other));
    game_destroy(game);
    game_destroy(other);
}

static void peers_agree_through_a_reload_and_a_late_join(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    rig_start_bot(rig_join(network, fixture->files, BAD_LINK), 1);
    rig_steps(network, 90);
    rig_start_bot(rig_join(network, fixture->files, BAD_LINK), 2);
    fixture_edit(fixture, "scripts/note.lua", "return { value = 1 }");
    Problems problems = {0};
    rig_expect(server_reload(network->server, fixture->files, &problems), &problems, "it reloads");
    rig_steps(network, 4 * TICK_RATE);
    assert_all_agree(network);
}

/* The one that began at tick 60 has the data as it was. */
static void a_desync_in_quiet_data_is_found_by_the_next_hash(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    TestPeer *member = rig_join(network, fixture->files, BAD_LINK);
    while (rig_tick(network) < 65)
        test_network_step(network);
    type(server_game(network->server), "require('items').list[7999].tags[1] = 0");
    assert_int_equal(rig_wait(network, member, CLIENT_FAILED), CLIENT_FAILED);
    assert_int_equal(lines_with(&member->problems, "already differed at tick"), 1);
    assert_int_equal(lines_with(&member->problems, "already differed at tick 60."), 0);
    assert_int_equal(lines_with(&member->problems, ".tags[1]:\n  client: 7999\n  server: 0"), 1);
    assert_in_range(rig_tick(network), 120, 4 * TICK_RATE);
}

#define LARGE_TEST(test, set_up)                                                                   \
    cmocka_unit_test_setup_teardown(test, set_up, test_network_tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        LARGE_TEST(garbage_leaves_the_quiet_pages_alone, set_up_large),
        LARGE_TEST(garbage_that_has_grown_old_is_collected_too, set_up_large),
        LARGE_TEST(a_hash_in_parts_is_that_of_its_tick_and_disturbs_nothing, set_up_middling),
        LARGE_TEST(peers_agree_through_a_reload_and_a_late_join, set_up_middling),
        LARGE_TEST(a_desync_in_quiet_data_is_found_by_the_next_hash, set_up_middling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
