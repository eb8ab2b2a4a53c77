/* The live tools' share of the window: it takes their keys and the free pointer, turns those into
   requests, and docks their panels around the game's picture. */
#pragma once
#include "tools/panels/console_panel.h"
#include "tools/panels/panels.h"
#include "view/view_plugin.h"

/* All zero is empty. */
typedef struct {
    const ToolFrame
        *tools; /* for the caller to set before each frame; NULL while there is no game */
    Widgets widgets;
    ConsolePanel console;
    ToolRequests requests; /* for the caller to take */
    bool clicks_problem;   /* the error panel has been clicked since it was drawn */
    char *notice;          /* or NULL */
    double notice_time;
    int field_scroll;

    /* As last drawn. */
    bool hero_listens; /* whether play is live, so that the game's keys are its own */
    bool has_tools, inspects;

    bool lent_mouse; /* the mouse was taken from play, and is to be given back */
    bool is_dragging, has_moved, marks_loop;
    Spot dragged; /* a SPOT_ACTOR, perhaps with no request, is the picture */
    Point drag_start;
    Orbit orbit; /* back to nothing when play is live again */
} Dock;

/* Good while the dock is. */
ViewPlugin dock_plugin(Dock *dock);

/* For a window that has no tools: each of their keys only logs TOOLS_ARE_OFF. */
ViewPlugin dock_absent_plugin(View *view);
#define TOOLS_ARE_OFF "Pause, rewind, the console and the other tools are off in network play."

/* The plugin's share of the input. The second frees the mouse while play is not live or the console
   is open, and gives it back after. */
bool dock_handle(void *context, Devices *devices, SDL_Window *window, const SDL_Event *event);
void dock_share_devices(Dock *dock, Devices *devices);

/* Shows a line for a few seconds of real time. */
void dock_notify(Dock *dock, const char *text);

void dock_clear_requests(Dock *dock);
void dock_free(Dock *dock);
