/* Seeded games over bad links, with joins, leaves, stalls, commands, saves and level loads. No peer
   may report a problem, and all must end on one deep hash. RIPOSTE_SEEDS says how many to play, and
   RIPOSTE_FIRST_SEED where to begin. The game is a small one of its own, so that each is quick. */
#include "support/network_fixture.h"
#include <inttypes.h>

enum { USUAL_GAMES = 24, GAME_TICKS = 180, MOST_CLIENTS = 3 };

static const char SCRIPT[] =
    "local SPEED = %d\n"
    "local Idle = State('Idle')\n"
    "function Idle:update(actor)\n"
    "  local input = actor.input\n"
    "  actor:move(vec3.from_yaw(actor.aim_yaw) * input:axis('move'))\n"
    "  if input:pressed('jump') then actor:jump() end\n"
    "  if input:pressed('fire') then\n"
    "    local seen = world.trace(actor.eye, actor.eye + actor.aim * 900,\n"
    "      { radius = 60, ignore = actor })\n"
    "    actor:emit('fired', { at = seen.impact_point })\n"
    "    self:projectile({ position = actor.eye, velocity = actor.aim * SPEED, radius = 30,\n"
    "      life = 0.4, on_hit = function(_, hit)\n"
    "        if hit.actor then hit.actor.data.hits = (hit.actor.data.hits or 0) + math.random(9) "
    "end\n"
    "      end })\n"
    "  end\n"
    "end\n"
    "local Game = Rules('Game')\n"
    "function Game:start()\n"
    "  world.progress.round = (world.progress.round or 0) + 1\n"
    "  local lift = world.spawn_object({ position = { 150, 0, -15 },\n"
    "    solid = { size = { 250, 250, 40 } } })\n"
    "  self:every(0.5, function() lift:move_to(vec3(150, 0, math.random(-15, 15)), 0.4) end)\n"
    "  for i = 1, math.random(8) == 1 and (math.random(6) == 1 and 100 or 16) or 1 do\n"
    "    world.spawn('walker', { position = vec3.from_yaw(i * 22) * (400 + i // 17 * 150) })\n"
    "  end\n"
    "  self:after(0.5 + math.random() * 4, function() self:on_command() end)\n"
    "end\n"
    "function Game:on_command() world.load_level(world.level == 'one' and 'two' or 'one') end\n";

static void put_variable_files(Sources *sources, Random *random) {
    char *script = text_format(SCRIPT, 600 + (int)random_below(random, 2000));
    char *game = text_format("{\"start_level\": \"one\", \"player\": \"walker\", \"rules\": "
                             "\"Game\", \"network\": {\"others\": \"%s\", \"rewind\": %g}}",
                             random_below(random, 2) ? "delayed" : "predicted",
                             random_range(random, 0, 0.4));
    rig_put(sources, "scripts/game.lua", script);
    rig_put(sources, "content/game.json", game);
    free(script);
    free(game);
}

static Generation *make_files(Names *names, Random *random) {
    static const char floor[] =
        "{\"solids\": [{\"center\": [0, 0, -50], \"size\": [9000, 9000, 100]}]}";
    Sources sources = {0};
    rig_put(&sources, "content/levels/one.json", floor);
    rig_put(&sources, "content/levels/two.json", floor);
    rig_put(&sources, "content/characters/walker.json", "{}");
    rig_put(&sources, "content/input.json",
            "{\"actions\": {\"jump\": [\"Space\"], \"fire\": [\"F\"]},"
            "\"axes\": {\"move\": {\"positive\": [\"W\"], \"negative\": [\"S\"]}}}");
    put_variable_files(&sources, random);
    return rig_files(sources, names);
}

static LinkFaults any_link(Random *random) {
    return (LinkFaults){random_range(random, 0, 0.25), random_range(random, 0, 0.04),
                        random_range(random, 0, 0.15), random_range(random, 0, 0.1),
                        random_range(random, 0, 0.1)};
}

typedef struct {
    int64_t joins, leaves, saves, loads, stalls;
} Happenings;

static void happen(TestNetwork *network, Generation *files, Random *random, Happenings *count) {
    TestPeer *member = network->members.items[random_below(random, network->members.count)];
    int present = 0;
    for (int i = 0; i < network->members.count; i++)
        present += network->members.items[i]->client != NULL;
    int what = (int)random_below(random, 6);
    if (what == 0 || what == 1) {
        if (present < MOST_CLIENTS)
            rig_start_bot(test_network_add(network, (ClientSetup){.last_tick = -1, .name = "Ann"},
                                           files, any_link(random)),
                          random_bits(random));
    } else if (what == 2 && present > 1 && member->client) {
        count->leaves++;
        test_network_leave(member);
    } else if (what == 3) {
        count->stalls++;
        member->stalled_ticks = (int64_t)random_below(random, 50);
        member->link = any_link(random);
    } else if (what == 4) {
        Generation *saved = make_files(files->content->names, random);
        count->saves++;
        assert_true(server_reload(network->server, saved, &(Problems){0}));
        generation_release(saved);
    }
}

static void assert_no_problems(uint64_t seed, const TestPeer *peer) {
    if (peer->problems.count)
        fail_msg("seed %" PRIu64 ": %s", seed, peer->problems.items[0]);
}

