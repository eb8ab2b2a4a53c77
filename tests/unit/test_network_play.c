#include "support/near.h"
#include "support/network_fixture.h"
#include "support/scratch_folder.h"
#include "timeline/recording/recording.h"

static int count_events(const Game *game, const char *kind) {
    int count = 0;
    for (int i = 0; i < game->host.events.kept.count; i++)
        count += strcmp(game->host.events.kept.items[i]->kind, kind) == 0;
    return count;
}

static void run_line(TestNetwork *network, const char *text, const char *want) {
    char *answer;
    bool ran = server_console(network->server, &(ConsoleLine){.text = text}, &answer);
    assert_string_equal(answer, want);
    assert_true(ran);
    free(answer);
}

static void two_hundred_seeded_games_over_a_bad_link_all_agree(void **state) {
    NetworkFixture *fixture = *state;
    int blows = 0;
    for (uint64_t seed = 1; seed <= 200; seed++) {
        TestNetwork *network = fixture_serve(fixture, (ServerSetup){.seed = seed});
        for (int i = 0; i < 2; i++)
            rig_start_bot(
                test_network_add(network, (ClientSetup){.last_tick = -1}, fixture->files, BAD_LINK),
                2 * seed + i);
        for (int i = 0; i < 2; i++)
            assert_int_equal(rig_wait(network, network->members.items[i], CLIENT_PLAYING),
                             CLIENT_PLAYING);
        rig_steps(network, 150);
        assert_all_agree(network);
        assert_int_equal(network->host.problems.count, 0);
        blows += count_events(server_game(network->server), "damage");
        test_network_destroy(network);
    }
    fixture->network = NULL;
    assert_true(blows >= 10); /* so the players did meet */
}

/* Each press of `reload` prints the tick that the server gave it. */
static const char PRESS_COUNTER[] = "local Counter = Rules('Arena')\n"
                                    "function Counter:update()\n"
                                    "  for _, player in ipairs(world.players()) do\n"
                                    "    if player.actor.input:pressed('reload') then\n"
                                    "      log('pressed', world.tick)\n"
                                    "    end\n"
                                    "  end\n"
                                    "end\n"
                                    "return Counter\n";

static void tap_reload(TestPeer *member) {
    const Content *content = client_game(member->client)->world->content;
    input_tap(&member->input,
              controls_find_action(&content->controls, names_find(content->names, "reload")));
}

static void no_tap_is_lost_or_doubled_on_a_dreadful_link(void **state) {
    NetworkFixture *fixture = *state;
    fixture_edit(fixture, "scripts/rules/arena.lua", PRESS_COUNTER);
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    TestPeer *member = rig_join(network, fixture->files, (LinkFaults){0.1, 0.15, 0.4, 0.3, 0.3});
    Random random = {1};
    for (int tap = 0; tap < 300; tap++) {
        tap_reload(member);
        while (member->input.next.pressed)
            test_network_step(network);
        rig_steps(network, (int)random_below(&random, 4));
    }
    rig_steps(network, 3 * TICK_RATE);
    assert_int_equal(lines_with(&network->host.log, "pressed"), 300);
    assert_int_equal(lines_with(&member->log, "pressed"), 300);
}

static void inputs_stay_on_time_whichever_way_a_clock_drifts(void **state) {
    NetworkFixture *fixture = *state;
    fixture_edit(fixture, "scripts/rules/arena.lua", PRESS_COUNTER);
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    for (int way = -1; way <= 1; way += 2) {
        TestPeer *member =
            rig_join(network, fixture->files, (LinkFaults){.delay = 0.1, .jitter = 0.02});
        member->clock_error = 0.005 * way;
        rig_steps(network, 60 * TICK_RATE); /* 18 ticks of drift */
        const World *world = client_game(member->client)->world;
        assert_in_range(world->tick - rig_tick(network), 3, 8);
        int64_t before = world->tick;
        tap_reload(member);
        rig_steps(network, TICK_RATE);
        char *want = text_format("pressed\t%d", (int)before + 1);
        assert_int_equal(lines_with(&network->host.log, want), 1);
        free(want);
        test_network_leave(member);
    }
}

/* Each press of `reload` goes into slow motion, or out of it. */
static const char SLOW_MOTION[] = "local Slow = Rules('Arena')\n"
                                  "function Slow:update()\n"
                                  "  for _, player in ipairs(world.players()) do\n"
                                  "    if player.actor.input:pressed('reload') then\n"
                                  "      world.time_scale = world.time_scale == 1 and 0.25 or 1\n"
                                  "      log('pressed', world.tick)\n"
                                  "    end\n"
                                  "  end\n"
                                  "end\n"
                                  "return Slow\n";

