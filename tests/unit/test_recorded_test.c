#include "support/scratch_folder.h"
#include "support/timeline_fixture.h"
#include "timeline/recording/replay.h"
#include "tools/recorded/expectations.h"
#include "tools/recorded/recorded_test.h"

static void assert_rewrites(const char *text, int number, const char *rows, const char *wanted) {
    char *rewritten = expectations_rewrite(text, number, rows);
    assert_string_equal(rewritten ? rewritten : "refused", wanted);
    free(rewritten);
}

static void only_the_chosen_table_is_rewritten(void **state) {
    (void)state;
    assert_rewrites("-- t:expect({})\nx = ':expect{' .. [=[:expect{]]]=]\nt:expected({})\n"
                    "t:expect({ {1} })\n\tt:expect { { 2, '}', \"\\\"}\" } } -- mine\n",
                    1, "{ 3 },\n",
                    "-- t:expect({})\nx = ':expect{' .. [=[:expect{]]]=]\nt:expected({})\n"
                    "t:expect({ {1} })\n\tt:expect {\n\t  { 3 },\n\t} -- mine\n");
    assert_rewrites("t:expect({\r\n})\r\n", 0, "{ 3 },\n", "t:expect({\r\n  { 3 },\r\n})\r\n");
    assert_rewrites("t:expect(rows) x = {}", 0, "", "refused");
    assert_rewrites("t:expect({ { 1 }", 0, "", "refused");
    assert_rewrites("t:expect({})", 1, "", "refused");
}

static void comments_among_the_rows_stay_at_their_ticks(void **state) {
    (void)state;
    assert_rewrites("t:expect({\n"
                    "  { 1, 'a' }, -- kept }\n"
                    "  -- the second swing\n"
                    "  { 20, 'b' }, --[[ changed ]]\n"
                    "  { 30, 'c' },\n"
                    "  -- the end\n"
                    "})",
                    0, "{ 1, 'a' },\n{ 10, 'x' },\n{ 20, 'y' },\n{ 30, 'c' },\n",
                    "t:expect({\n"
                    "  { 1, 'a' }, -- kept }\n"
                    "  { 10, 'x' },\n"
                    "  -- the second swing\n"
                    "  { 20, 'y' },\n"
                    "  --[[ changed ]]\n"
                    "  { 30, 'c' },\n"
                    "  -- the end\n"
                    "})");
}

static int set_up(void **state) {
    void **states = *state = memory_alloc(2 * sizeof *states);
    return scratch_set_up(&states[0]) || playing_set_up(&states[1]);
}

static int tear_down(void **state) {
    void **states = *state;
    int result = scratch_tear_down(&states[0]) || playing_tear_down(&states[1]);
    free((void *)states);
    return result;
}

/* The test is run as it is written, so the health that it expects shows that the line ran as
   typed. */
static void console_text_and_other_players_survive_the_writing(void **state) {
    Playing *playing = ((void **)*state)[1];
    ScriptError error;
    play_to(playing, 2);
    ask(playing, "me.health = #[==[\"\\]]\t\xff é\n]==] -- end)", true, "");
    TickInput two = {.present = 5, .driven = 5, .frames = {[2] = {.pressed = JUMP | ATTACK}}};
    assert_true(timeline_step(playing->timeline, &two, &error));
    play_to(playing, 4);
    Problems problems = {0};
    recorded_test_write("it's \"odd\"_test.lua", timeline_log(playing->timeline),
                        (RecordedTestSetup){.within = EXACT_ROWS}, playing->game->generation,
                        &problems);
    assert_string_equal(problems.count ? problems.items[0] : "", "");
    char *text;
    size_t size;
    assert_true(file_read("it's \"odd\"_test.lua", SIZE_MAX, &text, &size));
    static const char *const wanted[] = {
        "test(\"it's \\\"odd\\\"\", function(t)",
        "ticks = 4,",
        "{ 3, player = 3, present = true, tap = { \"attack\", \"jump\" } },",
        "{ 4, player = 3, present = false },",
        "again = { { 4, vec3(4, 0, 0) } } },",
        "{ 4, \"hero\", health = 10 },",
    };
    for (int i = 0; i < COUNT_OF(wanted); i++)
        if (!strstr(text, wanted[i]))
            fail_msg("no %s in\n%s", wanted[i], text);
    free(text);
}

static void a_fresh_run_is_compared_with_what_was_played(void **state) {
    Playing *playing = ((void **)*state)[1];
    const InputLog *log = timeline_log(playing->timeline);
    play_to(playing, 10);
    ask(playing, "me.health = 4", true, "");
    assert_null(replay_against_world(log, playing->game->generation, playing->game->world));
    assert_true(save(playing, (Version){.step = "3"}));
    play_to(playing, 20);
    char *difference = replay_against_world(log, playing->game->generation, playing->game->world);
    assert_string_equal(
        difference,
        "at tick 1, actor 1 (hero): position was vec3(1, 0, 0), and is now vec3(3, 0, 0)");
    free(difference);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_chosen_table_is_rewritten),
        cmocka_unit_test(comments_among_the_rows_stay_at_their_ticks),
        cmocka_unit_test_setup_teardown(console_text_and_other_players_survive_the_writing, set_up,
                                        tear_down),
        cmocka_unit_test_setup_teardown(a_fresh_run_is_compared_with_what_was_played, set_up,
                                        tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
