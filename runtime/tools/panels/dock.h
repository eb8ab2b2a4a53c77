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

    bool drops_text;        /* of the key pressed last, which was a command */
    SDL_Rect told_caret;    /* to the input method */
    bool holds_console_key; /* since it opened or closed the console */

    bool lent_mouse; /* the mouse was taken from play, and is to be given back */
    bool is_dragging, has_moved, marks_loop;
    Spot dragged; /* a SPOT_ACTOR, perhaps with no request, is the picture */
    Point drag_start;
    Orbit orbit; /* back to nothing when play is live again */
} Dock;

/* Good until dock_free. */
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

/* The console's share, in dock_typing.c. */
#define CONSOLE_KEY SDL_SCANCODE_GRAVE

/* From the first of these to the second, no text is lost that follows the console's key. */
void dock_watch_keyboard(void);
void dock_unwatch_keyboard(void);

void dock_open_console(Dock *dock, Devices *devices, bool is_open);

/* False if the key is to type its character, and not to open or close the console. */
bool dock_press_console_key(Dock *dock, Devices *devices, const SDL_KeyboardEvent *event);

/* True if the console has taken the event. */
bool dock_type(Dock *dock, Devices *devices, const SDL_Event *event);

/* Once a frame, after the events: gives the keyboard to any input method only while the console is
   open, and tells it where the caret is. */
void dock_direct_typing(Dock *dock);
