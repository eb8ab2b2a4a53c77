/* A server on a game's folder, as `serve` and `play --host` run it: it listens on UDP, and reloads
   every peer with whatever is saved. */
#pragma once
#include "net/server/server.h"
#include "tools/session/game_folder.h"
#include "tools/session/kept_problem.h"

enum { DEFAULT_PORT = 7777 };

typedef struct {
    const char *folder, *address;
    int port; /* 0 for any that is free */
    ServerSetup server;
} HostSetup;

typedef struct {
    HostSetup setup; /* with the port that it got */
    GameFolder folder;
    Transport *transport;
    Server *server;      /* NULL until the files have loaded */
    KeptProblem problem; /* why the last save was not applied */
    char *desync_folder;
} Host;

/* NULL, with the reason printed, if it cannot listen. */
Host *host_create(HostSetup setup);

/* False if a recording was asked for and is not whole. */
bool host_destroy(Host *host);

/* Those that the server is running; NULL until they have loaded. */
Generation *host_files(const Host *host);

/* Applies saves, and does server_update. */
bool host_update(Host *host);
