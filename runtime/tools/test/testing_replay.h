/* The primitives under tools/recorded/replay.lua, which is t:replay and t:expect. */
#pragma once
#include "tools/test/testing.h"
#include <lua.h>

/* Pushes a function that takes what compare.lua returns and gives replay.lua's module. The result
   is where a replay puts its input, in the arena. `host` must outlast the state. */
const TickInput *testing_replay_push(lua_State *L, const TestHost *host);
