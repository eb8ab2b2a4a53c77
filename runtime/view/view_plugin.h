/* The one seam by which anything that is no part of a game, such as the live tools, shares its
   window. */
#pragma once
#include "view/devices/devices.h"
#include "view/stage/camera.h"
#include "view/stage/follower.h"
#include "view/view.h"

/* How the game is shown beside a plugin. */
typedef struct {
    Rect picture; /* the room that is left for it */
    Orbit orbit;
    bool hides_help;
    bool stops_time; /* ticks do not keep real time, so log lines age by the clock */
} ViewLayout;

/* Any of the functions may be NULL. All but the first two are called in this order for each frame
   of a window, and never for a screenshot. */
typedef struct {
    void *context;
    /* True if the event was for the plugin, and not for the game. */
    bool (*handle)(void *context, Devices *devices, SDL_Window *window, const SDL_Event *event);
    void (*log)(void *context, const char *line);

    /* `layout` comes with the whole window as its picture. */
    void (*lay_out)(void *context, Devices *devices, ProblemPanel *problem, ViewLayout *layout);
    /* On the game's picture, under its HUD. Like the next, it is called only if there is a world.
     */
    void (*draw_on_picture)(void *context, Canvas *canvas, const ViewFrame *frame,
                            const Camera *camera);
    /* Over the whole window. `problem` is what the error panel covers. */
    void (*draw_on_window)(void *context, Canvas *canvas, const ViewFrame *frame,
                           const Camera *camera, Rect problem);
} ViewPlugin;

/* In place of any other. All zero is none. */
void view_plug_in(View *view, ViewPlugin plugin);
