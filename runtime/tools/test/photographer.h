/* Follows one test with a view that has no window, so that t:screenshot shows what play would. */
#pragma once
#include "tools/test/scenario.h"
#include "view/stage/stage.h"

/* All zero is ready. It holds nothing between tests. */
typedef struct {
    struct View *view;
    char *error; /* why there is no view */
    int calls_started;
    bool has_followed;
} Photographer;

Spectator photographer_spectator(Photographer *photographer);

/* The actor that t:view chose, or else the player's, or else the oldest; 0 if there is none. */
ActorId photographer_subject(const World *world, const Viewer *viewer);

/* The camera alone, which needs no OpenGL: `stage` follows each tick once its events have been
   presented, and the screen is then that of a screenshot, but for any shake. `*viewer` is left as
   the HUD is to see it, since a script may have overruled its `first_person`. */
void photographer_follow(Stage *stage, const Game *game, const Viewer *viewer);
HudScreen photographer_screen(const Stage *stage, const Game *game, Viewer *viewer);