static void slow_motion_is_paced_alike_on_every_side(void **state) {
    NetworkFixture *fixture = *state;
    fixture_edit(fixture, "scripts/rules/arena.lua", SLOW_MOTION);
    MatchSetup match = {.follows_time_scale = true};
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){.match = match});
    TestPeer *peers[2];
    for (int i = 0; i < 2; i++) {
        peers[i] = test_network_add(network, (ClientSetup){match, .last_tick = -1}, fixture->files,
                                    (LinkFaults){.delay = 0.1});
        assert_int_equal(rig_wait(network, peers[i], CLIENT_PLAYING), CLIENT_PLAYING);
    }
    rig_steps(network, 2 * TICK_RATE);
    const World *presser = client_game(peers[0]->client)->world;
    const World *watcher = client_game(peers[1]->client)->world;
    for (int round = 0; round < 4; round++) {
        char *on_time = text_format("pressed\t%d", (int)presser->tick + 1);
        tap_reload(peers[0]);
        /* The watcher hears of it late, and still neither goes back nor stands for long. */
        for (int frame = 0; frame < 2 * TICK_RATE; frame += 10) {
            int64_t before = watcher->tick;
            rig_steps(network, 10);
            assert_true(watcher->tick > before);
        }
        assert_int_equal(lines_with(&network->host.log, on_time), 1);
        free(on_time);
        int64_t served = rig_tick(network), shown = watcher->tick;
        rig_steps(network, 2 * TICK_RATE);
        int wanted = round % 2 ? 2 * TICK_RATE : TICK_RATE / 2;
        assert_int_equal(rig_tick(network) - served, wanted);
        assert_in_range(watcher->tick - shown, wanted - 1, wanted + 1);
    }
    assert_all_agree(network);
}

static void a_client_at_five_frames_a_second_loses_no_input(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    TestPeer *member = rig_join(network, fixture->files, PERFECT_LINK);
    rig_start_bot(member, 3);
    for (int frame = 0; frame < 60; frame++) {
        member->stalled_ticks = 11;
        rig_steps(network, 11);
        client_receive(member->client, member->clock + TICK_SECONDS);
        /* Alone in the game, it is corrected only if an input of its own was late or lost. */
        assert_false(client_take_correction(member->client, &(Correction){0}) && frame > 30);
        test_network_step(network);
    }
    assert_all_agree(network);
}

static void a_stalled_client_holds_up_nobody_and_then_recovers(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    TestPeer *stalled = rig_join(network, fixture->files, BAD_LINK);
    TestPeer *other = rig_join(network, fixture->files, PERFECT_LINK);
    rig_start_bot(stalled, 1);
    rig_steps(network, TICK_RATE);
    stalled->stalled_ticks = 8 * TICK_RATE;
    int64_t before = rig_tick(network);
    rig_steps(network, 8 * TICK_RATE);
    assert_int_equal(rig_tick(network), before + 8 * TICK_RATE);
    assert_true(client_status(other->client).confirmed_tick >= rig_tick(network) - 2);
    rig_steps(network, TICK_RATE);
    assert_in_range(client_game(stalled->client)->world->tick - rig_tick(network), 4, 16);
    assert_all_agree(network);
}

static void a_server_that_is_always_behind_plays_a_quarter_second_each_time(void **state) {
    TestNetwork *network = fixture_serve(*state, (ServerSetup){0});
    rig_steps(network, 1);
    const int gaps[] = {1, 14, 15, 16, 17, 60, 60, 3600, 1, 2};
    for (int i = 0; i < COUNT_OF(gaps); i++) {
        int64_t before = rig_tick(network);
        network->steps += gaps[i] - 1;
        test_network_step_server(network);
        assert_int_equal(rig_tick(network) - before, gaps[i] < 15 ? gaps[i] : 15);
    }
}

static void a_host_that_is_suspended_with_its_client_carries_on(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    TestPeer *member = rig_join(network, fixture->files, (LinkFaults){.delay = 0.05});
    rig_steps(network, TICK_RATE);
    int64_t before = rig_tick(network);
    member->clock += 60;
    network->steps += 60 * TICK_RATE;
    rig_steps(network, 3 * TICK_RATE);
    assert_in_range(rig_tick(network) - before, 3 * TICK_RATE + 14, 3 * TICK_RATE + 15);
    assert_in_range(client_game(member->client)->world->tick - rig_tick(network), 1, 5);
    assert_all_agree(network);
}

