/* A Lua file, compiled but not run. */
#pragma once
#include "base/sources.h"
#include <lua.h>

/* Pushes the chunk; or, returning false, the error. Under the chunk name "=", an error that has a
   line starts ":12: ". A first line that starts with '#' is passed over. */
bool code_compile(lua_State *L, const char *text, size_t size, const char *chunk_name);

/* Sets `marks[line]` for each line below `size` that has code; none if it does not compile. */
void code_lines_mark(const Source *source, bool *marks, int size);
