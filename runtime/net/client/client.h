/* A client: it joins a server's game, and plays one player's input the moment that it is given.
   Each frame goes:

       client_receive(client, now);
       while (client_tick_due(client)) {
           client_step(client, frame);
           client_present(client, &viewer);
       }
       client_send(client);
*/
#pragma once
#include "net/client/replica.h"
#include "net/transport/transport.h"

typedef struct Client Client;

/* Its text must outlast the client. */
typedef struct {
    MatchSetup match;
    const char *password;      /* or NULL */
    int64_t last_tick;         /* it ends once this is confirmed; negative for never */
    const char *desync_folder; /* where a desync's recording is kept; NULL for nowhere */
    const char *name;          /* the player's, or NULL */
} ClientSetup;

typedef enum {
    CLIENT_CONNECTING,
    CLIENT_JOINING, /* it is catching up with the game */
    CLIENT_PLAYING,
    CLIENT_ENDED,  /* at its last tick, or because the server ended the game */
    CLIENT_FAILED, /* it has reported why */
} ClientPhase;

/* Takes over `transport`, and secures it. `files` are its own, which the server's game must have
   had at some time. */
Client *client_create(ClientSetup setup, Generation *files, Transport *transport);

/* Leaves. False if a recording was asked for and is not whole. */
bool client_destroy(Client *client);

/* Takes in what has come by `now`, in seconds, and corrects the world by it. */
void client_receive(Client *client, double now);

/* Whether it is joining, and client_receive has work that it could do at once. */
bool client_is_catching_up(const Client *client);

/* Whether it is time for the next tick, and whether one could be played even if it is not. */
bool client_tick_due(const Client *client);
bool client_can_step(const Client *client);

void client_step(Client *client, InputFrame frame);

/* The frames that have been played, and the commands that the presentation has queued. Those are
   not predicted: they take effect when the server has logged them. */
void client_send(Client *client);

/* Shows the presentation the events that are cued for it. */
void client_present(Client *client, const Viewer *viewer);

/* A picture of game_shown_world has been drawn, at this blend. The next frames are taken to have
   been aimed by it. */
void client_note_drawn(Client *client, double blend);

/* Takes the next jump that a rollback has made in an actor's place; client_present drops any that
   are left. */
bool client_take_correction(Client *client, Correction *correction);

ClientPhase client_phase(const Client *client);

/* As predicted; to be read, not changed. NULL until the game has loaded. */
Game *client_game(const Client *client);

/* The player's, or NULL. */
const Actor *client_actor(const Client *client);

/* Whether a script has failed in any confirmed tick. */
bool client_has_met_error(const Client *client);

/* The deep hash of the game as it stood at the confirmed tick. */
Hash client_confirmed_hash(Client *client);

typedef struct {
    int player;      /* from 0 */
    double progress; /* of joining, from 0 to 1 */
    int64_t confirmed_tick, server_tick;
    int64_t shown_tick; /* of the others, if they are delayed; or else the world's */
    double blend;       /* from the tick before, 0, to the last tick, 1 */
    double round_trip;  /* in seconds */
    double loss;        /* the share of the server's recent packets */
    double silence;     /* the seconds since the server was heard */
    bool presses_unconfirmed, desynced;
    /* Since it connected. */
    int64_t bytes_in, bytes_out, packets_in, packets_out, packets_lost;
    int64_t ticks_guessed; /* some of them many times */
} ClientStatus;

ClientStatus client_status(const Client *client);
