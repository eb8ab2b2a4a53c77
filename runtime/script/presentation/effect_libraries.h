/* The libraries that effect scripts have. Each call pushes a new table of functions, which only the
   presentation state may call; any other may read their names. */
#pragma once
#include <lua.h>

void fx_push_library(lua_State *L);
void hud_push_library(lua_State *L);
