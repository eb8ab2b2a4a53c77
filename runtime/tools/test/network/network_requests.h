/* The network of a scenario test: a network, which tools/test/network/testing_network.lua drives by
   asking for things by name. */
#pragma once
#include "tools/test/network/test_network.h"

/* All zero has no network. */
typedef struct {
    TestNetwork *network;
    int problems_seen; /* of the server's */
    Region answer;
} NetworkRequests;

/* For TestHost.ask_network; `files` are those of the test's own game. The answer lasts until the
   next call. It is a table with `problem` if the request could not be met. */
Value network_requests_ask(NetworkRequests *test, Generation *files, const char *request,
                           Value arguments);

/* Each does nothing if there is no network, and gives NULL or else what has gone wrong, for the
   caller to free. */
char *network_requests_step(NetworkRequests *test);
char *network_requests_reload(NetworkRequests *test, Generation *files);

/* Leaves it with no network. */
void network_requests_end(NetworkRequests *test);
