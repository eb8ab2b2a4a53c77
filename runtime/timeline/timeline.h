/* Steps a game so that a tick which fails never happened: it keeps a recent snapshot and the input
   since, and goes back to just before the failure. */
#pragma once
#include "timeline/game.h"

typedef struct Timeline Timeline;

/* From where the game stands now. The game must outlast it, and change only through it. */
Timeline *timeline_create(Game *game);
void timeline_destroy(Timeline *timeline);

/* False, with the game as it was before the call, if a script fails. */
bool timeline_step(Timeline *timeline, const TickInput *input, ScriptError *error);

/* As game_reload. */
bool timeline_reload(Timeline *timeline, Generation *generation, Problems *problems);
