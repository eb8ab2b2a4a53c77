/* Walks over all that the registry reaches, whoever holds it. None looks at the stack of the
   running thread, or at what the loader's own functions have captured. */
#pragma once
#include "base/hash.h"
#include <lua.h>

/* (hidden): also walks that table. Of what this load has made, gives the set of things that are
   held in more than one place, and the set of functions. */
int heap_census(lua_State *L);

/* (replacements, fresh, hidden): wherever a key of `replacements` is held, puts its value instead:
   in tables' keys, values and metatables, upvalues, user values and the variables of suspended
   threads; and last in all that `hidden` reaches. Gives a list with three items for each place,
   outside `hidden`, that holds a Lua function which is not in the set `fresh`: the function, the
   holder, and the key or variable (false if it has none). */
int heap_replace(lua_State *L);

/* Changes when a function is put in another place or another's place. Good for one process only. */
Hash heap_function_places(lua_State *L);
