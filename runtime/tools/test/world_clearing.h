/* A level load under a test. A game gets its fresh world from a snapshot, which would take the
   test's own coroutine with it; so here the old world is taken apart where it stands. */
#pragma once
#include "script/bind/script.h"

/* Inside script_run, between ticks. Ends everything in the world with no hook running, so that
   every handle goes stale, and puts the scripts' data back as it loaded. */
void world_clear(Script *script);
