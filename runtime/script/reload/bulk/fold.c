#include "script/reload/bulk/fold.h"
#include "script/vm/order.h"

/* A longer string may be held many times over, so it is not copied. */
enum { LONGEST_COPIED_TEXT = 200 };

/* The stack of a fold. */
enum { ROOT = 1, SHARED, FEWEST_BYTES, TABLES, OTHERS, OTHER_NUMBERS, ROOM, TABLE, KEYS };

typedef struct {
    lua_State *L;
    char *bytes; /* in the userdata at ROOM */
    size_t size, capacity;
    lua_Integer table_count, other_count;
} Fold;

static void add(Fold *fold, const void *bytes, size_t size) {
    if (fold->size + size > fold->capacity) {
        fold->capacity = 2 * (fold->size + size);
        char *room = lua_newuserdatauv(fold->L, fold->capacity, 0);
        fold->bytes = fold->size ? memcpy(room, fold->bytes, fold->size) : room;
        lua_replace(fold->L, ROOM);
    }
    memcpy(fold->bytes + fold->size, bytes, size);
    fold->size += size;
}

static void add_integer(Fold *fold, const char *letter, lua_Integer value) {
    add(fold, letter, 1);
    add(fold, &value, sizeof value);
}

static void add_floats(Fold *fold, const char *letter, const double *values, int count) {
    add(fold, letter, 1);
    for (int i = 0; i < count; i++)
        add(fold, &(double){plain_nan(values[i])}, sizeof(double));
}

static void add_other(Fold *fold) {
    lua_State *L = fold->L;
    lua_pushvalue(L, -1);
    bool is_listed = lua_rawget(L, OTHER_NUMBERS) != LUA_TNIL;
    add_integer(fold, "r", is_listed ? lua_tointeger(L, -1) : ++fold->other_count);
    lua_pop(L, 1);
    if (is_listed)
        return;
    lua_pushvalue(L, -1);
    lua_rawseti(L, OTHERS, fold->other_count);
    lua_pushvalue(L, -1);
    lua_pushinteger(L, fold->other_count);
    lua_rawset(L, OTHER_NUMBERS);
}

static bool is_private(lua_State *L) {
    const Stamp *stamp = stamp_at(L, -1);
    if (!stamp || !is_of_this_load(vm_from(L)->counters, stamp->serial))
        return false;
    lua_pushvalue(L, -1);
    bool is_shared = lua_rawget(L, SHARED) != LUA_TNIL;
    lua_pop(L, 1);
    return !is_shared;
}

/* Takes the value on top, and leaves it there. False for unshared code. */
static bool add_value(Fold *fold) {
    lua_State *L = fold->L;
    int type = lua_type(L, -1);
    const Vec3 *vector = type == LUA_TUSERDATA ? test_vec3(L, -1) : NULL;
    if (lua_isinteger(L, -1)) {
        add_integer(fold, "i", lua_tointeger(L, -1));
    } else if (type == LUA_TNUMBER) {
        add_floats(fold, "d", &(double){lua_tonumber(L, -1)}, 1);
    } else if (type == LUA_TBOOLEAN) {
        add(fold, lua_toboolean(L, -1) ? "t" : "f", 1);
    } else if (type == LUA_TSTRING && lua_rawlen(L, -1) <= LONGEST_COPIED_TEXT) {
        add(fold, (unsigned char[]){'s', (unsigned char)lua_rawlen(L, -1)}, 2);
        add(fold, lua_tostring(L, -1), lua_rawlen(L, -1));
    } else if (vector) {
        add_floats(fold, "v", (double[]){vector->x, vector->y, vector->z}, 3);
    } else if (!is_private(L)) {
        add_other(fold);
    } else if (type == LUA_TTABLE) {
        add(fold, "n", 1);
        lua_pushvalue(L, -1);
        lua_rawseti(L, TABLES, ++fold->table_count);
    } else {
        return false;
    }
    return true;
}

/* False after the last. A list's keys need no sorting. */
static bool push_key(lua_State *L, lua_Integer number, lua_Integer list_length) {
    if (list_length < 0)
        return lua_rawgeti(L, KEYS, number) != LUA_TNIL;
    lua_pushinteger(L, number);
    return number <= list_length;
}

static bool add_table(Fold *fold) {
    lua_State *L = fold->L;
    lua_Integer list_length = order_list_length(L, TABLE);
    if (list_length < 0)
        vm_push_sorted_keys(L, TABLE);
    for (lua_Integer i = 1; push_key(L, i, list_length); i++, lua_pop(L, 1)) {
        if (!lua_isstring(L, -1) && !lua_isboolean(L, -1))
            return false;
        add_value(fold);
        lua_rawget(L, TABLE);
        if (!add_value(fold))
            return false;
    }
    if (sandbox_push_metatable(L, TABLE)) {
        add(fold, "m", 1);
        add_value(fold);
    }
    add(fold, "e", 1);
    return true;
}

/* A quick look, since most roots are classes and modules. */
static bool is_surely_small(lua_State *L) {
    enum { LONGEST_NUMBER = 1 + 3 * sizeof(double) };
    size_t most = 2 * LONGEST_NUMBER; /* for a metatable and the end */
    bool holds_tables = sandbox_push_metatable(L, ROOT) && is_private(L);
    for (lua_pushnil(L); !holds_tables && lua_next(L, ROOT); lua_pop(L, 1)) {
        holds_tables = lua_istable(L, -1) && is_private(L);
        for (int index = -2; index < 0; index++)
            most += LONGEST_NUMBER + (lua_type(L, index) == LUA_TSTRING ? lua_rawlen(L, index) : 0);
    }
    lua_settop(L, FEWEST_BYTES);
    return !holds_tables && most < (size_t)lua_tointeger(L, FEWEST_BYTES);
}

int fold_tables(lua_State *L) {
    if (is_surely_small(L))
        return 0;
    Fold fold = {.L = L, .table_count = 1};
    for (int index = TABLES; index < ROOM; index++)
        lua_newtable(L);
    lua_pushvalue(L, ROOT);
    lua_rawseti(L, TABLES, 1);
    for (lua_Integer i = 1; i <= fold.table_count; i++) {
        vm_renew_time(vm_from(L));
        lua_settop(L, ROOM);
        lua_rawgeti(L, TABLES, i);
        if (!add_table(&fold))
            return 0;
    }
    if (fold.size < (size_t)lua_tointeger(L, FEWEST_BYTES))
        return 0;
    lua_pushlstring(L, fold.bytes, fold.size);
    lua_pushvalue(L, TABLES);
    lua_pushvalue(L, OTHERS);
    return 3;
}

int fold_take_order(lua_State *L) {
    for (lua_Integer i = 1; lua_rawgeti(L, 1, i) != LUA_TNIL; i++, lua_pop(L, 2)) {
        lua_rawgeti(L, 2, i);
        stamp_at(L, -1)->serial = stamp_at(L, -2)->serial;
    }
    return 0;
}
