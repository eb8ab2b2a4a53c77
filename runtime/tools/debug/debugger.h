/* The debugger: a Debug Adapter inside the process that plays. docs/guides/debugging.md is its
   manual, and docs/internals/debugger.md says how it works.

   It follows ticks that others play, and stops inside them, serving the editor until it is told to
   go on. To go back it lets the tick end unheard, and at the next debugger_attend has its subject
   play the past again. */
#pragma once
#include "timeline/game/game.h"
#include "tools/debug/connection.h"

typedef struct Debugger Debugger;

/* What is being debugged: play with a timeline, or a test. Its steps are the game's start and then
   each tick. Those of play have the number of their tick, and those of a test count from 0. */
typedef struct {
    void *context;
    bool is_test;
    Game *(*game)(void *context); /* NULL while there is none */
    int64_t (*first_step)(void *context);
    /* Goes, unheard, to just before this step or an earlier one. */
    void (*go_before)(void *context, int64_t step);
    /* Plays the next step that has been played before. False if there is none, or none after it. */
    bool (*play_again)(void *context);
    /* Or NULL for never. Whether the step under way is being played for the first time. */
    bool (*is_new)(void *context, bool is_start);
    /* Or NULL. Whether the tick under way is played only to get somewhere, though not `quiet`. */
    bool (*is_hushed)(void *context);
    /* Whether ticks will come if it is left alone. */
    bool (*runs)(void *context);

    /* At a stop. Whether there is a save that changes something; it is kept for the next. */
    bool (*notice_save)(void *context);
    /* Applies it before the step, from which play then goes on. False if it is refused. */
    bool (*apply_save)(void *context, int64_t step);

    /* These may be NULL. A stop begins, with its game if there is one; a frame passes; it ends. */
    void (*begin_stop)(void *context, Game *game, const char *caption);
    bool (*show_stop)(void *context); /* false if the window has been closed */
    void (*end_stop)(void *context);
} DebugSubject;

/* For an editor whose `launch` has just been answered. It returns when the editor has set its
   breakpoints, or left. `editor` must outlast it. */
Debugger *debugger_launch(Connection *editor, const char *folder, bool ignores_stops);

/* One that costs nothing until an editor attaches to the folder. */
Debugger *debugger_offer(const char *folder);

/* After the subject's last step. */
void debugger_destroy(Debugger *debugger);

/* Before the first game is made. */
void debugger_set_subject(Debugger *debugger, DebugSubject subject);

/* Follows a game that has yet to start, in place of any other. It has the shape of GameTool's
   `attach`, with the debugger as its context. */
void debugger_join(void *debugger, Game *game);

/* A test is about to begin: for the first time, or else `again` under the same files. */
void debugger_begin_test(Debugger *debugger, bool again);

/* Between steps, and often. Serves the editor, and goes wherever it has asked. */
void debugger_attend(Debugger *debugger);

/* No step may be played until the next debugger_attend. */
bool debugger_holds_play(const Debugger *debugger);

/* Whether an editor is there, so that a step may stop. */
bool debugger_is_attached(const Debugger *debugger);

/* The editor that launched the game has left, or the window was closed at a stop. */
bool debugger_ends_game(const Debugger *debugger);

/* Takes a line of the game's `log`. False if it is from a stretch that is only being passed
   through, and is not to be shown. */
bool debugger_take_log(Debugger *debugger, const char *line);
