#include "script/bind/runaway.h"
#include "sim/world/object.h"
#include "support/timeline_fixture.h"
#include "timeline/history/keyframes.h"
#include "tools/inspect/inspect.h"

static const char *hud_of(Playing *playing) {
    presentation_draw_hud(playing->game->presentation, playing->game->world, &(Viewer){0},
                          &(HudScreen){0});
    return playing->last_log;
}

static void a_file_level_counter_is_rewound_too(void **state) {
    Playing *playing = *state;
    play_to(playing, 100);
    for (int tick = 99; tick >= 0; tick -= 11) {
        seek(playing, tick);
        assert_int_equal(count_of(playing), tick);
    }
    assert_int_equal(timeline_last_tick(playing->timeline), 100);
    assert_int_equal(playing->log_count, 100);
    seek(playing, 45);
    play_to(playing, 46);
    assert_int_equal(count_of(playing), 46);
    assert_int_equal(timeline_last_tick(playing->timeline), 46);
}

static void history_has_its_own_files_and_a_branch_the_newest(void **state) {
    Playing *playing = *state;
    play_to(playing, 50);
    assert_true(save(playing, (Version){.step = "10"}));
    play_to(playing, 70);
    seek(playing, 40);
    assert_string_equal(hud_of(playing), "hud 1");
    advance(playing, 12);
    assert_int_equal(count_of(playing), 50 + 2 * 10);
    assert_string_equal(hud_of(playing), "hud 10");
    seek(playing, 40);
    play_to(playing, 43);
    assert_int_equal(count_of(playing), 40 + 3 * 10);
    assert_string_equal(hud_of(playing), "hud 10");
}

static void a_save_in_the_past_waits_for_play_to_resume(void **state) {
    Playing *playing = *state;
    play_to(playing, 50);
    seek(playing, 20);
    assert_false(save(playing, (Version){.step = "+"}));
    assert_true(save(playing, (Version){.step = "7"}));
    assert_string_equal(hud_of(playing), "hud 1");
    seek(playing, 50);
    assert_int_equal(count_of(playing), 50);
    play_to(playing, 51);
    assert_int_equal(count_of(playing), 57);
}

/* "aardvark" sorts first, so it moves every other action to a new bit. */
static void a_fix_carries_on_with_the_input_that_failed(void **state) {
    Playing *playing = *state;
    assert_true(save(playing, (Version){.broken = "true"}));
    play_to(playing, 41);
    Hash before = game_deep_hash(playing->game);
    assert_false(tap(playing, ATTACK));
    assert_false(tap(playing, 0));
    assert_int_equal(game_deep_hash(playing->game), before);
    assert_int_equal(timeline_last_tick(playing->timeline), 41);
    seek(playing, 10);
    seek(playing, 41);
    assert_true(save(playing, (Version){.actions = "\"aardvark\": [\"K\"],"}));
    play_to(playing, 45);
    ask(playing, "me.data", true, "{ attacked = 42, jumps = {} }");
}

static void a_branch_forgets_the_input_that_failed(void **state) {
    Playing *playing = *state;
    assert_true(save(playing, (Version){.broken = "true"}));
    play_to(playing, 5);
    assert_false(tap(playing, ATTACK));
    seek(playing, 4);
    play_to(playing, 10);
}

static void snapshots_thin_within_the_budget(void **state) {
    Playing *playing = *state;
    size_t budget = 12 * arena_used(playing->game->host.arena);
    timeline_set_budget(playing->timeline, budget);
    for (int tick = 100; tick <= 3000; tick += 100) {
        play_to(playing, tick);
        assert_true(save(playing, (Version){.step = tick % 200 ? "1.0" : "1"}));
        assert_in_range(timeline_snapshot_bytes(playing->timeline), 1, budget);
    }
    for (int tick = 7; tick < 3000; tick += 499) {
        seek(playing, tick);
        assert_int_equal(count_of(playing), tick);
        assert_in_range(timeline_snapshot_bytes(playing->timeline), budget / 2, budget);
    }
}

