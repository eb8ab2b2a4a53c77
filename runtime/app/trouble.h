/* What is wrong now, kept for the error panel. */
#pragma once
#include "timeline/game.h"
#include "view/canvas/problem_panel.h"

#define NOT_STARTED "The game has not started"
#define NOT_RELOADED "Not reloaded; the game plays on as it was"

/* All zero is none. */
typedef struct {
    char *text;
    const char *status; /* what it means for play */
    Excerpt excerpt;    /* what `text` points at */
} Trouble;

/* Takes over `text`, which is about `sources`. Either may be NULL. */
void trouble_keep(Trouble *trouble, char *text, const Sources *sources, const char *status);

/* Also prints it on standard error, with the line that it points at, unless it is on show. */
void trouble_report(Trouble *trouble, char *text, const Sources *sources, const char *status);

/* Takes any error of the game's effects, and reports it unless there is trouble already. Whether it
   did. `game` may be NULL. */
bool trouble_check_effects(Trouble *trouble, const Game *game);

ShownProblem trouble_shown(const Trouble *trouble);
void trouble_clear(Trouble *trouble);
