/* Snapshots of the whole fixture game under random play. */
#include "support/game_rig.h"
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { MINUTE = 60 * TICK_RATE };

typedef struct {
    Names *names;
    Generation *generation;
} Fixture;

static int read_fixture(void **state) {
    static Fixture fixture;
    fixture.names = names_create();
    fixture.generation = rig_files(rig_fixture_sources(), fixture.names);
    *state = &fixture;
    return 0;
}

static int free_fixture(void **state) {
    Fixture *fixture = *state;
    generation_release(fixture->generation);
    names_destroy(fixture->names);
    return 0;
}

static Game *start(const Fixture *fixture) {
    return rig_start(fixture->generation, (GameSetup){.seed = 5}, 1);
}

static void play_until(Game *game, Bot *bot, int64_t tick) {
    const World *world = game->world;
    while (world->tick < tick) {
        TickInput input = rig_bot_input(bot, world);
        ScriptError error;
        if (game_step(game, &input, &error) != SCRIPT_OK)
            fail_msg("%s", error.message);
    }
}

static void restoring_midway_gives_the_hash_of_a_straight_run(void **state) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        Game *straight = start(*state), *game = start(*state);
        play_until(straight, &(Bot){.random = {seed}}, MINUTE);

        Bot bot = {.random = {seed}};
        Snapshot midway = {0};
        play_until(game, &bot, MINUTE / 2);
        game_save(game, &midway);
        play_until(game, &(Bot){.random = {seed + 100}}, MINUTE);
        assert_int_not_equal(game_deep_hash(game), game_deep_hash(straight));
        game_restore(game, &midway);
        play_until(game, &bot, MINUTE);
        assert_int_equal(game_deep_hash(game), game_deep_hash(straight));
        assert_int_equal(event_log_end(&game->host.events), event_log_end(&straight->host.events));

        snapshot_free(&midway);
        game_destroy(game);
        game_destroy(straight);
    }
}

static void a_reload_fails_even_if_its_problem_is_already_listed(void **state) {
    const Fixture *fixture = *state;
    Problems problems = {0};
    Generation *broken = rig_edit(&fixture->generation->sources, fixture->names,
                                  "scripts/broken.lua", "error('no')");
    Game *game = start(fixture);
    for (int try = 0; try < 2; try++) {
        assert_false(game_reload(game, broken, &problems));
        assert_int_equal(problems.count, 1);
    }
    game_destroy(game);
    generation_release(broken);
    problems_clear(&problems);
}

static Generation *followed(Generation *earlier, const char *path, const char *text) {
    Problems problems = {0};
    Sources sources = sources_copy(&earlier->sources);
    if (text)
        rig_put(&sources, path, text);
    else
        sources_remove(&sources, path);
    Generation *files = generation_follow(earlier, &sources, &problems);
    rig_expect(files, &problems, path);
    return files;
}

static void content_is_loaded_again_only_if_a_save_changes_it(void **state) {
    Generation *first = followed(((Fixture *)*state)->generation, "content/zeal.json", "[1]");
    Generation *script = followed(first, "scripts/zeal.lua", "return 1");
    const ContentFile *files = first->content->files.items;
    generation_release(first);
    Generation *again = followed(script, "scripts/zeal.lua", "return 2");
    generation_release(script);
    assert_ptr_equal(again->content->files.items, files);
    assert_string_equal(sources_find(again->content->sources, "scripts/zeal.lua")->bytes,
                        "return 2");
    assert_non_null(content_find(again->content->files, "zeal"));

    Generation *edited = followed(again, "content/zeal.json", "[2]");
    Generation *removed = followed(again, "content/zeal.json", NULL);
    assert_ptr_not_equal(edited->content->files.items, files);
    assert_null(content_find(removed->content->files, "zeal"));
    generation_release(again);
    generation_release(edited);
    generation_release(removed);
}

static void a_script_that_begins_to_use_objects_has_their_files_read(void **state) {
    Sources sources = sources_copy(&((Fixture *)*state)->generation->sources);
    for (int i = sources.count - 1; i >= 0; i--)
        if (text_starts_with(sources.items[i]->path, "scripts/"))
            sources_remove(&sources, sources.items[i]->path);
        else if (text_starts_with(sources.items[i]->path, "content/levels/"))
            rig_put(&sources, sources.items[i]->path, "{}");
    Generation *without = rig_files(sources, ((Fixture *)*state)->names);
    Generation *with = followed(without, "scripts/door.lua", "Object(\"Door\")");
    assert_false(without->content->has_objects);
    assert_true(with->content->has_objects);
    generation_release(without);
    generation_release(with);
}

static void actors_that_come_and_go_leave_nothing_behind(void **state) {
    const Fixture *fixture = *state;
    Generation *files =
        rig_edit(&fixture->generation->sources, fixture->names, "scripts/rules/arena.lua",
                 "local Arena = Rules('Arena')\n"
                 "function Arena:update()\n"
                 "  for _ = 1, 10 do\n"
                 "    local actor = world.spawn('hero', { brain = 'Grunt' })\n"
                 "    actor:change_state('Attack') actor:equip('sword') actor:remove()\n"
                 "  end\n"
                 "end");
    Game *game = rig_start(files, (GameSetup){0}, 0);
    size_t used[2];
    for (int half = 0; half < 2; half++) {
        for (ScriptError error; game->world->tick < (half + 1) * 1000;)
            assert_int_equal(game_step(game, &(TickInput){0}, &error), SCRIPT_OK);
        used[half] = arena_used(game->host.arena);
    }
    assert_int_equal(game->world->removed_count, 0);
    /* Of 10,000 actors, less than the smallest thing that each might have left. */
    assert_in_range(used[1] - used[0], 0, 10000 * sizeof(Owner) / 2);
    game_destroy(game);
    generation_release(files);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_midway_gives_the_hash_of_a_straight_run),
        cmocka_unit_test(a_reload_fails_even_if_its_problem_is_already_listed),
        cmocka_unit_test(content_is_loaded_again_only_if_a_save_changes_it),
        cmocka_unit_test(a_script_that_begins_to_use_objects_has_their_files_read),
        cmocka_unit_test(actors_that_come_and_go_leave_nothing_behind),
    };
    return cmocka_run_group_tests(tests, read_fixture, free_fixture);
}
