/* The classes that content names, for both Lua states. */
#pragma once
#include "content/kinds/content.h"
#include <lua.h>

/* Whether they all exist: those of Effects, or all the others. Adds a problem for each that does
 * not. */
bool class_uses_check(lua_State *L, const Content *content, bool of_effects, Problems *problems);
