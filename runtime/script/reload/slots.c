#include "script/reload/slots.h"
#include "script/vm/vm_private.h"

enum { SLOTS = 1 };

int slots_copy(lua_State *L) {
    enum { METATABLE_KEY = 2, COPY };
    int length = (int)lua_rawlen(L, SLOTS), count = 0;
    for (lua_pushnil(L); lua_next(L, SLOTS); lua_pop(L, 1))
        count++;
    length = length < count ? length : count;
    lua_createtable(L, length, count - length + vm_has_metatable(L, SLOTS));
    for (lua_pushnil(L); lua_next(L, SLOTS); lua_rawset(L, COPY)) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
    }
    lua_pushvalue(L, METATABLE_KEY);
    if (sandbox_push_metatable(L, SLOTS))
        lua_rawset(L, COPY);
    lua_settop(L, COPY);
    return 1;
}

int slots_list_length(lua_State *L) {
    lua_Integer count = 0, highest = 0;
    for (lua_pushnil(L); lua_next(L, SLOTS); lua_pop(L, 1)) {
        lua_Integer position = lua_isinteger(L, -2) ? lua_tointeger(L, -2) : 0;
        count += position > 0;
        highest = position > highest ? position : highest;
    }
    if (count == highest)
        lua_pushinteger(L, count);
    else
        lua_pushnil(L);
    return 1;
}

static bool is_same_value(lua_State *L, int a, int b) {
    int type = lua_type(L, a);
    if (type == LUA_TNUMBER && lua_type(L, b) == type)
        return lua_isinteger(L, a) == lua_isinteger(L, b) &&
               (lua_rawequal(L, a, b) || (isnan(lua_tonumber(L, a)) && isnan(lua_tonumber(L, b))));
    return type == LUA_TUSERDATA ? lua_compare(L, a, b, LUA_OPEQ) : lua_rawequal(L, a, b);
}

int slots_same_value(lua_State *L) {
    lua_pushboolean(L, is_same_value(L, 1, 2));
    return 1;
}

/* No map of a survey or a matching has any other as a key. */
static bool may_be_thing(lua_State *L, int index) {
    return lua_type(L, index) >= LUA_TTABLE;
}

static bool is_in(lua_State *L, int map, int index) {
    lua_pushvalue(L, index);
    lua_rawget(L, map);
    bool found = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return found;
}

/* Pushes what the map has for the value, or else the value. */
static void push_partner(lua_State *L, int map, int index) {
    if (may_be_thing(L, index)) {
        lua_pushvalue(L, index);
        if (lua_rawget(L, map) != LUA_TNIL)
            return;
        lua_pop(L, 1);
    }
    lua_pushvalue(L, index);
}

static int answer(lua_State *L, bool holds) {
    lua_pushboolean(L, holds);
    return 1;
}

int slots_differ(lua_State *L) {
    enum { OLD_SLOTS = 2, OLD_OF, NEW_OF, KEY, VALUE };
    for (lua_pushnil(L); lua_next(L, SLOTS); lua_settop(L, KEY)) {
        push_partner(L, OLD_OF, VALUE);
        push_partner(L, OLD_OF, KEY);
        lua_rawget(L, OLD_SLOTS);
        if (!is_same_value(L, -2, -1))
            return answer(L, true);
    }
    for (lua_pushnil(L); lua_next(L, OLD_SLOTS); lua_settop(L, KEY)) {
        push_partner(L, NEW_OF, KEY);
        if (lua_rawget(L, SLOTS) == LUA_TNIL)
            return answer(L, true);
    }
    return answer(L, false);
}

int slots_hold_unmatched(lua_State *L) {
    enum { START = 2, OLD_OF, KEY, VALUE };
    for (lua_pushnil(L); lua_next(L, SLOTS); lua_settop(L, KEY))
        for (int index = KEY; index <= VALUE; index++)
            if (may_be_thing(L, index) && is_in(L, START, index) && !is_in(L, OLD_OF, index))
                return answer(L, true);
    return answer(L, false);
}

static bool is_new(lua_State *L, int index) {
    const Stamp *stamp = stamp_at(L, index);
    return stamp && is_of_this_load(vm_from(L)->counters, stamp->serial);
}

int slots_hold_undeclared(lua_State *L) {
    enum { PLACE = 2, KEY, VALUE };
    for (lua_pushnil(L); lua_next(L, SLOTS); lua_settop(L, KEY))
        if ((is_new(L, VALUE) && !is_in(L, PLACE, VALUE)) || is_new(L, KEY) ||
            lua_isuserdata(L, KEY))
            return answer(L, true);
    return answer(L, false);
}
