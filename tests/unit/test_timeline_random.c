/* Random play of the fixture game with seeks, branches, saves and console lines. The oracle is a
   plain list of what was done, run straight through a new game with no log and no snapshots. */
#include "support/game_rig.h"
#include "support/scratch_folder.h"
#include "timeline/history/timeline.h"
#include "timeline/recording/replay.h"

enum { VERSIONS = 5, MOVES = 60 };

/* One of the three is set. */
typedef struct {
    int64_t tick; /* the world's, once it is done */
    Generation *files;
    const char *line;
    TickInput input;
} Deed;

typedef struct {
    Random random;
    Bot bot;
    Generation *versions[VERSIONS], *newest;
    Game *game;
    Timeline *timeline;
    LIST(Deed) deeds;
} Trial;

static Generation *edited_fixture(Names *names, const char *path, const char *old,
                                  const char *edit) {
    Sources sources = rig_fixture_sources();
    const char *text = sources_find(&sources, path) ? sources_find(&sources, path)->bytes : "";
    const char *place = strstr(text, old);
    assert_non_null(place);
    place += strlen(old);
    char *edited = text_format("%.*s%s%s", (int)(place - text), text, edit, place);
    rig_put(&sources, path, edited);
    free(edited);
    return rig_files(sources, names);
}

static Game *start(Generation *files) {
    return rig_start(files, (GameSetup){.seed = 5}, 1);
}

static Hash straight_hash(const Trial *trial, int64_t tick) {
    Game *game = start(trial->versions[0]);
    ScriptError error;
    for (int i = 0; i < trial->deeds.count && trial->deeds.items[i].tick <= tick; i++) {
        const Deed *deed = &trial->deeds.items[i];
        char *answer = NULL;
        if (deed->files)
            assert_true(game_reload(game, deed->files, &(Problems){0}));
        else if (deed->line)
            assert_true(rerun_console(game, &(ConsoleLine){.text = deed->line}, &answer));
        else
            assert_int_equal(game_step(game, &deed->input, &error), SCRIPT_OK);
        free(answer);
    }
    Hash hash = game_deep_hash(game);
    game_destroy(game);
    return hash;
}

static void branch(Trial *trial) {
    int64_t tick = trial->game->world->tick;
    while (trial->deeds.count && trial->deeds.items[trial->deeds.count - 1].tick > tick)
        trial->deeds.count--;
    const Generation *in_force = trial->versions[0];
    for (int i = 0; i < trial->deeds.count; i++)
        in_force = trial->deeds.items[i].files ? trial->deeds.items[i].files : in_force;
    if (in_force != trial->newest)
        list_push(&trial->deeds, (Deed){tick, .files = trial->newest});
}

static void play(Trial *trial, uint64_t ticks) {
    const World *world = trial->game->world;
    branch(trial);
    assert_true(timeline_resume(trial->timeline, &(Problems){0}));
    for (ScriptError error; ticks > 0; ticks--) {
        TickInput input = rig_bot_input(&trial->bot, world);
        assert_true(timeline_step(trial->timeline, &input, &error));
        list_push(&trial->deeds, (Deed){world->tick, .input = input});
    }
}

static void save(Trial *trial) {
    trial->newest = trial->versions[random_below(&trial->random, VERSIONS)];
    if (!timeline_in_past(trial->timeline))
        list_push(&trial->deeds, (Deed){trial->game->world->tick, .files = trial->newest});
    assert_true(timeline_reload(trial->timeline, trial->newest, &(Problems){0}));
}

static void type_a_line(Trial *trial) {
    static const char line[] = "world.spawn('grunt', { position = vec3(math.random(300), 0, 0) })";
    char *answer;
    branch(trial);
    list_push(&trial->deeds, (Deed){trial->game->world->tick, .line = line});
    assert_true(timeline_console(trial->timeline, &(ConsoleLine){.text = line}, &answer));
    free(answer);
}

static void make_a_move(Trial *trial) {
    uint64_t kind = random_below(&trial->random, 12), amount = random_below(&trial->random, 150);
    int64_t tick = timeline_last_tick(trial->timeline) - (int64_t)amount;
    ScriptError error;
    if (kind < 4)
        play(trial, amount + 1);
    else if (kind < 7)
        assert_true(timeline_seek(trial->timeline, kind == 4 ? tick : tick + 30, &error));
    else if (kind < 9)
        save(trial);
    else if (kind == 9)
        type_a_line(trial);
    else if (kind == 10)
        timeline_recall(trial->timeline, (ActorId)(amount % 7), tick / 2, tick);
    else
        assert_true(timeline_advance(trial->timeline, &error));
}

static void assert_recording_agrees(Hash hash, int64_t tick) {
    Problems problems = {0};
    ReplayResult result;
    Recording *recording = recording_read("play.rec", &problems);
    assert_int_equal(problems.count, 0);
    assert_true(replay_recording(recording, NULL, (GameSetup){0}, &result, &problems));
    assert_string_equal(result.difference ? result.difference : "", "");
    assert_null(result.notes); /* so the scripts' data was compared, to the end */
    assert_int_equal(result.tick, tick);
    assert_int_equal(result.hash, hash);
    recording_destroy(recording);
}

static void run_trial(Trial *trial) {
    trial->newest = trial->versions[0];
    trial->game = start(trial->newest);
    trial->timeline = timeline_create(trial->game);
    const InputLog *log = timeline_log(trial->timeline);
    Recorder *recorder = recorder_create("play.rec", log, &log->end, trial->game, &(Problems){0});
    timeline_set_recorder(trial->timeline, recorder);
    timeline_set_budget(trial->timeline, 10 * arena_used(trial->game->host.arena));
    for (int move = 1; move <= MOVES; move++) {
        make_a_move(trial);
        if (move % 15 == 0)
            assert_int_equal(game_deep_hash(trial->game),
                             straight_hash(trial, trial->game->world->tick));
    }
    play(trial, 1);
    Hash hash = straight_hash(trial, INT32_MAX);
    timeline_destroy(trial->timeline);
    assert_true(recorder_close(recorder, &(Problems){0}));
    assert_recording_agrees(hash, trial->game->world->tick);
    game_destroy(trial->game);
    free(trial->deeds.items);
}

static void any_history_agrees_with_a_straight_run(void **state) {
    (void)state;
    Names *names = names_create();
    const Trial blank = {
        .versions = {
            edited_fixture(names, "content/game.json", "{", ""),
            edited_fixture(names, "content/input.json", "\"actions\": {", "\"aaa\": [\"K\"],"),
            edited_fixture(names, "content/levels/arena.json", "\"actors\": [",
                           "{\"character\": \"grunt\", \"position\": [200, 0, 0]},"),
            edited_fixture(names, "content/characters/hero.json", "\"health\": 1", "0"),
            edited_fixture(names, "scripts/extra.lua", "", "return { 1, 2, 3 }"),
        }};
    const char *count = getenv("RIPOSTE_SEEDS");
    for (uint64_t seed = count ? strtoul(count, NULL, 10) : 2; seed > 0; seed--) {
        Trial trial = blank;
        trial.random = trial.bot.random = (Random){seed};
        run_trial(&trial);
    }
    for (int i = 0; i < VERSIONS; i++)
        generation_release(blank.versions[i]);
    names_destroy(names);
}

int main(void) {
    const struct CMUnitTest tests[] = {SCRATCH_TEST(any_history_agrees_with_a_straight_run)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
