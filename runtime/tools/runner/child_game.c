#include "tools/runner/child_game.h"
#include "tools/recorded/expectations.h"
#include "tools/test/coverage.h"
#include <stdlib.h>

enum { RUN_COVERS = 1, RUN_UPDATES = 2, RUN_MEASURES = 4, RUN_FORCES = 8 };

bool child_game_start(Child *child, const ChildJob *job, const Sources *sources,
                      const ScenarioSetup *setup) {
    if (!child_start(child, job))
        return false;
    int flags = (setup->coverage ? RUN_COVERS : 0) | (setup->updater.accept ? RUN_UPDATES : 0) |
                (setup->updater.is_forced ? RUN_FORCES : 0) | (setup->measures ? RUN_MEASURES : 0);
    child_send(child, (Message){.numbers = {flags, setup->seconds_allowed, setup->verifies_every},
                                .text = (char *)setup->folder});
    child_send_sources(child, sources);
    return true;
}

ChildGame child_game_receive(const Child *parent) {
    Message opening;
    Sources sources = {0};
    if (!child_receive(parent, &opening) || !child_receive_sources(parent, &sources))
        _Exit(EXIT_FAILURE);
    int flags = opening.numbers[0];
    ChildGame game = {names_create(), .setup = {.folder = opening.text,
                                                .seconds_allowed = opening.numbers[1],
                                                .verifies_every = opening.numbers[2],
                                                .measures = flags & RUN_MEASURES}};
    game.generation = generation_create(&sources, game.names, &game.problems);
    if (game.generation && flags & RUN_COVERS)
        game.setup.coverage = coverage_create(&game.generation->sources);
    if (flags & RUN_UPDATES)
        game.setup.updater = expectations_updater(game.setup.folder, flags & RUN_FORCES);
    return game;
}

void child_game_free(ChildGame *game) {
    coverage_destroy(game->setup.coverage);
    free((char *)game->setup.folder);
    problems_clear(&game->problems);
    generation_release(game->generation);
    names_destroy(game->names);
}
