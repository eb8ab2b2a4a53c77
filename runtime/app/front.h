/* The front of `play`, whoever steps the game behind it: the window or screenshot, the player's
   input, and where lines are printed. Each `game` and `actor` may be NULL unless it says not. */
#pragma once
#include "app/play.h"
#include "timeline/bot.h"
#include "view/view.h"

#define SHORTEST_FRAME (1.0 / 144)

typedef struct {
    PlaySetup setup;
    View *view; /* or NULL */
    Bot bot;
    bool debug_view;
} Front;

Front front_create(PlaySetup setup);

/* Opens the view, if one is needed; `files`, or NULL, give its title. False, with the reason
   printed. */
bool front_open(Front *front, const Generation *files);
void front_close(Front *front);

void front_log(const Front *front, const char *line);

/* Needs a game. */
void front_set_debug_channels(const Front *front, Game *game);

/* Reads the window's devices. */
ViewRequests front_poll(Front *front, Game *game);

/* Needs a game, as do the next two. */
InputFrame front_take_input(Front *front, const Game *game, const Actor *actor);

/* After each tick: front_follow_tick, then its events to the presentation, then this. */
Viewer front_follow_tick(const Front *front, const Game *game, ActorId actor);
void front_start_effects(const Front *front, const Game *game);

/* Saves the screenshot, if one was asked for. False, with the reason printed. */
bool front_save_screenshot(const Front *front, const ViewFrame *frame);

/* The `log` of a game that has no front. */
void print_line(void *context, const char *line);

/* The line that --ticks ends with. */
void print_final_hash(int64_t tick, Hash hash);