/* Rewrites 16 MB between snapshots, and gives the most that they have held. */
static size_t most_held(Playing *playing, char *block, int snapshots) {
    size_t most = 0;
    for (int i = 0; i < snapshots; i++) {
        int tick = (int)playing->game->world->tick;
        memset(block, 1 + tick / 30, 16 << 20);
        play_to(playing, tick + 30);
        size_t bytes = timeline_snapshot_bytes(playing->timeline);
        most = bytes > most ? bytes : most;
    }
    return most;
}

static void the_budget_is_256_mb_or_three_times_a_larger_games_memory(void **state) {
    Playing *playing = *state;
    Arena *arena = playing->game->host.arena;
    char *block = arena_alloc(arena, 16 << 20);
    assert_in_range(most_held(playing, block, 17), 239 << 20, 256 << 20);
    arena_alloc(arena, 80 << 20);
    size_t most = most_held(playing, block, 4), budget = 3 * arena_used(arena);
    assert_true(budget > 288 << 20);
    assert_in_range(most, budget - (17 << 20), budget);
}

/* After an hour, with room for some 200 of its 720. */
static void far_snapshots_are_spread_evenly_and_near_ones_are_all_kept(void **state) {
    enum { GAP = 300, END = 720 * GAP };
    Playing *playing = *state;
    Keyframes keyframes = {.budget = SIZE_MAX};
    for (int tick = 0; tick <= END; tick += GAP) {
        keyframes_add(&keyframes, playing->game, &(LogCursor){.offset = tick + 1, .tick = tick});
        if (keyframes.list.count == 200 && keyframes.budget == SIZE_MAX)
            keyframes.budget = keyframes_bytes(&keyframes, playing->game->generation);
    }
    assert_int_equal(keyframes.list.count, 200);
    for (int tick = 0; tick <= END; tick += GAP) {
        int64_t steps = tick - keyframes_find(&keyframes, tick, SIZE_MAX)->cursor.tick;
        assert_in_range(steps, 0, tick > END - 10 * GAP ? 0 : 2 * END / 200);
    }
    keyframes_free(&keyframes);
}

static void thinning_spares_the_first_the_last_and_the_pinned(void **state) {
    Playing *playing = *state;
    Keyframes keyframes = {.budget = 1, .pinned_offset = 3};
    for (int i = 1; i <= 9; i++)
        keyframes_add(&keyframes, playing->game, &(LogCursor){.offset = i, .tick = 30L * i});
    assert_int_equal(keyframes.list.count, 3);
    assert_int_equal(keyframes_find(&keyframes, 89, SIZE_MAX)->cursor.tick, 30);
    assert_int_equal(keyframes_find(&keyframes, 269, SIZE_MAX)->cursor.tick, 90);
    assert_int_equal(keyframes_find(&keyframes, 270, SIZE_MAX)->cursor.tick, 270);
    keyframes_free(&keyframes);
}

static void effects_show_what_is_played_and_not_what_a_seek_passes(void **state) {
    Playing *playing = *state;
    play_to(playing, 9);
    assert_true(tap(playing, JUMP));
    play_to(playing, 20);
    seek(playing, 5);
    seek(playing, 15);
    game_present(playing->game, &(Viewer){0});
    assert_string_equal(playing->last_log, "tick\t20");
    seek(playing, 5);
    advance(playing, 10);
    game_present(playing->game, &(Viewer){0});
    assert_string_equal(playing->last_log, "a refusal is shown");
}

