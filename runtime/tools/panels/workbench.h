/* The live tools' share of the window: it takes their keys and the free pointer, turns those into
   requests, and docks their panels around the game's picture. */
#pragma once
#include "tools/panels/console_panel.h"
#include "tools/panels/panels.h"
#include "view/devices/devices.h"
#include "view/stage/follower.h"

/* All zero is empty. */
typedef struct {
    Widgets widgets;
    ConsolePanel console;
    ToolRequests requests; /* for the caller to take */
    bool clicks_problem;   /* the error panel has been clicked; for the caller to clear */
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
} Workbench;

/* True if the event was for the tools, and not for the game. */
bool workbench_handle(Workbench *bench, Devices *devices, SDL_Window *window,
                      const SDL_Event *event);

/* Whether a key asks for a tool even while play is live. */
bool workbench_is_tool_key(SDL_Scancode key);

/* Frees the mouse while play is not live or the console is open, and gives it back after. */
void workbench_share_devices(Workbench *bench, Devices *devices, const ToolFrame *tools);

/* What the panels leave for the game's picture, on a canvas this wide. `tools` may be NULL. */
Rect workbench_picture_area(const ToolFrame *tools, double width);

/* `camera` is the picture's, and `covered` the part of it that is under the error panel. */
void workbench_draw(Workbench *bench, Canvas *canvas, const ToolFrame *tools, const World *world,
                    const Camera *camera, Rect covered);

/* Shows a line for a few seconds of real time. */
void workbench_notify(Workbench *bench, const char *text);

void workbench_clear_requests(Workbench *bench);
void workbench_free(Workbench *bench);