static void a_silent_client_times_out_and_may_join_again(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    TestPeer *member = rig_join(network, fixture->files, PERFECT_LINK);
    const Game *game = server_game(network->server);
    member->link.loss = 1;
    rig_steps(network, SILENCE_SECONDS * TICK_RATE - 5);
    assert_int_equal(count_events(game, "player_left"), 0);
    assert_true(client_game(member->client)->world->tick <=
                client_status(member->client).confirmed_tick + MOST_PREDICTED);
    rig_steps(network, 10);
    assert_int_equal(count_events(game, "player_left"), 1);
    assert_int_equal(lines_with(&network->host.log, "Player 1 left: it timed out."), 1);
    assert_int_equal(client_phase(member->client), CLIENT_PLAYING);
    rig_steps(network, (SERVER_SILENCE_SECONDS - SILENCE_SECONDS) * TICK_RATE);
    assert_int_equal(lines_with(&member->problems, "The server timed out."), 1);
    test_network_leave(member);
    TestPeer *again = rig_join(network, fixture->files, PERFECT_LINK);
    assert_int_equal(client_status(again->client).player, 0);
    assert_int_equal(count_events(game, "player_joined"), 2);
    assert_all_agree(network);
}

static void sixteen_players_start_apart_and_a_seventeenth_is_refused(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    for (int i = 0; i <= MOST_PLAYERS; i++)
        test_network_add(network, (ClientSetup){.last_tick = -1}, fixture->files, PERFECT_LINK);
    rig_steps(network, 20);
    TestPeer *last = network->members.items[MOST_PLAYERS];
    assert_int_equal(lines_with(&last->problems, "the game is full"), 1);
    test_network_leave(last);
    const World *world = server_game(network->server)->world;
    assert_int_equal(world->actors.count, MOST_PLAYERS);
    for (int i = 0; i < MOST_PLAYERS; i++) {
        const Actor *actor = world->actors.items[i];
        assert_near(actor->entity.position.z, 0, 1);
        for (int j = 0; j < i; j++)
            assert_true(vec3_distance(actor->entity.position,
                                      world->actors.items[j]->entity.position) > 67.9);
    }
    assert_all_agree(network);
}

static void a_late_joiner_may_have_the_files_of_any_time_but_no_others(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    rig_start_bot(rig_join(network, fixture->files, BAD_LINK), 1);
    Generation *first = generation_retain(fixture->files);
    fixture_edit(fixture, "scripts/note.lua", "log('noted') return { value = 1 }");
    Problems problems = {0};
    assert_true(server_reload(network->server, fixture->files, &problems));
    rig_steps(network, 10 * TICK_RATE);
    assert_int_equal(lines_with(&network->members.items[0]->log, "noted"), 1);
    assert_int_equal(lines_with(&rig_join(network, first, BAD_LINK)->log, "noted"), 0);
    rig_join(network, fixture->files, BAD_LINK);
    generation_release(first);

    fixture_edit(fixture, "scripts/note.lua", "return { value = 2 }");
    fixture_edit(fixture, "scripts/mine.lua", "return {}");
    TestPeer *odd =
        test_network_add(network, (ClientSetup){.last_tick = -1}, fixture->files, BAD_LINK);
    assert_int_equal(rig_wait(network, odd, CLIENT_PLAYING), CLIENT_FAILED);
    assert_string_equal(odd->problems.items[0],
                        "scripts/note.lua: differs from the server's\n"
                        "scripts/mine.lua: you have this, and the server does not\n"
                        "The server refused you: every player needs the same files.");
    test_network_leave(odd);
    assert_all_agree(network);
}

static void effects_that_a_dedicated_server_cannot_check_do_not_split_the_game(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    TestPeer *member =
        test_network_add(network, (ClientSetup){.match.presents = true, .last_tick = -1},
                         fixture->files, PERFECT_LINK);
    rig_wait(network, member, CLIENT_PLAYING);
    assert_null(server_game(network->server)->presentation);
    fixture_edit(fixture, "scripts/effects/broken.lua", "function (");
    assert_true(server_reload(network->server, fixture->files, &(Problems){0}));
    assert_all_agree(network);
    assert_int_equal(lines_with(&member->problems, "scripts/effects/broken.lua:1:"), 1);
}

