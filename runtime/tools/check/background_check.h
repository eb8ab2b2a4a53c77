/* Runs the script checks of `riposte check` beside a running game, since a misspelt hook loads well
   and then does nothing. They run in another process, so that no frame waits for them. */
#pragma once
#include "platform/processes/child.h"
#include "timeline/game/game.h"

/* All zero is ready. */
typedef struct {
    Child child;
    bool is_busy;
    Message waiting; /* the next order, if it has a text */
    char *findings;  /* the last that were logged, or NULL */
} BackgroundCheck;

/* Starts on the files now in `folder`, which must outlast the check, in place of any that it has
   not finished. */
void background_check_examine(BackgroundCheck *check, const char *folder, bool with_tests);

/* Logs what it has found, once that is ready, unless it found the same the last time. */
void background_check_poll(BackgroundCheck *check, const GameSetup *game);

void background_check_free(BackgroundCheck *check);
