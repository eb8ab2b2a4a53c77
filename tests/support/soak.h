/* A game under random play, with its effects and its timeline, and a save every three
   seconds. Each save is one never seen before, of a script, an effect or content in turn. */
#pragma once
#include "platform/address_space.h"
#include "support/game_rig.h"
#include "timeline/history/timeline.h"

enum { SOAK_TICKS_BETWEEN_SAVES = 3 * TICK_RATE };

typedef struct {
    Names *names;
    Game *game;
    Timeline *timeline;
    Bot bot;
    int saves;
} Soak;

/* Takes over `sources`, which are the starter's or the fixture's. */
static inline Soak soak_begin(Sources sources) {
    Soak soak = {.names = names_create(), .bot = {.random = {1}}};
    Generation *generation = rig_files(sources, soak.names);
    soak.game = rig_start(generation, (GameSetup){.seed = 1, .presents = true}, 1);
    generation_release(generation);
    soak.timeline = timeline_create(soak.game);
    return soak;
}

static inline void soak_play(Soak *soak, int ticks) {
    const World *world = soak->game->world;
    for (int i = 0; i < ticks; i++) {
        Viewer viewer = {.actor = world->players[0].actor};
        TickInput input = rig_bot_input(&soak->bot, world);
        ScriptError error;
        rig_expect(timeline_step(soak->timeline, &input, &error), NULL, error.message);
        game_present(soak->game, &viewer);
        presentation_clear_calls(soak->game->presentation);
        if (i % TICK_RATE == 0)
            presentation_draw_hud(soak->game->presentation, world, &viewer,
                                  &(HudScreen){.width = 1280});
    }
}

static inline void soak_save(Soak *soak) {
    static const char *const edits[][2] = {{"scripts/states/run.lua", "--"},
                                           {"scripts/effects/guns.lua", "--"},
                                           {"content/weapons/sword.json", "//"}};
    const char *const *edit = edits[++soak->saves % COUNT_OF(edits)];
    Problems problems = {0};
    const Sources *sources = &soak->game->generation->sources;
    const char *old = sources_find(sources, edit[0])->bytes;
    char *text = text_format("%s save %d\n%s", edit[1], soak->saves,
                             soak->saves > COUNT_OF(edits) ? strchr(old, '\n') + 1 : old);
    Generation *generation = rig_edit(sources, soak->names, edit[0], text);
    free(text);
    rig_expect(timeline_reload(soak->timeline, generation, &problems), &problems, "a save loads");
    generation_release(generation);
}

static inline void soak_play_and_save(Soak *soak, int seconds) {
    for (int i = 0; i < seconds * TICK_RATE / SOAK_TICKS_BETWEEN_SAVES; i++) {
        soak_play(soak, SOAK_TICKS_BETWEEN_SAVES);
        soak_save(soak);
    }
}

/* Without the input log's spare room, which is never touched. */
static inline size_t soak_heap_size(const Soak *soak) {
    const Bytes *log = &timeline_log(soak->timeline)->bytes;
    return memory_in_use() - (log->capacity - log->size);
}

static inline void soak_end(Soak *soak) {
    timeline_destroy(soak->timeline);
    game_destroy(soak->game);
    names_destroy(soak->names);
}