static void play_game(uint64_t seed, Happenings *count) {
    Random random = {hash_integer(1, (int64_t)seed)};
    Names *names = names_create();
    Generation *files = make_files(names, &random);
    TestNetwork *network = rig_network((ServerSetup){.seed = seed}, files);
    for (int i = 0; i < 2; i++)
        rig_start_bot(
            test_network_add(network, (ClientSetup){.last_tick = -1}, files, any_link(&random)),
            random_bits(&random));
    for (int tick = 0; tick < GAME_TICKS; tick++) {
        if (random_below(&random, 30) == 0)
            happen(network, files, &random, count);
        test_network_step(network);
        count->loads += tick > 0 && server_game(network->server)->world->start_tick == tick;
    }
    for (int i = 0; i < network->members.count; i++)
        if (network->members.items[i]->client)
            count->joins +=
                rig_wait(network, network->members.items[i], CLIENT_PLAYING) == CLIENT_PLAYING;
    for (int i = 0; i < network->members.count; i++)
        assert_no_problems(seed, network->members.items[i]);
    assert_no_problems(seed, &network->host);
    assert_all_agree(network);
    test_network_destroy(network);
    generation_release(files);
    names_destroy(names);
}

static void seeded_games_end_on_one_hash(void **state) {
    (void)state;
    const char *asked = getenv("RIPOSTE_SEEDS"), *first = getenv("RIPOSTE_FIRST_SEED");
    int games = asked ? atoi(asked) : USUAL_GAMES;
    Happenings count = {0};
    for (int i = 0; i < games; i++)
        play_game((uint64_t)(first ? atoi(first) : 1) + (uint64_t)i, &count);
    print_message("%d games: %" PRId64 " players at the end, %" PRId64 " leaves, %" PRId64
                  " stalls, %" PRId64 " saves and %" PRId64 " level loads\n",
                  games, count.joins, count.leaves, count.stalls, count.saves, count.loads);
    if (games >= USUAL_GAMES)
        assert_true(count.joins > 2L * games && count.leaves && count.saves && count.loads);
}

static TestNetwork *serve_a_crowd(NetworkFixture *fixture, int size) {
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    char *answer, *line = text_format("for i = 1, %d do world.spawn('dummy', {position = "
                                      "vec3(3000, 100 * i, 0)}) end",
                                      size);
    assert_true(server_console(network->server, &(ConsoleLine){.text = line}, &answer));
    free(line);
    free(answer);
    return network;
}

/* Returns how many ticks it guessed for each that it played. */
static double watch_a_turning_player(NetworkFixture *fixture, int crowd, double degrees_a_tick) {
    TestNetwork *network = serve_a_crowd(fixture, crowd);
    TestPeer *watcher = rig_join(network, fixture->files, (LinkFaults){.delay = 0.15});
    TestPeer *runner = rig_join(network, fixture->files, PERFECT_LINK);
    const Controls *controls = &fixture->files->content->controls;
    input_set_axis(&runner->input,
                   controls_find_axis(controls, names_intern(fixture->names, "move_right")), 1);
    int64_t guessed = 0;
    for (int tick = -60; tick < 120; tick++) {
        guessed = tick == 0 ? client_status(watcher->client).ticks_guessed : guessed;
        runner->aims = true;
        runner->yaw = degrees_a_tick * tick;
        test_network_step(network);
    }
    guessed = client_status(watcher->client).ticks_guessed - guessed;

    /* Once nothing changes, the prediction is exact. */
    rig_steps(network, 40);
    const World *predicted = client_game(watcher->client)->world;
    int64_t tick = predicted->tick;
    Hash hash = world_hash(predicted);
    while (rig_tick(network) < tick)
        test_network_step(network);
    assert_int_equal(world_hash(server_game(network->server)->world), hash);
    assert_all_agree(network);
    test_network_destroy(network);
    fixture->network = NULL;
    return (double)guessed / 120;
}

static void a_crowded_world_is_guessed_again_only_when_the_guess_was_out(void **state) {
    assert_true(watch_a_turning_player(*state, 40, 0) < 1.1);
    double slowly = watch_a_turning_player(*state, 40, 0.1);
    assert_true(slowly > 1.5 && slowly < 3);
    assert_true(watch_a_turning_player(*state, 40, 7) > 9);
}

static void in_a_world_of_hundreds_three_ticks_share_a_rollback(void **state) {
    double guessed = watch_a_turning_player(*state, 200, 7);
    assert_true(guessed > 3 && guessed < 5.5);
}

static int ticks_until_guessed_again(TestNetwork *network, const TestPeer *watcher) {
    for (int tick = 0; tick < TICK_RATE; tick++) {
        int64_t guessed = client_status(watcher->client).ticks_guessed;
        test_network_step(network);
        if (client_status(watcher->client).ticks_guessed - guessed > 5)
            return tick;
    }
    fail_msg("the guess was never corrected");
    return 0;
}

static void letting_go_of_a_button_is_corrected_at_once_only_if_it_did_something(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = serve_a_crowd(fixture, 40);
    TestPeer *watcher = rig_join(network, fixture->files, (LinkFaults){.delay = 0.15});
    Input *input = &rig_join(network, fixture->files, PERFECT_LINK)->input;
    const Controls *controls = &fixture->files->content->controls;
    int sprint = controls_find_action(controls, names_intern(fixture->names, "sprint"));
    int right = controls_find_axis(controls, names_intern(fixture->names, "move_right"));
    for (int runs = 0; runs < 2; runs++) {
        input_set_axis(input, right, runs);
        rig_steps(network, 40);
        input_press(input, sprint);
        int press = ticks_until_guessed_again(network, watcher);
        rig_steps(network, 30);
        input_release(input, sprint);
        int later = ticks_until_guessed_again(network, watcher) - press;
        assert_in_range(later, runs ? 0 : 10, runs ? 2 : 12);
    }
    assert_all_agree(network);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seeded_games_end_on_one_hash),
        PARTY_TEST(a_crowded_world_is_guessed_again_only_when_the_guess_was_out),
        PARTY_TEST(in_a_world_of_hundreds_three_ticks_share_a_rollback),
        PARTY_TEST(letting_go_of_a_button_is_corrected_at_once_only_if_it_did_something),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
