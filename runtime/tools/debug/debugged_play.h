/* A session as the debugger's subject: play of one's own or a recording, with or without a window.
 */
#pragma once
#include "tools/debug/debugger.h"
#include "tools/live/live_tools.h"

/* Start from `{debugger, hooks}`, call debugged_play_begin, and set the rest as each is made. */
typedef struct {
    Debugger *debugger;
    TickHooks hooks;
    /* Reads the devices, and draws a frame of the stop. False if the window has been closed. */
    bool (*show)(void *context, ViewFrame frame);
    Session *session;
    LiveTools *tools; /* or NULL */

    bool starts_next;  /* the next step to play again is the game's start */
    bool is_repeating; /* the step under way has been played before */
    int jump_count;    /* the timeline's, as the debugger left it; or -1 */
    Save save;         /* that was noticed at a stop */
    ViewFrame stop_frame;
    char *caption;
} DebuggedPlay;

/* Gives the tool with which the session's games must be made. `play` must then not move. */
GameTool debugged_play_begin(DebuggedPlay *play);

/* Whether the debugger has taken the game back, and it has yet to reach the present again. Its next
   tick is then to be debugged_play_catch_up, which is false if that fails. */
bool debugged_play_is_behind(const DebuggedPlay *play);
bool debugged_play_catch_up(DebuggedPlay *play);
