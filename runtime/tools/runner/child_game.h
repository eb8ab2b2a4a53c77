/* Gives a child process the very files that its parent read, whatever has been saved since. */
#pragma once
#include "platform/processes/child.h"
#include "tools/test/scenario.h"

typedef struct {
    Names *names;
    Generation *generation; /* NULL if the content did not load here */
    Problems problems;      /* why it did not */
    ScenarioSetup setup;    /* with no spectator or log, and a coverage and updater of its own */
} ChildGame;

/* Starts a child, and sends it the game. False, with errno set, if the system refuses. */
bool child_game_start(Child *child, const ChildJob *job, const Sources *sources,
                      const ScenarioSetup *setup);

/* In the child. It ends the process if the parent has gone. */
ChildGame child_game_receive(const Child *parent);
void child_game_free(ChildGame *game);