static void the_console_answers_and_is_logged(void **state) {
    Playing *playing = *state;
    play_to(playing, 10);
    ask(playing, "me == it, me.state, { 1, a = 'x\\n', [5] = {} }, nil", true,
        "true, \"Counting\", { 1, [5] = {}, a = \"x\\n\" }, nil");
    ask(playing, "gift = 12", true, "");
    ask(playing, "me.health = gift", true, "");
    play_to(playing, 20);
    seek(playing, 9);
    ask(playing, "me.health", true, "100");
    ask(playing, "gift", false, "undeclared global \"gift\"");
    seek(playing, 10);
    ask(playing, "me.health + gift", true, "24");
    assert_int_equal(timeline_last_tick(playing->timeline), 20);
    ask(playing, "me.health = 3", true, "");
    assert_int_equal(timeline_last_tick(playing->timeline), 10);
}

static void a_console_line_that_fails_changes_nothing(void **state) {
    Playing *playing = *state;
    script_set_time_limit(playing->game->script, 0.1);
    play_to(playing, 3);
    Hash hash = game_deep_hash(playing->game);
    size_t size = timeline_log(playing->timeline)->bytes.size;
    ask(playing, "me.health = 1; x = 2; error('no')", false, "console:1: no");
    ask(playing, "me.health = 1; while true do end", false, "console:1: ");
    ask(playing, "me.health =", false, "console:1: unexpected symbol");
    ask(playing, "me:remove(); wait(1)", false, "wait");
    ask(playing, "\x1bLua", false, "binary chunk");
    assert_int_equal(game_deep_hash(playing->game), hash);
    assert_int_equal(timeline_log(playing->timeline)->bytes.size, size);
}

static void a_long_or_circular_answer_is_cut_short(void **state) {
    Playing *playing = *state;
    ask(playing, "local t = {}; t[1] = t; return t", true, "{ { { { {...} } } } }");
    char *answer;
    ConsoleLine line = {.text = "('é'):rep(9000), 1, 2"};
    assert_true(timeline_console(playing->timeline, &line, &answer));
    assert_true(text_ends_with(answer, "é..."));
    free(answer);
}

static void assert_shows(Game *game, EntityId id, const char *const *wanted) {
    LiveFields fields = inspect_entity(game, id);
    char *text = text_copy("");
    for (int i = 0; i < fields.count; i++)
        text_append(&text, "%s.%s=%s;", fields.items[i].group, fields.items[i].name,
                    fields.items[i].value);
    for (; *wanted; wanted++)
        if (!strstr(text, *wanted))
            fail_msg("no %s in %s", *wanted, text);
    live_fields_free(&fields);
    free(text);
}

static void inspecting_changes_nothing(void **state) {
    Playing *playing = *state;
    play_to(playing, 7);
    ask(playing, "me.data.trap = setmetatable({}, { __tostring = error, __pairs = error })", true,
        "");
    Hash hash = game_deep_hash(playing->game);
    assert_shows(playing->game, 1,
                 (const char *[]){"actor.position=vec3(7, 0, 0);", "State Counting.count=7;",
                                  "data.trap={};", "properties.can_move=true;", NULL});
    assert_int_equal(game_deep_hash(playing->game), hash);
    assert_int_equal(inspect_entity(playing->game, 2).count, 0);
}

static const char EVERY_KIND[] = "local Slow, Gate = Trait('Slow'), Object('Gate')\n"
                                 "function Slow:start()\n"
                                 "  self.left = 3\n"
                                 "  self:multiply('max_speed', 0.5)\n"
                                 "end\n"
                                 "function Gate:start() self.open = true end\n"
                                 "Brain('Sly').start = function(self) self.plan = 'hide' end\n"
                                 "Rules('Arena').start = function(self)\n"
                                 "  self.round, world.shared.score, world.progress.keys = 2, 5, 1\n"
                                 "  world.spawn('dummy', { brain = 'Sly' }):add_trait('Slow')\n"
                                 "  world.spawn_object({ class = 'Gate', data = { key = 4 } })\n"
                                 "end\n";

