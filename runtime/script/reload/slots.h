/* The loops over a thing's slots that a reload runs for every thing. Lent to modules.lua. */
#pragma once
#include <lua.h>

/* (table, key): a copy of its fields, with its metatable under that key. */
int slots_copy(lua_State *L);

/* (slots): how long the list in them is; nil unless their positions are just 1 to n. */
int slots_list_length(lua_State *L);

/* (a, b): whether a designer would call them the same, leaving aside which table is which. */
int slots_same_value(lua_State *L);

/* (new slots, old slots, old_of, new_of): whether any has come, gone or taken another value. */
int slots_differ(lua_State *L);

/* (slots, start, old_of): whether a key or a value is in the first map and not in the second. */
int slots_hold_unmatched(lua_State *L);

/* (slots, place): whether this load made a key, or a value that is not in the map; or whether a key
   is a userdata. */
int slots_hold_undeclared(lua_State *L);
