/* The server: it admits players, gives each tick whatever input has come for it, and sends everyone
   the input log. It never waits for a client, and whatever one sends can end only that client. */
#pragma once
#include "net/shared/match.h"
#include "net/transport/transport.h"
#include "timeline/game/save_file.h"

typedef struct Server Server;

/* Its text must outlast the server. */
typedef struct {
    MatchSetup match;
    const char *level; /* NULL for the game's own start */
    uint64_t seed;
    const char *password;      /* or NULL */
    int64_t last_tick;         /* where it stops stepping; negative for never */
    double script_seconds;     /* that one tick may take; 0 for the usual limit */
    bool has_own_client;       /* which shows what scripts print and their errors, so it does not */
    SaveFile *save;            /* or NULL */
    const char *desync_folder; /* where a desync's recording is kept; NULL for nowhere */
} ServerSetup;

/* NULL, with problems added, if the game does not load. It secures `transport`, which must
   outlast it. */
Server *server_create(ServerSetup setup, Generation *generation, Transport *transport,
                      Problems *problems);

/* Tells the clients that the game is over. False if a recording was asked for and is not whole. */
bool server_destroy(Server *server);

/* Receives, plays the ticks that are due by `now`, in seconds, and sends. After a long stall it
   plays a quarter of a second, and forgives the rest. False once the game cannot go on, which it
   has reported. */
bool server_update(Server *server, double now);

/* When the next tick is due. */
double server_next_tick_time(const Server *server);

void server_set_last_tick(Server *server, int64_t tick);

/* As game_reload and rerun_console. Every client does the same after the same tick. */
bool server_reload(Server *server, Generation *generation, Problems *problems);
bool server_console(Server *server, const ConsoleLine *line, char **answer);

/* To be read, not changed. */
Game *server_game(const Server *server);

/* What the last tick was given. */
const TickInput *server_last_input(const Server *server);

/* Whether a script has failed in any tick so far. */
bool server_has_met_error(const Server *server);

/* The deep hash of the last tick, once it has got there or the game has quit. */
bool server_final_hash(const Server *server, Hash *hash);
