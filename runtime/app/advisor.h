/* Runs the script checks of `riposte check` beside a running game, since a misspelt hook loads well
   and then does nothing. They run in another process, so that no frame waits for them. */
#pragma once
#include "base/child.h"
#include "timeline/game.h"

/* All zero is ready. */
typedef struct {
    Child child;
    char *findings; /* the last that were logged, or NULL */
} Advisor;

/* Starts on these files, in place of any that it has not finished. */
void advisor_examine(Advisor *advisor, Generation *generation);

/* Logs what it has found, once that is ready, unless it found the same the last time. */
void advisor_poll(Advisor *advisor, const GameSetup *game);

void advisor_free(Advisor *advisor);
