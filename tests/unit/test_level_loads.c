/* A load is a starting point: whoever begins there, from plain data alone, has the very game of one
   who played up to it. */
#include "support/network_rig.h"
#include "support/quest_game.h"
#include "support/scratch_folder.h"
#include "timeline/history/timeline.h"
#include "timeline/recording/replay.h"
#include "tools/recorded/recorded_test.h"

enum { ROUND = 100 };

typedef struct {
    Names *names;
    Game *game;
    Timeline *timeline;
    Bot bot;
} Quest;

static Quest begin(uint64_t seed) {
    Quest quest = {names_create(), .bot.random = {seed}};
    Generation *files = quest_files(quest.names, 1, ROUND);
    Problems problems = {0};
    quest.game = game_create(files, (GameSetup){.seed = seed}, &problems);
    Carryover carried = {.progress = "{\"at\":{\"$vec3\":[0.1,2,3]},\"end\":[]}", .names = {"Ann"}};
    assert_true(game_start_from(quest.game, NULL, 1, &carried, &problems));
    quest.timeline = timeline_create(quest.game);
    generation_release(files);
    return quest;
}

static void end(Quest *quest) {
    timeline_destroy(quest->timeline);
    game_destroy(quest->game);
    names_destroy(quest->names);
}

static void play(Quest *quest, int64_t ticks) {
    while (ticks--) {
        TickInput input = rig_bot_input(&quest->bot, quest->game->world);
        assert_true(timeline_step(quest->timeline, &input, &(ScriptError){0}));
    }
}

static void reload(Quest *quest, int step) {
    Generation *files = quest_files(quest->names, step, ROUND);
    assert_true(timeline_reload(quest->timeline, files, &(Problems){0}));
    generation_release(files);
}

static void assert_answer(Quest *quest, const char *line, const char *wanted) {
    char *answer;
    timeline_console(quest->timeline, &(ConsoleLine){.text = line}, &answer);
    assert_string_equal(answer, wanted);
    free(answer);
}

static Hash hash_at_end(const InputLog *log) {
    Names *names = names_create();
    LogCursor cursor;
    Game *game = rerun_start(log, &cursor, (GameSetup){0}, names, &(Problems){0});
    for (LogEntry entry; input_log_read(log, &cursor, &entry);)
        assert_int_equal(rerun_entry(game, log, &entry, &(ScriptError){0}), SCRIPT_OK);
    Hash hash = game_deep_hash(game);
    game_destroy(game);
    names_destroy(names);
    return hash;
}

static void act_at_random(Quest *quest, Random *random) {
    int64_t tick = quest->game->world->tick;
    switch ((int)random_range(random, 0, 6)) {
    case 0: reload(quest, (int)random_range(random, 1, 4)); break;
    case 1: timeline_send(quest->timeline, &(Command){0, "go", "{}"}); break;
    case 2: timeline_send(quest->timeline, &(Command){0, "say", "[\"hi\",0.5]"}); break;
    case 3: assert_answer(quest, "note = world.tick", ""); break;
    case 4:
        assert_true(timeline_seek(quest->timeline, tick - (int64_t)random_range(random, 0, 150),
                                  &(ScriptError){0}));
        break;
    default: break;
    }
    play(quest, (int64_t)random_range(random, 1, 60));
}

/* RIPOSTE_SEEDS raises the count. */
static void a_rerun_and_a_cut_log_give_the_game_that_was_played(void **state) {
    (void)state;
    const char *count = getenv("RIPOSTE_SEEDS");
    uint64_t seeds = count ? strtoull(count, NULL, 10) : 3;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        Quest quest = begin(seed);
        Random random = {seed};
        for (int i = 0; i < 16 || !quest.game->world->start_tick; i++)
            act_at_random(&quest, &random);
        InputLog cut = rerun_from_last_load(timeline_log(quest.timeline), quest.game);
        assert_int_equal(input_log_start(&cut).carried.tick, quest.game->world->start_tick);
        assert_int_equal(hash_at_end(timeline_log(quest.timeline)), game_deep_hash(quest.game));
        assert_int_equal(hash_at_end(&cut), game_deep_hash(quest.game));
        input_log_free(&cut);
        end(&quest);
    }
}

static void a_loop_across_a_load_takes_each_save(void **state) {
    (void)state;
    Quest quest = begin(1);
    play(&quest, 130);
    assert_true(timeline_loop(quest.timeline, 80, 120, &(Problems){0}));
    reload(&quest, 10);
    for (int i = 0; i < 41 + 30; i++) /* a whole pass, the way back, and on to tick 110 */
        assert_true(timeline_advance(quest.timeline, &(ScriptError){0}));
    assert_answer(&quest, "world.tick, world.level, world.progress.total", "110, \"brawl\", 280");
    end(&quest);
}

