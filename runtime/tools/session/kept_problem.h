/* What is wrong now, kept for the error panel. */
#pragma once
#include "timeline/game/game.h"
#include "view/canvas/problem_panel.h"

#define NOT_STARTED "The game has not started"
#define NOT_RELOADED "Not reloaded; the game plays on as it was"

/* All zero is none. */
typedef struct {
    char *text;
    const char *status; /* what it means for play */
    Excerpt excerpt;    /* what `text` points at */
} KeptProblem;

/* Takes over `text`, which is about `sources`. Either may be NULL. */
void kept_problem_set(KeptProblem *problem, char *text, const Sources *sources, const char *status);

/* Also prints it on standard error, with the line that it points at, unless it is on show. */
void kept_problem_report(KeptProblem *problem, char *text, const Sources *sources,
                         const char *status);

/* Takes any error of the game's effects, and reports it unless there is a problem already. Whether
   it did. `game` may be NULL. */
bool kept_problem_check_effects(KeptProblem *problem, const Game *game);

ShownProblem kept_problem_shown(const KeptProblem *problem);
void kept_problem_clear(KeptProblem *problem);
