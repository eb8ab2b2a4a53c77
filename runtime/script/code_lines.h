/* A Lua file, compiled but not run. */
#pragma once
#include "base/sources.h"
#include <lua.h>

/* Pushes the chunk; or, returning false, the error, which starts ":12: " if it has a line. */
bool code_compile(lua_State *L, const Source *source);

/* Sets `marks[line]` for each line below `size` that has code; none if it does not compile. */
void code_lines_mark(const Source *source, bool *marks, int size);