/* From tick 100 the function on line 4 never ends; so does line 3's, which only calls another. */
#define RUNAWAY(start)                                                                             \
    "local Stuck = Brain('Dummy')\n"                                                               \
    "function Stuck:on_damage() for _ = 1, 1000 do end return 'no' end\n"                          \
    "local function hurt(_, a) while world.tick >= 100 do a:damage({ amount = 1 }) end end\n"      \
    "local function spin(_, a) a.data.n = world.tick while world.tick >= 100 do end end\n"         \
    "function Stuck:start(actor) " start " end\n"                                                  \
    "return Stuck\n"

static void play_runaway(NetworkFixture *fixture, const char *script, const char *report) {
    fixture_edit(fixture, "scripts/brains/dummy.lua", script);
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){.script_seconds = 0.1});
    TestPeer *member = rig_join(network, fixture->files, (LinkFaults){.delay = 0.1});
    run_line(network, "world.spawn('dummy', { position = vec3(500, 0, 0) }).id", "2");
    rig_steps(network, 130);
    TestPeer *late = rig_join(network, fixture->files, PERFECT_LINK);
    assert_int_equal(network->host.problems.count, 1);
    assert_int_equal(lines_with(&network->host.problems, report), 1);
    assert_int_equal(lines_with(&member->problems, report), 1);
    assert_int_equal(late->problems.count, 0);
    assert_true(client_game(member->client)->world->tick > rig_tick(network));
    assert_all_agree(network);
    test_network_destroy(network);
    fixture->network = NULL;
}

static void a_runaway_timer_task_or_listener_is_skipped_alike_on_every_peer(void **state) {
    static const char line_4[] = "the hook at scripts/brains/dummy.lua:4 is skipped for actor 2";
    play_runaway(*state, RUNAWAY("self:every(0.1, spin)"), line_4);
    play_runaway(
        *state, RUNAWAY("self:on('ping', spin) self:every(0.1, function() actor:emit('ping') end)"),
        line_4);
    play_runaway(*state,
                 RUNAWAY("self:run(function() while true do wait() spin(self, actor) end end)"),
                 "the hook at scripts/brains/dummy.lua:5 is skipped for actor 2");
    play_runaway(*state, RUNAWAY("self:every(0.1, hurt)"),
                 "the hook at scripts/brains/dummy.lua:3 is skipped for actor 2");
}

static void a_listener_that_feeds_itself_does_not_end_the_game(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){.script_seconds = 0.1});
    TestPeer *member = rig_join(network, fixture->files, PERFECT_LINK);
    run_line(network,
             "local hero = me world.on('ping', function() hero:emit('ping') end) world.after(0.2, "
             "function() hero:emit('ping') end)",
             "");
    rig_steps(network, 30);
    assert_int_equal(member->problems.count, 1);
    assert_int_equal(lines_with(&member->problems, "the game plays on"), 1);
    assert_all_agree(network);
}

static void a_hook_that_runs_away_twice_is_skipped_for_all_until_a_reload(void **state) {
    NetworkFixture *fixture = *state;
    fixture_edit(fixture, "scripts/brains/stuck.lua",
                 "local Stuck = Brain('Stuck')\n"
                 "function Stuck:update(actor) log('tried') while true do end end");
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){.script_seconds = 0.1});
    TestPeer *member = rig_join(network, fixture->files, PERFECT_LINK);
    run_line(network,
             "for i = 1, 9 do world.spawn('dummy', { position = vec3(500, 90 * i, 0), "
             "brain = 'Stuck' }) end",
             "");
    rig_steps(network, 30);
    assert_int_equal(member->problems.count, 2);
    assert_int_equal(lines_with(&member->problems, "stuck.lua:2 is skipped; the game plays on"), 1);
    assert_int_equal(lines_with(&network->host.log, "tried"), 0);
    fixture_edit(fixture, "scripts/brains/stuck.lua",
                 "local Stuck = Brain('Stuck')\nfunction Stuck:update(actor) log('mended') end");
    assert_true(server_reload(network->server, fixture->files, &(Problems){0}));
    rig_steps(network, 2);
    assert_all_agree(network);
    assert_int_equal(lines_with(&member->log, "mended"), 9 * 3);
}

