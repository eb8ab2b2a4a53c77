/* Starting and playing a game, for tests, benchmarks and fuzz targets alike. A failure aborts. */
#pragma once
#include "base/sources/embedded.h"
#include "platform/files/source_folder.h"
#include "timeline/game/game.h"
#include "timeline/log/bot.h"
#include <libgen.h>
#include <stdlib.h>

/* `problems` may be NULL. */
static inline void rig_expect(bool holds, const Problems *problems, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "failed: %s\n", what);
    if (problems)
        problems_print(problems, stderr);
    abort();
}

static inline void rig_put(Sources *sources, const char *path, const char *text) {
    Problems problems = {0};
    rig_expect(sources_put(sources, path, text, strlen(text), &problems), &problems, path);
}

/* The fixture game, which is found from the program's place in build/CONFIG. */
static inline Sources rig_fixture_sources(void) {
    char *program = realpath("/proc/self/exe", NULL);
    char *folder = text_format("%s/../../fixture", dirname(program));
    Problems problems = {0};
    Sources sources = {0};
    rig_expect(sources_read(&sources, folder, false, &problems), &problems, "the fixture is read");
    free(folder);
    free(program);
    return sources;
}

/* The starter game, as sources_read would find it: for benchmarks, whose figures are of it. */
static inline Sources rig_starter_sources(bool with_tests) {
    Problems problems = {0};
    Sources sources = {0};
    for (const EmbeddedFile *file = embedded_starter; file->path; file++)
        if (sources_is_game_file(file->path) &&
            (with_tests || !text_starts_with(file->path, "tests/")))
            sources_put(&sources, file->path, file->bytes, file->size, &problems);
    rig_expect(problems.count == 0, &problems, "the starter's files are sound");
    return sources;
}

/* Takes over `sources`. */
static inline Generation *rig_files(Sources sources, Names *names) {
    Problems problems = {0};
    Generation *files = generation_create(&sources, names, &problems);
    rig_expect(files, &problems, "the content loads");
    return files;
}

/* With one file added or replaced. */
static inline Generation *rig_edit(const Sources *old, Names *names, const char *path,
                                   const char *text) {
    Sources sources = sources_copy(old);
    rig_put(&sources, path, text);
    return rig_files(sources, names);
}

/* On its start level. `players` has a bit for each. */
static inline Game *rig_start(Generation *files, GameSetup setup, uint16_t players) {
    Problems problems = {0};
    Game *game = game_create(files, setup, &problems);
    rig_expect(game && game_start(game, NULL, players, &problems), &problems, "the game starts");
    return game;
}

/* The next tick's input, with the bot as the only player. */
static inline TickInput rig_bot_input(Bot *bot, const World *world) {
    const Actor *actor = actor_find(world, world->players[0].actor);
    return (TickInput){1, 1, {bot_next(bot, &world->content->controls, actor)}};
}