static void a_cut_log_is_a_recording_a_timeline_and_a_test(void **state) {
    (void)state;
    Quest quest = begin(2);
    play(&quest, 2 * ROUND + 10);
    timeline_send(quest.timeline, &(Command){0, "say", "{\"if\":[true]}"});
    play(&quest, 40);
    InputLog cut = rerun_from_last_load(timeline_log(quest.timeline), quest.game);
    Problems problems = {0};
    assert_true(recorder_write_log("cut.rec", &cut, SIZE_MAX, &problems));
    Recording *recording = recording_read("cut.rec", &problems);
    ReplayResult result;
    assert_true(replay_recording(recording, NULL, (GameSetup){0}, &result, &problems));
    assert_true(!result.difference && !result.error && !result.notes);
    assert_int_equal(result.hash, game_deep_hash(quest.game));
    recording_destroy(recording);

    assert_true(recorded_test_write("cut_test.lua", &cut, (RecordedTestSetup){.within = EXACT_ROWS},
                                    quest.game->generation, &problems));
    char *text;
    assert_true(file_read("cut_test.lua", SIZE_MAX, &text, &(size_t){0}));
    assert_non_null(strstr(text, "from = { tick = 200, "));
    assert_non_null(strstr(text, "names = { [1] = \"Ann\" }"));
    assert_non_null(
        strstr(text, "{ at = vec3(0.1, 2, 3), [\"end\"] = {}, starts = 2, total = 200 }"));
    free(text);
    assert_true(file_read("cut_input.lua", SIZE_MAX, &text, &(size_t){0}));
    assert_non_null(strstr(text, "{ 210, command = \"say\", fields = { [\"if\"] = { true } } },"));
    free(text);

    LogCursor cursor;
    Game *game = rerun_start(&cut, &cursor, (GameSetup){0}, quest.names, &problems);
    Timeline *timeline = timeline_open(game, &cut, &cursor);
    assert_true(timeline_seek(timeline, 230, &(ScriptError){0}));
    timeline_recall(timeline, game->world->players[0].actor, 0, 230);
    assert_true(timeline_moment(timeline, 200)->exists);
    assert_true(timeline_seek(timeline, 0, &(ScriptError){0}));
    assert_int_equal(game->world->tick, 200);
    timeline_destroy(timeline);
    game_destroy(game);
    end(&quest);
}

static int64_t bytes_to_join(TestNetwork *network, Generation *files) {
    TestPeer *member = rig_join(network, files, (LinkFaults){0});
    int64_t bytes = client_status(member->client).bytes_in;
    rig_steps(network, 2 * TICK_RATE); /* for a deep hash */
    assert_int_equal(member->problems.count, 0);
    test_network_leave(member);
    return bytes;
}

static void a_join_takes_only_the_last_round(void **state) {
    (void)state;
    Names *names = names_create();
    Generation *files = quest_files(names, 1, 3 * ROUND);
    TestNetwork *network = rig_network((ServerSetup){.seed = 1}, files);
    TestPeer *first = rig_join(network, files, (LinkFaults){.delay = 0.05, .loss = 0.05});
    rig_start_bot(first, 1);
    rig_steps(network, (int)(2 * 3 * ROUND + 20 - rig_tick(network)));
    int64_t early = bytes_to_join(network, files);
    rig_steps(network, (int)(8 * 3 * ROUND + 20 - rig_tick(network)));
    assert_in_range(bytes_to_join(network, files), early * 3 / 4, early * 5 / 4);

    /* With the first files or the newest, after a reload and then after a load under it. */
    Generation *edited = quest_files(names, 2, 3 * ROUND);
    assert_true(server_reload(network->server, edited, &(Problems){0}));
    for (int i = 0; i < 4; i++)
        bytes_to_join(network, i % 2 ? files : edited);
    assert_int_equal(first->problems.count + network->host.problems.count, 0);
    test_network_destroy(network);
    generation_release(edited);
    generation_release(files);
    names_destroy(names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rerun_and_a_cut_log_give_the_game_that_was_played),
        cmocka_unit_test(a_loop_across_a_load_takes_each_save),
        SCRATCH_TEST(a_cut_log_is_a_recording_a_timeline_and_a_test),
        cmocka_unit_test(a_join_takes_only_the_last_round),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
