/* Two walks over all that the registry reaches, whoever holds it, for a reload. Neither looks
   at the stack of the running thread, so a caller hides a table by keeping it in a local. */
#pragma once
#include <lua.h>

/* (serial): a list of what has been made since then and is still held, in canonical order. */
int heap_made_since(lua_State *L);

/* (replacements): wherever one of its keys is held, puts that key's value instead: in tables' keys,
   values and metatables, upvalues, user values and the variables of suspended threads. */
int heap_replace(lua_State *L);