static void objects_traits_brains_and_the_rules_are_inspected(void **state) {
    Playing *playing = *state;
    Sources sources = rig_fixture_sources();
    rig_put(&sources, "scripts/rules/arena.lua", EVERY_KIND);
    Generation *files = rig_files(sources, playing->names);
    Game *game = rig_start(files, (GameSetup){.seed = 1}, 0);
    const Object *gate = game->world->objects.items[game->world->objects.count - 1];
    assert_shows(game, gate->entity.id,
                 (const char *[]){"Object Gate.open=true;", "data.key=4;", NULL});
    assert_shows(game, gate->entity.id - 1,
                 (const char *[]){"Trait Slow.left=3;", "factors.max_speed=×0.5 by Slow;",
                                  "Brain Sly.plan=\"hide\";", "Rules Arena.round=2;",
                                  "world.shared.score=5;", "world.progress.keys=1;", NULL});
    game_destroy(game);
    generation_release(files);
}

static void any_stretch_can_be_recalled_from_anywhere(void **state) {
    Playing *playing = *state;
    play_to(playing, 99);
    assert_true(tap(playing, JUMP));
    play_to(playing, 2L * MOST_MOMENTS);
    seek(playing, 5000);
    int log_count = playing->log_count;
    timeline_recall(playing->timeline, 1, -10, 120);
    assert_int_equal(count_of(playing), 5000);
    assert_int_equal(playing->log_count, log_count);
    for (int tick = 0; tick <= 120; tick++)
        assert_int_equal(lround(timeline_moment(playing->timeline, tick)->position.x), tick);
    const Moment *moment = timeline_moment(playing->timeline, 100);
    assert_string_equal(moment->pressed[0], "jump");
    assert_int_equal(moment->events.count, 1);
    assert_string_equal(value_get(moment->events.items[0]->fields, "reason").text, "heavy");
    assert_string_equal(timeline_moment(playing->timeline, 0)->events.items[0]->kind, "spawned");

    timeline_recall(playing->timeline, 1, 0, 6000);
    assert_non_null(timeline_moment(playing->timeline, 6001 - MOST_MOMENTS));
    assert_non_null(timeline_moment(playing->timeline, 6000));
    play_to(playing, 5001);
    assert_null(timeline_moment(playing->timeline, 5002));
}

static void assert_ghost_ends_at(const Playing *playing, int count) {
    const Path *ghost = &timeline_current_loop(playing->timeline)->ghost;
    assert_int_equal(ghost->count, 21);
    assert_int_equal(lround(ghost->items[20].position.x), count);
}

static void a_loop_repeats_its_inputs_under_each_save(void **state) {
    Playing *playing = *state;
    play_to(playing, 24);
    assert_true(tap(playing, JUMP));
    ask(playing, "me.health = 5", true, "");
    play_to(playing, 60);
    assert_true(save(playing, (Version){.step = "2"}));
    assert_true(timeline_loop(playing->timeline, 20, 40, &(Problems){0}));
    assert_ghost_ends_at(playing, 40);
    advance(playing, 20);
    assert_int_equal(count_of(playing), 20 + 20 * 2);
    advance(playing, 1 + 3);
    assert_int_equal(count_of(playing), 20 + 3 * 2);

    assert_false(save(playing, (Version){.step = "+"}));
    assert_int_equal(count_of(playing), 20 + 3 * 2);
    assert_true(save(playing, (Version){.step = "5", .actions = "\"aardvark\": [\"K\"],"}));
    assert_string_equal(hud_of(playing), "hud 5");
    advance(playing, 20 + 21);
    assert_int_equal(count_of(playing), 20 + 20 * 5);
    assert_ghost_ends_at(playing, 20 + 20 * 2);
    ask(playing, "me.data, me.health", true, "{ jumps = { 25 } }, 5");
    assert_non_null(timeline_current_loop(playing->timeline));
    play_to(playing, 41);
    assert_null(timeline_current_loop(playing->timeline));
}