/* `corrupt` changes the server's game behind the log's back. */
static void play_desync(NetworkFixture *fixture, void (*corrupt)(TestNetwork *), int found_at,
                        const char *difference) {
    void *folder;
    scratch_set_up(&folder);
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){.desync_folder = "kept"});
    TestPeer *member =
        test_network_add(network, (ClientSetup){.last_tick = -1, .desync_folder = "kept"},
                         fixture->files, (LinkFaults){.delay = 0.1});
    while (rig_tick(network) < 99)
        test_network_step(network);
    corrupt(network);
    assert_int_equal(rig_wait(network, member, CLIENT_FAILED), CLIENT_FAILED);
    test_network_leave(member);
    rig_steps(network, 30);
    assert_int_equal(lines_with(&member->problems, difference), 1);
    assert_int_equal(lines_with(&network->host.problems, difference), 1);
    char *report = text_format("desync at tick %d", found_at);
    char *path = text_format("kept/desync-tick-%d-player-1.rec", found_at);
    assert_int_equal(lines_with(&member->problems, report), 1);
    assert_int_equal(lines_with(&network->host.problems, report), 1);
    assert_int_equal(lines_with(&member->problems, path), 1);
    Problems problems = {0};
    Recording *recording = recording_read(path, &problems);
    assert_int_equal(problems.count, 0);
    assert_int_equal(recording_log(recording)->end.tick, found_at);
    recording_destroy(recording);
    free(path);
    path = text_format("kept/desync-tick-%d-player-1-server.rec", found_at);
    assert_int_equal(lines_with(&network->host.log, path), 1);
    recording = recording_read(path, &problems);
    assert_int_equal(problems.count, 0);
    assert_in_range(recording_log(recording)->end.tick, found_at, found_at + 10);
    recording_destroy(recording);
    free(report);
    free(path);
    scratch_tear_down(&folder);
}

static void nudge_an_actor(TestNetwork *network) {
    server_game(network->server)->world->actors.items[0]->entity.position.x += 1e-9;
}

static void change_script_data(TestNetwork *network) {
    char *answer;
    assert_true(rerun_console(server_game(network->server), &(ConsoleLine){.text = "me.data.x = 1"},
                              &answer));
    free(answer);
}

static void a_desync_is_reported_at_its_tick_and_the_recording_is_kept(void **state) {
    play_desync(*state, nudge_an_actor, 100,
                "first field that differs is actor 1's position:\n  client: vec3(0, ");
}

static void a_desync_in_script_data_alone_is_found_within_a_second(void **state) {
    play_desync(*state, change_script_data, 120,
                "first field that differs is actor 1's data.x:\n  client: none\n  server: 1");
}

static void a_desync_says_so_if_its_recording_cannot_be_written(void **state) {
    NetworkFixture *fixture = *state;
    TestNetwork *network = fixture_serve(fixture, (ServerSetup){0});
    TestPeer *member =
        test_network_add(network, (ClientSetup){.last_tick = -1, .desync_folder = "/dev/null"},
                         fixture->files, PERFECT_LINK);
    while (rig_tick(network) < 99)
        test_network_step(network);
    nudge_an_actor(network);
    assert_int_equal(rig_wait(network, member, CLIENT_FAILED), CLIENT_FAILED);
    assert_int_equal(lines_with(&member->problems, "desync at tick 100"), 1);
    assert_int_equal(lines_with(&member->problems, "player-1.rec: cannot write"), 1);
    assert_int_equal(lines_with(&member->problems, "is kept"), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PARTY_TEST(two_hundred_seeded_games_over_a_bad_link_all_agree),
        PARTY_TEST(no_tap_is_lost_or_doubled_on_a_dreadful_link),
        PARTY_TEST(inputs_stay_on_time_whichever_way_a_clock_drifts),
        PARTY_TEST(slow_motion_is_paced_alike_on_every_side),
        PARTY_TEST(a_client_at_five_frames_a_second_loses_no_input),
        PARTY_TEST(a_stalled_client_holds_up_nobody_and_then_recovers),
        PARTY_TEST(a_server_that_is_always_behind_plays_a_quarter_second_each_time),
        PARTY_TEST(a_host_that_is_suspended_with_its_client_carries_on),
        PARTY_TEST(a_silent_client_times_out_and_may_join_again),
        PARTY_TEST(sixteen_players_start_apart_and_a_seventeenth_is_refused),
        PARTY_TEST(a_late_joiner_may_have_the_files_of_any_time_but_no_others),
        PARTY_TEST(effects_that_a_dedicated_server_cannot_check_do_not_split_the_game),
        PARTY_TEST(a_runaway_timer_task_or_listener_is_skipped_alike_on_every_peer),
        PARTY_TEST(a_listener_that_feeds_itself_does_not_end_the_game),
        PARTY_TEST(a_hook_that_runs_away_twice_is_skipped_for_all_until_a_reload),
        PARTY_TEST(a_desync_is_reported_at_its_tick_and_the_recording_is_kept),
        PARTY_TEST(a_desync_in_script_data_alone_is_found_within_a_second),
        PARTY_TEST(a_desync_says_so_if_its_recording_cannot_be_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
