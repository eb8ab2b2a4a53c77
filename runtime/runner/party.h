/* A server and its clients in one process, joined by seeded faulty links. Time passes only in
   party_step, so the same calls always give the same game. */
#pragma once
#include "net/client.h"
#include "net/server.h"
#include "runner/bot.h"

typedef LIST(char *) Lines;

/* The server, or a client. Any field may be read, and those under `link` may be written. */
typedef struct {
    Client *client;      /* NULL for the server, and once it has left */
    Lines log, problems; /* all that it has printed and reported */

    LinkFaults link;
    Input input; /* written as an actor's is */
    bool aims;   /* the next frame is to have this aim: */
    double yaw, pitch;
    bool has_bot;
    Bot bot;
    bool first_person;
    int64_t stalled_ticks; /* for which its process does not run */
    double clock_error;    /* 0.01 makes its clock run 1% fast */
    double clock;
} Member;

typedef struct {
    Transport *listener;
    Server *server;
    Member host;
    LIST(Member *) members; /* the clients, in the order that they came */
    Random random;
    int64_t steps;
} Party;

/* `setup.seed` seeds the links too; where the server prints is the party's to set. NULL, with
   problems added, if the game does not load. */
Party *party_create(ServerSetup setup, Generation *files, Problems *problems);
void party_destroy(Party *party);

/* A new client, which starts to connect. It lasts as long as the party. */
Member *party_add(Party *party, ClientSetup setup, Generation *files, LinkFaults link);
void party_leave(Member *member);

/* One tick of real time, for the clients and then for the server. A client plays a press at once,
   whatever its pace. */
void party_step(Party *party);

/* The two halves of that. */
void party_step_client(Member *member);
void party_step_server(Party *party);

/* NULL if it has none. */
Game *party_game(const Party *party, const Member *member);
