#include "script/vm/order.h"
#include <float.h>
#include <stdlib.h>

_Static_assert(LDBL_MANT_DIG >= 64, "OrderKey.number must hold any 64-bit integer");

enum {
    GROUP_NUMBER,
    GROUP_STRING,
    GROUP_BOOLEAN,
    GROUP_USERDATA,
    GROUP_CLASS = GROUP_USERDATA + USERDATA_KIND_COUNT,
    GROUP_BUILT_IN,
    GROUP_STAMPED,
};

/* Up to this many keys are sorted on the stacks, with nothing allocated but the result. */
enum { FEW_KEYS = 24 };

/* Deep enough for any API, at three stack slots a table. */
enum { MOST_RANKING_SLOTS = 30 };

static void rank_functions_in(lua_State *L, int seen);

static void rank_functions_in_fields(lua_State *L, int seen) {
    int table = lua_gettop(L);
    lua_newtable(L);
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1)) {
        if (lua_type(L, -2) == LUA_TSTRING) {
            lua_pushvalue(L, -2);
            lua_pushvalue(L, -2);
            lua_rawset(L, table + 1);
        }
    }
    for (order_push_iterator(L, table + 1);; lua_settop(L, table + 2)) {
        lua_pushvalue(L, -1);
        lua_call(L, 0, 2);
        if (lua_isnil(L, -2))
            break;
        rank_functions_in(L, seen);
    }
    lua_settop(L, table);
}

/* Ranks the C functions that the value on top offers, by their names, and pops it. */
static void rank_functions_in(lua_State *L, int seen) {
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int value = lua_gettop(L);
    bool is_table = lua_istable(L, value) && value - seen < MOST_RANKING_SLOTS;
    bool is_built_in = lua_iscfunction(L, value);
    if (is_built_in && !stamp_at(L, value))
        push_slot(L, SLOT_FUNCTION_RANKS);
    else
        lua_pushvalue(L, seen);
    lua_pushvalue(L, value);
    if ((is_table || is_built_in) && lua_rawget(L, -2) == LUA_TNIL) {
        lua_pushvalue(L, value);
        lua_pushinteger(L, ++vm_from(L)->counters->ranked_count);
        lua_rawset(L, value + 1);
        lua_settop(L, value);
        for (int i = 1; is_built_in && lua_getupvalue(L, value, i); i++)
            rank_functions_in(L, seen);
        if (is_table)
            rank_functions_in_fields(L, seen);
        if (is_table && lua_getmetatable(L, value))
            rank_functions_in(L, seen);
    }
    lua_settop(L, value - 1);
}

/* A C function without upvalues is only an address, and those differ between builds. */
static lua_Integer function_rank(lua_State *L, int index) {
    luaL_checkstack(L, 4, NULL);
    int top = lua_gettop(L);
    push_slot(L, SLOT_FUNCTION_RANKS);
    lua_pushvalue(L, index);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_newtable(L);
        int seen = lua_gettop(L);
        for (int slot = 0; slot < SLOT_COUNT; slot++) {
            if (slot == SLOT_GLOBALS || slot == SLOT_ROOT_CLASSES ||
                slot >= SLOT_USERDATA_METATABLES) {
                push_slot(L, slot);
                rank_functions_in(L, seen);
            }
        }
        lua_pushvalue(L, index);
        rank_functions_in(L, seen);
        lua_pushvalue(L, index);
        lua_rawget(L, top + 1);
    }
    lua_Integer rank = lua_tointeger(L, -1);
    lua_settop(L, top);
    return rank;
}

static OrderKey reference_key(lua_State *L, int index) {
    const UserdataHeader *object = userdata_header(L, index);
    if (object)
        return (OrderKey){.group = GROUP_USERDATA + (int)(object->tag - USERDATA_TAG),
                          .number = object->order};
    const Stamp *stamp = stamp_at(L, index);
    if (!stamp)
        return (OrderKey){.group = GROUP_BUILT_IN,
                          .number = lua_iscfunction(L, index) ? function_rank(L, index) : 0};
    OrderKey key = {.group = GROUP_STAMPED, .number = (uint64_t)stamp->serial};
    if (stamp->role == ROLE_CLASS && luaL_getmetafield(L, index, "sort_name") != LUA_TNIL) {
        key.group = GROUP_CLASS;
        key.text = lua_tolstring(L, -1, &key.length);
        lua_pop(L, 1);
    }
    return key;
}

