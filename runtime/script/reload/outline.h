/* Where a file declares things, read from its text. Both functions are lent to modules.lua. They
   end on any text, but what they give means something only if it is Lua. */
#pragma once
#include <lua.h>

/* (text): the same text, on the same lines, with a call of _ENV after each statement that is at the
   top level or in a `do` block there:

       local a, b = ...   _ENV(line, function() return a, b end, true)
       M.x.y = ...        _ENV(line, function() return M end, "x", "y")
       any other          _ENV(line)

   `local function a` and `function M.x:y` count as the first two. Those locals lose their
   `<const>`, for Lua would copy the value into each function, out of a save's reach. */
int outline_mark(lua_State *L);

/* (text): a list of three integers for each function: its first line, as Lua counts it, its last,
   and a hash of its parameters and body that is blind to layout and comments. */
int outline_functions(lua_State *L);
