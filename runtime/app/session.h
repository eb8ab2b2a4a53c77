/* A game being played from its folder: it starts when its files load, takes in each save, and waits
   on an error for the fix. Errors go to standard error as they come, and are kept for the screen.
 */
#pragma once
#include "base/watch.h"
#include "timeline/timeline.h"

typedef struct {
    const char *folder;
    const char *level; /* NULL for the game's own start */
    GameSetup game;
} SessionSetup;

typedef struct {
    SessionSetup setup;
    Names *names;
    Watch *watch;       /* NULL if the system refused */
    Game *game;         /* NULL until the files have loaded */
    Timeline *timeline; /* likewise */
    bool halted;        /* the next tick fails, so play waits for a save */
    char *problem;      /* what is wrong now, or NULL */
    const char *status; /* what that means for play */
} Session;

Session *session_create(SessionSetup setup);
void session_destroy(Session *session);

/* Applies whatever has been saved. Call it between ticks, as often as you like. */
void session_take_saves(Session *session);

/* Whether there is a game and it can step. */
bool session_runs(const Session *session);

/* One tick, with `frame` as the local player's input. False if it failed, which halts play. */
bool session_step(Session *session, InputFrame frame);

/* The local player's actor, or NULL. */
const Actor *session_actor(const Session *session);

/* Reports an error in an effect handler, if there has been one. */
void session_check_effects(Session *session);