OrderKey order_key(lua_State *L, int index) {
    OrderKey key = {0};
    switch (lua_type(L, index)) {
    case LUA_TSTRING:
        key.group = GROUP_STRING;
        key.text = lua_tolstring(L, index, &key.length);
        return key;
    case LUA_TNUMBER:
        key.group = GROUP_NUMBER;
        if (lua_isinteger(L, index))
            key.number = lua_tointeger(L, index);
        else
            key.number = lua_tonumber(L, index);
        return key;
    case LUA_TBOOLEAN: return (OrderKey){.group = GROUP_BOOLEAN, .number = lua_toboolean(L, index)};
    default: return reference_key(L, lua_absindex(L, index));
    }
}

int order_compare(const OrderKey *a, const OrderKey *b) {
    if (a->group != b->group)
        return a->group - b->group;
    if (a->text && b->text) {
        int order = memcmp(a->text, b->text, a->length < b->length ? a->length : b->length);
        if (order != 0)
            return order;
        if (a->length != b->length)
            return a->length < b->length ? -1 : 1;
    }
    return (a->number > b->number) - (a->number < b->number);
}

lua_Integer order_list_length(lua_State *L, int table_index) {
    lua_Integer length = 0;
    for (lua_pushnil(L); lua_next(L, table_index); lua_pop(L, 1)) {
        if (!lua_isinteger(L, -2) || lua_tointeger(L, -2) != ++length) {
            lua_pop(L, 2);
            return -1;
        }
    }
    return length;
}

/* False, with nothing pushed, if the table has more than FEW_KEYS. */
static bool push_few_sorted_keys(lua_State *L, int table) {
    OrderKey keys[FEW_KEYS];
    const OrderKey *sorted[FEW_KEYS];
    int top = lua_gettop(L), count = 0;
    for (lua_pushnil(L); lua_next(L, table); count++) {
        if (count == FEW_KEYS) {
            lua_settop(L, top);
            return false;
        }
        lua_copy(L, -2, -1); /* one stays, and one is for lua_next */
        keys[count] = order_key(L, -1);
        int place = count;
        for (; place > 0 && order_compare(&keys[count], sorted[place - 1]) < 0; place--)
            sorted[place] = sorted[place - 1];
        sorted[place] = &keys[count];
    }
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_pushvalue(L, top + 1 + (int)(sorted[i] - keys));
        lua_rawseti(L, -2, i + 1);
    }
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
    return true;
}

static int compare_for_qsort(const void *a, const void *b) {
    return order_compare(a, b);
}

static void push_many_sorted_keys(lua_State *L, int table) {
    int count = 0;
    for (lua_pushnil(L); lua_next(L, table); lua_pop(L, 1))
        count++;
    lua_createtable(L, count, 0);
    int sorted = lua_gettop(L), unsorted = sorted + 1;
    lua_createtable(L, count, 0);
    size_t misfit = _Alignof(OrderKey) - 1; /* Lua aligns a userdata less strictly */
    char *room = lua_newuserdatauv(L, (size_t)count * sizeof(OrderKey) + misfit, 0);
    OrderKey *keys = (OrderKey *)(room + (-(uintptr_t)room & misfit));
    lua_pushnil(L);
    for (count = 0; lua_next(L, table); count++) { /* a weak table may have lost some by now */
        lua_copy(L, -2, -1);
        keys[count] = order_key(L, -1);
        keys[count].position = count + 1;
        lua_rawseti(L, unsorted, count + 1);
    }
    qsort(keys, (size_t)count, sizeof *keys, compare_for_qsort);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, unsorted, keys[i].position);
        lua_rawseti(L, sorted, i + 1);
    }
    lua_settop(L, sorted);
}

void vm_push_sorted_keys(lua_State *L, int table_index) {
    table_index = lua_absindex(L, table_index);
    luaL_checkstack(L, FEW_KEYS + 8, NULL);
    if (!push_few_sorted_keys(L, table_index))
        push_many_sorted_keys(L, table_index);
}
