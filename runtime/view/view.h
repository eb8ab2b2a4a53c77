/* The window: devices in, pictures and sound out. It reads the world and never writes it, and keeps
   no pointer into the world or its content between calls, since either may be reloaded or rewound.
 */
#pragma once
#include "base/bytes.h"
#include "script/presentation/presentation.h"
#include "view/canvas/network_graph.h"
#include "view/canvas/problem_panel.h"

typedef struct View View;

typedef struct {
    int width, height;
    bool offscreen; /* no window, devices or sound: only for screenshots; needs no display */
    bool first_person;
    bool is_exported; /* for the HUD to know that the designer's keys do nothing */
    bool is_online;   /* likewise, but for the debug view */
    bool hides_help;  /* until it is asked for */
} ViewSetup;

/* NULL, with `*error` the caller's to free, if there is no display or no OpenGL 3.3. */
View *view_create(ViewSetup setup, char **error);
void view_destroy(View *view);

/* What the person asked of the program itself. */
typedef struct {
    bool quit;
    bool toggle_debug;    /* F3 */
    bool toggle_profiler; /* Shift+F3 */
} ViewRequests;

/* Reads the devices. Call it once a frame. */
ViewRequests view_poll(View *view, const Controls *controls);

/* The input for the next tick: what is held, every press since the last call, and the aim of
   `actor` (which may be NULL) turned by the mouse and stick since then. */
InputFrame view_take_input(View *view, const Controls *controls, const Actor *actor);

/* The player's own, which start as the defaults. A change takes effect at the next view_poll. */
PlayerSettings *view_settings(View *view);

/* Whose screen it is, from 0. */
void view_set_player(View *view, int player);

/* For presentation_observe. */
Viewer view_viewer(View *view, ActorId actor);

/* Call after each tick, and before its events go to the presentation: moves the blended animation,
   the camera and the effects on by one tick. `actor` is the one to follow, or 0. */
void view_follow_tick(View *view, const World *world, ActorId actor);

/* Before view_follow_tick: the network has moved an actor back by `offset`, which is smoothed. */
void view_correct(View *view, ActorId actor, Vec3 offset);

/* Starts the effects and sounds that the presentation has asked for, and clears its calls. */
void view_start_effects(View *view, const World *world, Presentation *presentation);

/* A window blends the scripts' camera at each frame. An offscreen view does so here, after each
   tick's events; view_start_effects calls it. */
void view_direct_camera(View *view, const World *world, Presentation *presentation);

/* Starts one effect, for a caller that keeps the calls. */
void view_start_effect(View *view, const World *world, const FxCommand *command);

/* Shows a line for a few seconds. */
void view_log(View *view, const char *line);

/* After a jump in time: nothing of the ticks followed so far is blended into the next. */
void view_cut(View *view);

/* Before the first tick of another game: the music and loops of the last are forgotten. */
void view_begin_game(View *view);

/* While hushed, no sound starts. */
void view_hush(View *view, bool hushed);

/* Drops the presses that no tick has had, as those made during a pause. */
void view_forget_presses(View *view);

typedef struct {
    const World *world; /* NULL while the game has not loaded */
    Presentation *presentation;
    ActorId actor;
    double blend; /* from the tick before, 0, to the last tick, 1 */
    ShownProblem problem;
    const NetworkGraph *network; /* or NULL */
    const char *profile;         /* the profiler's table, or NULL */
} ViewFrame;

/* Draws the window's next picture. False, with nothing to swap, while it is minimised. */
bool view_draw(View *view, const ViewFrame *frame);

/* Shows it, and waits until the display is ready for another. Meanwhile another thread may follow
   ticks, take input, start effects and log. */
void view_swap(View *view);

/* Draws, and saves the picture as a PNG. False, with `*error` the caller's to free. */
bool view_screenshot(View *view, const ViewFrame *frame, const char *path, char **error);

/* Draws, and gives the picture as a JPEG, for the caller to free. */
Bytes view_jpeg(View *view, const ViewFrame *frame);

/* Likewise, as RGB from the top row down. */
char *view_pixels(View *view, const ViewFrame *frame);

void view_set_first_person(View *view, bool first_person);

/* Shows or hides each actor's capsule, state and montage frame, and the outlines of hurtboxes,
   objects and markers. */
void view_show_debug(View *view, bool shown);
