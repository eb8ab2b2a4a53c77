/* A timeline over a tiny game whose every number can be worked out by hand. The hero's state adds
   STEP to a file-level `count` each tick, and moves the hero to x = count. It notes the tick of
   each jump, and fails on an attack while BROKEN. */
#pragma once
#include "support/game_rig.h"
#include "timeline/history/timeline.h"
#include <setjmp.h>

#include <cmocka.h>

enum { ATTACK = 1, JUMP = 2 };

static const char COUNTING[] = "local STEP, BROKEN = %s, %s\n"
                               "local count = 0\n"
                               "local Counting = State('Counting')\n"
                               "function Counting:update(actor)\n"
                               "  count = count + STEP\n"
                               "  actor.position, self.count = vec3(count, 0, 0), count\n"
                               "  log('tick', world.tick)\n"
                               "  if actor.input:pressed('jump') then\n"
                               "    table.insert(actor.data.jumps, world.tick)\n"
                               "    actor:emit('refused', { what = 'jump', reason = 'heavy' })\n"
                               "  end\n"
                               "  if actor.input:pressed('attack') then\n"
                               "    assert(not BROKEN, 'broken')\n"
                               "    actor.data.attacked = world.tick\n"
                               "  end\n"
                               "end\n";

static const char SHOWING[] = "local Hud = Effects('Hud')\n"
                              "function Hud:draw_hud() log('hud %s') end\n"
                              "function Hud:refused() log('a refusal is shown') end\n";

typedef struct {
    Names *names;
    Game *game;
    Timeline *timeline;
    int log_count;
    char last_log[64];
} Playing;

/* What differs between versions of the game. NULL is the usual. */
typedef struct {
    const char *step, *broken, *actions;
} Version;

static inline void put_text(Sources *sources, const char *path, char *text) {
    rig_put(sources, path, text);
    free(text);
}

static inline Generation *files_of(Playing *playing, Version version) {
    const char *step = version.step ? version.step : "1";
    Sources sources = {0};
    rig_put(&sources, "content/game.json",
            "{\"format\": 1, \"start_level\": \"flat\", \"player\": \"hero\"}");
    put_text(&sources, "content/input.json",
             text_format("{\"actions\": {%s \"attack\": [\"A\"], \"jump\": [\"J\"]}}",
                         version.actions ? version.actions : ""));
    rig_put(&sources, "content/levels/flat.json",
            "{\"solids\": [{\"center\": [0, 0, -50], \"size\": [90000, 900, 100]}]}");
    rig_put(&sources, "content/characters/hero.json",
            "{\"initial_state\": \"Counting\", \"data\": {\"jumps\": []}}");
    put_text(&sources, "scripts/counting.lua",
             text_format(COUNTING, step, version.broken ? version.broken : "false"));
    put_text(&sources, "scripts/effects/hud.lua", text_format(SHOWING, step));
    return rig_files(sources, playing->names);
}

static inline void note_log(void *context, const char *line) {
    Playing *playing = context;
    playing->log_count++;
    snprintf(playing->last_log, sizeof playing->last_log, "%s", line);
}

static inline int playing_set_up(void **state) {
    Playing *playing = *state = memory_alloc(sizeof *playing);
    playing->names = names_create();
    Generation *generation = files_of(playing, (Version){0});
    GameSetup setup = {.seed = 1, .presents = true, .log = note_log, .log_context = playing};
    playing->game = rig_start(generation, setup, 1);
    playing->timeline = timeline_create(playing->game);
    generation_release(generation);
    return 0;
}

static inline int playing_tear_down(void **state) {
    Playing *playing = *state;
    timeline_destroy(playing->timeline);
    game_destroy(playing->game);
    names_destroy(playing->names);
    free(playing);
    return 0;
}

#define PLAYING_TEST(test) cmocka_unit_test_setup_teardown(test, playing_set_up, playing_tear_down)

static inline bool save(Playing *playing, Version version) {
    Problems problems = {0};
    Generation *generation = files_of(playing, version);
    bool accepted = timeline_reload(playing->timeline, generation, &problems);
    assert_int_equal(accepted, problems.count == 0);
    generation_release(generation);
    problems_clear(&problems);
    return accepted;
}

static inline bool tap(Playing *playing, uint64_t actions) {
    ScriptError error;
    TickInput input = {.present = 1, .driven = 1, .frames = {{.pressed = actions}}};
    return timeline_step(playing->timeline, &input, &error);
}

static inline void play_to(Playing *playing, int64_t tick) {
    while (playing->game->world->tick < tick)
        assert_true(tap(playing, 0));
}

static inline void seek(Playing *playing, int64_t tick) {
    ScriptError error;
    assert_true(timeline_seek(playing->timeline, tick, &error));
    assert_int_equal(playing->game->world->tick, tick);
}

static inline void advance(Playing *playing, int ticks) {
    ScriptError error;
    while (ticks-- > 0)
        assert_true(timeline_advance(playing->timeline, &error));
}

static inline int count_of(const Playing *playing) {
    return (int)lround(actor_find(playing->game->world, 1)->entity.position.x);
}

/* `wanted` is the whole answer, or part of the error. */
static inline void ask(Playing *playing, const char *line, bool succeeds, const char *wanted) {
    char *answer;
    ConsoleLine console = {.text = line, .inspected = 1};
    assert_int_equal(timeline_console(playing->timeline, &console, &answer), succeeds);
    if (succeeds ? strcmp(answer, wanted) != 0 : !strstr(answer, wanted))
        fail_msg("%s gave %s, not %s", line, answer, wanted);
    free(answer);
}
