/* What is written for a thing, as hashes that can be compared between two loads. Lent to
   written.lua. */
#pragma once
#include <lua.h>

/* (survey, thing, spell_code): the four results of written.spell. `spell_code(survey, function)`
   gives two integers, of which the first counts toward the shape. */
int spelling_of(lua_State *L);
