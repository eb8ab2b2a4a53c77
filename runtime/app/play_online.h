/* The frame loop of `play --join`; and of `play --host`, which runs a server as well and joins it
   like any other player. */
#pragma once
#include "app/network_options.h"
#include "app/play.h"

/* Returns the exit status. */
int play_online(PlaySetup setup, const NetworkChoice *network);
