/* The network of a scenario test: a party, which script/lua/testing_network.lua drives by asking
   for things by name. */
#pragma once
#include "runner/party.h"

/* All zero has no network. */
typedef struct {
    Party *party;
    int problems_seen; /* of the server's */
    Region answer;
} NetworkTest;

/* For TestHost.ask_network; `files` are those of the test's own game. The answer lasts until the
   next call. It is a table with `problem` if the request could not be met. */
Value network_test_ask(NetworkTest *test, Generation *files, const char *request, Value arguments);

/* Each does nothing if there is no network, and gives NULL or else what has gone wrong, for the
   caller to free. */
char *network_test_step(NetworkTest *test);
char *network_test_reload(NetworkTest *test, Generation *files);

/* Leaves it with no network. */
void network_test_end(NetworkTest *test);
