/* Which music and loops are sounding, as time is played, rewound and played again. */
#include "support/stage_fixture.h"
#include "view/stage/soundtrack.h"

#define WORLD (&((StageFixture *)*state)->world)
#define HERO (&((StageFixture *)*state)->hero.entity)

static Soundtrack track;
static SoundLoop loops[MOST_LOOPS];

static const FxCommand HUM = {FX_SOUND, .name = "hum", .loop = true, .volume = 1, .actor = 1};

static void play_to(World *world, int64_t tick) {
    while (world->tick < tick) {
        world->tick++;
        soundtrack_step(&track, world);
    }
}

static void jump_to(World *world, int64_t tick) {
    world->tick = tick;
    track.jumps = true;
    soundtrack_step(&track, world);
}

static void ask_for_music(World *world, const char *name) {
    assert_true(soundtrack_note(&track, world, &(FxCommand){FX_MUSIC, .name = name, .volume = 1}));
}

static const char *music(void) {
    return track.music && track.music->command.name ? track.music->command.name : "";
}

static void a_jump_finds_what_was_heard_then_and_new_play_replaces_it(void **state) {
    play_to(WORLD, 10);
    ask_for_music(WORLD, "cave");
    play_to(WORLD, 20);
    ask_for_music(WORLD, "boss");
    soundtrack_note(&track, WORLD, &HUM);
    play_to(WORLD, 30);
    ask_for_music(WORLD, NULL);
    static const struct {
        int tick, loops;
        const char *music;
    } heard[] = {{19, 0, "cave"}, {9, 0, ""}, {30, 1, ""}, {20, 1, "boss"}, {10, 0, "cave"}};
    for (int i = 0; i < COUNT_OF(heard); i++) {
        jump_to(WORLD, heard[i].tick);
        assert_string_equal(music(), heard[i].music);
        assert_int_equal(soundtrack_loops(&track, WORLD, loops), heard[i].loops);
    }
    play_to(WORLD, 25);
    jump_to(WORLD, 22);
    assert_string_equal(music(), "cave");
    assert_int_equal(soundtrack_loops(&track, WORLD, loops), 0);
    soundtrack_free(&track);
}

static void a_client_whose_tick_slips_back_keeps_its_music(void **state) {
    play_to(WORLD, 10);
    ask_for_music(WORLD, "cave");
    WORLD->tick = 7;
    play_to(WORLD, 12);
    assert_string_equal(music(), "cave");
    soundtrack_free(&track);
}

static void a_loop_follows_its_actor_and_is_changed_rather_than_doubled(void **state) {
    FxCommand hum = HUM;
    soundtrack_note(&track, WORLD, &hum);
    soundtrack_loops(&track, WORLD, loops);
    uint64_t voice = loops[0].voice;
    HERO->position.x = 70;
    hum.volume = 0.5;
    soundtrack_note(&track, WORLD, &hum);
    assert_int_equal(soundtrack_loops(&track, WORLD, loops), 1);
    assert_true(loops[0].voice == voice && loops[0].sound.placed);
    assert_near(loops[0].sound.position.x, 70, 0);
    assert_near(loops[0].sound.volume, 0.5, 0);
    hum.loop = false;
    assert_false(soundtrack_note(&track, WORLD, &hum));
    soundtrack_free(&track);
}

static void a_loop_ends_by_a_stop_a_removal_or_a_level_load_and_waits_in_a_pause(void **state) {
    soundtrack_note(&track, WORLD, &HUM);
    soundtrack_note(&track, WORLD, &(FxCommand){FX_SOUND, .name = "hum", .loop = true});
    soundtrack_note(&track, WORLD, &(FxCommand){FX_STOP_SOUND, .name = "buzz", .actor = 1});
    assert_int_equal(soundtrack_loops(&track, WORLD, loops), 2);
    WORLD->paused = true;
    assert_int_equal(soundtrack_loops(&track, WORLD, loops), 0);
    WORLD->paused = false;
    HERO->removed = true;
    assert_int_equal(soundtrack_loops(&track, WORLD, loops), 1);
    HERO->removed = false;
    soundtrack_note(&track, WORLD, &(FxCommand){FX_STOP_SOUND, .actor = 1});
    assert_int_equal(soundtrack_loops(&track, WORLD, loops), 1);
    assert_int_equal(loops[0].sound.actor, 0);
    ask_for_music(WORLD, "cave");
    play_to(WORLD, 5);
    WORLD->start_tick = 5;
    assert_int_equal(soundtrack_loops(&track, WORLD, loops), 0);
    assert_string_equal(music(), "cave");
    soundtrack_free(&track);
}

static void endless_changes_take_bounded_memory_and_lose_nothing_that_sounds(void **state) {
    ask_for_music(WORLD, "cave");
    FxCommand hum = HUM;
    for (int tick = 1; tick < 3 * MOST_CUES; tick++) {
        play_to(WORLD, tick);
        hum.pitch = tick;
        soundtrack_note(&track, WORLD, &hum);
    }
    assert_in_range(track.cues.count, 1, MOST_CUES);
    jump_to(WORLD, 3 * MOST_CUES - 100);
    assert_string_equal(music(), "cave");
    assert_int_equal(soundtrack_loops(&track, WORLD, loops), 1);
    assert_near(loops[0].sound.pitch, 3 * MOST_CUES - 100, 0);
    soundtrack_free(&track);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        STAGE_TEST(a_jump_finds_what_was_heard_then_and_new_play_replaces_it),
        STAGE_TEST(a_client_whose_tick_slips_back_keeps_its_music),
        STAGE_TEST(a_loop_follows_its_actor_and_is_changed_rather_than_doubled),
        STAGE_TEST(a_loop_ends_by_a_stop_a_removal_or_a_level_load_and_waits_in_a_pause),
        STAGE_TEST(endless_changes_take_bounded_memory_and_lose_nothing_that_sounds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