static void a_loop_stops_before_an_error_and_goes_on_when_it_is_fixed(void **state) {
    Playing *playing = *state;
    Problems problems = {0};
    ScriptError error;
    play_to(playing, 9);
    assert_true(tap(playing, ATTACK));
    play_to(playing, 30);
    assert_false(timeline_loop(playing->timeline, 30, 90, &problems));
    assert_true(timeline_loop(playing->timeline, 5, 20, &problems));
    assert_true(save(playing, (Version){.broken = "true"}));
    advance(playing, 4);
    assert_false(timeline_advance(playing->timeline, &error));
    assert_string_equal(error.message, "scripts/counting.lua:13: broken");
    assert_int_equal(count_of(playing), 9);
    assert_false(timeline_seek(playing->timeline, 20, &error));
    assert_true(save(playing, (Version){0}));
    advance(playing, 15);
    ask(playing, "me.data.attacked", true, "10");
    problems_clear(&problems);
}

static void a_loop_passes_over_a_console_line_that_a_save_has_broken(void **state) {
    Playing *playing = *state;
    play_to(playing, 10);
    ask(playing, "me.health = 5; assert(me.position.x < 11)", true, "");
    play_to(playing, 30);
    assert_true(timeline_loop(playing->timeline, 5, 20, &(Problems){0}));
    assert_true(save(playing, (Version){.step = "2"}));
    advance(playing, 15);
    assert_int_equal(count_of(playing), 5 + 15 * 2);
    ask(playing, "me.health", true, "100");
}

static void a_fix_in_a_replay_keeps_the_inputs_ahead(void **state) {
    Playing *playing = *state;
    ScriptError error;
    play_to(playing, 9);
    assert_true(tap(playing, ATTACK) && tap(playing, JUMP));
    Generation *broken = files_of(playing, (Version){.broken = "true"});
    InputLog log = rerun_on_files(timeline_log(playing->timeline), broken);
    generation_release(broken);
    timeline_destroy(playing->timeline);
    game_destroy(playing->game);
    LogCursor cursor;
    playing->game = rerun_start(&log, &cursor, (GameSetup){0}, playing->names, &(Problems){0});
    playing->timeline = timeline_open(playing->game, &log, &cursor);
    assert_false(timeline_seek(playing->timeline, 11, &error));
    assert_true(save(playing, (Version){0}));
    advance(playing, 2);
    ask(playing, "me.data", true, "{ attacked = 10, jumps = { 11 } }");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        PLAYING_TEST(a_file_level_counter_is_rewound_too),
        PLAYING_TEST(history_has_its_own_files_and_a_branch_the_newest),
        PLAYING_TEST(a_save_in_the_past_waits_for_play_to_resume),
        PLAYING_TEST(a_fix_carries_on_with_the_input_that_failed),
        PLAYING_TEST(a_branch_forgets_the_input_that_failed),
        PLAYING_TEST(snapshots_thin_within_the_budget),
        PLAYING_TEST(the_budget_is_256_mb_or_three_times_a_larger_games_memory),
        PLAYING_TEST(far_snapshots_are_spread_evenly_and_near_ones_are_all_kept),
        PLAYING_TEST(thinning_spares_the_first_the_last_and_the_pinned),
        PLAYING_TEST(effects_show_what_is_played_and_not_what_a_seek_passes),
        PLAYING_TEST(the_console_answers_and_is_logged),
        PLAYING_TEST(a_console_line_that_fails_changes_nothing),
        PLAYING_TEST(a_long_or_circular_answer_is_cut_short),
        PLAYING_TEST(inspecting_changes_nothing),
        PLAYING_TEST(objects_traits_brains_and_the_rules_are_inspected),
        PLAYING_TEST(any_stretch_can_be_recalled_from_anywhere),
        PLAYING_TEST(a_loop_repeats_its_inputs_under_each_save),
        PLAYING_TEST(a_loop_stops_before_an_error_and_goes_on_when_it_is_fixed),
        PLAYING_TEST(a_loop_passes_over_a_console_line_that_a_save_has_broken),
        PLAYING_TEST(a_fix_in_a_replay_keeps_the_inputs_ahead),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
