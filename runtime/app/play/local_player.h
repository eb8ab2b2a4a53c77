/* Whoever plays at this machine, however the game is stepped: their window or screenshot, their
   input or their bot's, and where lines are printed for them. Each `game` and `actor` may be NULL
   unless it says not. */
#pragma once
#include "app/play/play.h"
#include "timeline/log/bot.h"
#include "view/view.h"

typedef struct {
    PlaySetup setup;
    View *view; /* or NULL */
    int number; /* among the game's players, from 0 */
    Bot bot;
    bool debug_view, is_online;
    bool is_halted; /* for whoever steps the game to set: an error has stopped it */
    bool may_stop;  /* likewise: a debugger may stop within a tick, and draw from there */
} LocalPlayer;

LocalPlayer local_player_create(PlaySetup setup);

/* Opens the view, if one is needed. False, with the reason printed. */
bool local_player_open(LocalPlayer *player);
void local_player_close(LocalPlayer *player);

void local_player_log(const LocalPlayer *player, const char *line);

/* Needs a game. */
void local_player_set_debug_channels(const LocalPlayer *player, Game *game);

/* Reads the window's devices, if there is one. */
ViewRequests local_player_poll(LocalPlayer *player, Game *game);

/* Needs a game, as do the next two. */
InputFrame local_player_take_input(LocalPlayer *player, const Game *game, const Actor *actor);

/* After each tick: local_player_follow_tick, then its events to the presentation, then this. */
Viewer local_player_follow_tick(const LocalPlayer *player, const Game *game, ActorId actor);
void local_player_start_effects(const LocalPlayer *player, const Game *game);

/* Saves the screenshot, if one was asked for. False, with the reason printed. */
bool local_player_save_screenshot(const LocalPlayer *player, const ViewFrame *frame);

/* The `log` of a game that has no local player. */
void print_line(void *context, const char *line);

/* The line that --ticks ends with. */
void print_final_hash(int64_t tick, Hash hash);
