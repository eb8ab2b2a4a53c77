/* Bulk data, such as a map of 250,000 tiles, is surveyed as one string. Two loads that made the
   same data then take one comparison, and none of its tables needs a record. Lent to modules.lua.
 */
#pragma once
#include <lua.h>

/* (root, shared, fewest bytes): takes in the root, and each table under it that this load made and
   that is not in the set `shared`. Gives the string, a list of those tables, and a list of what
   else they hold; or nothing, if the string is shorter than that, or if they hold unshared code or
   have a key that is not a number, string or boolean.

   For each table in turn the string has its keys and values, in canonical order, and then "e".
   Each is a letter and what string.pack would make of its contents:

       i j    an integer      t, f   true, false          n     the next table of the list
       d d    a float         v ddd  a vec3               r j   an item of the other list
       s s1   a string        m      the key of the table's metatable */
int fold_tables(lua_State *L);

/* (new tables, old tables): each of the old takes its partner's place in the order of keys. */
int fold_take_order(lua_State *L);
