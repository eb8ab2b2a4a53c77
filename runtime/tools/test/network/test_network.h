/* A server and its clients in one process, joined by seeded faulty links. Time passes only in
   test_network_step, so the same calls always give the same game. */
#pragma once
#include "net/client/client.h"
#include "net/server/server.h"
#include "timeline/log/bot.h"
#include "view/stage/figure.h"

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
    bool keeps_figures; /* as a window would, for test_network_shown */
    Figures figures;
    int64_t stalled_ticks; /* for which its process does not run */
    double clock_error;    /* 0.01 makes its clock run 1% fast */
    double clock;
} TestPeer;

typedef struct {
    Transport *listener;
    Server *server;
    TestPeer host;
    LIST(TestPeer *) members; /* the clients, in the order that they came */
    Random random;
    int64_t steps;
} TestNetwork;

/* `setup.seed` seeds the links too; where the server prints is the network's to set. NULL, with
   problems added, if the game does not load. */
TestNetwork *test_network_create(ServerSetup setup, Generation *files, Problems *problems);
void test_network_destroy(TestNetwork *network);

/* A new client, which starts to connect. It lasts as long as the network. */
TestPeer *test_network_add(TestNetwork *network, ClientSetup setup, Generation *files,
                           LinkFaults link);
void test_network_leave(TestPeer *member);

/* One tick of real time, for the clients and then for the server. A client plays a press at once,
   whatever its pace. */
void test_network_step(TestNetwork *network);

/* The two halves of that. */
void test_network_step_client(TestPeer *member);
void test_network_step_server(TestNetwork *network);

/* Where a client draws an actor's feet, or an object. False if it has no such thing. */
bool test_network_shown(const TestPeer *member, EntityId id, Vec3 *place);

/* NULL if it has none. */
Game *test_network_game(const TestNetwork *network, const TestPeer *member);
