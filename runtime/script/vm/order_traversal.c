/* `pairs` and `next`, in canonical order. */
#include "script/vm/order.h"

/* In a table with more keys than this, `next` sorts them once and keeps a cursor. */
enum { MOST_SCANNED_KEYS = 16 };

/* A loop that breaks leaves its cursor behind, so all are dropped when there are this many. */
enum { MOST_CURSORS = 64 };

/* Pushes the first key after `*position` in the list at `keys` that `table` still has, and its
   value. With 0 for `keys`, the keys are 1 to `count`. */
static bool push_following(lua_State *L, int table, int keys, lua_Integer count,
                           lua_Integer *position) {
    while (*position < count) {
        ++*position;
        if (keys)
            lua_rawgeti(L, keys, *position);
        else
            lua_pushinteger(L, *position);
        lua_pushvalue(L, -1);
        if (lua_rawget(L, table) != LUA_TNIL)
            return true;
        lua_pop(L, 2);
    }
    return false;
}

enum { ITERATED_TABLE = 1, ITERATED_POSITION, ITERATED_COUNT, ITERATED_KEYS };

static int iterate_over(lua_State *L, int keys) {
    lua_Integer position = lua_tointeger(L, lua_upvalueindex(ITERATED_POSITION));
    lua_Integer count = lua_tointeger(L, lua_upvalueindex(ITERATED_COUNT));
    if (!push_following(L, lua_upvalueindex(ITERATED_TABLE), keys, count, &position)) {
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(ITERATED_POSITION));
    return 2;
}

static int iterate_list(lua_State *L) {
    return iterate_over(L, 0);
}

static int iterate_keys(lua_State *L) {
    return iterate_over(L, lua_upvalueindex(ITERATED_KEYS));
}

void order_push_iterator(lua_State *L, int table_index) {
    table_index = lua_absindex(L, table_index);
    lua_Integer length = order_list_length(L, table_index);
    lua_pushvalue(L, table_index);
    lua_pushinteger(L, 0);
    if (length >= 0) {
        lua_pushinteger(L, length);
        lua_pushcclosure(L, iterate_list, ITERATED_COUNT);
        return;
    }
    vm_push_sorted_keys(L, table_index);
    lua_pushinteger(L, (lua_Integer)lua_rawlen(L, -1));
    lua_insert(L, -2);
    lua_pushcclosure(L, iterate_keys, ITERATED_KEYS);
}

static int finish_pairs(lua_State *L, int status, lua_KContext context) {
    (void)L, (void)status, (void)context;
    return 3;
}

static int base_pairs(lua_State *L) {
    luaL_checkany(L, 1);
    if (luaL_getmetafield(L, 1, "__pairs") != LUA_TNIL) {
        lua_pushvalue(L, 1);
        lua_callk(L, 1, 3, 0, finish_pairs);
        return 3;
    }
    luaL_checktype(L, 1, LUA_TTABLE);
    order_push_iterator(L, 1);
    lua_pushvalue(L, 1);
    lua_pushnil(L);
    return 3;
}

/* The stack of `next`. A cursor is the list of a table's keys, with the last position at 0. */
enum { NEXT_TABLE = 1, NEXT_KEY, NEXT_CURSORS, NEXT_CURSOR };

/* Pushes the least key that is past `after`, if that is given, or else nil. False, with nothing
   pushed, if that takes looking at more than `most` keys. */
static bool push_least_key(lua_State *L, const OrderKey *after, lua_Integer most) {
    lua_pushnil(L);
    int result = lua_gettop(L);
    OrderKey least = {.group = -1};
    for (lua_pushnil(L); lua_next(L, NEXT_TABLE); lua_pop(L, 1)) {
        if (most-- == 0) {
            lua_settop(L, result - 1);
            return false;
        }
        OrderKey key = order_key(L, -2);
        if ((!after || order_compare(&key, after) > 0) &&
            (least.group < 0 || order_compare(&key, &least) < 0)) {
            least = key;
            lua_copy(L, -2, result);
        }
    }
    return true;
}

static int return_with_value(lua_State *L) {
    if (lua_isnil(L, -1))
        return 1;
    lua_pushvalue(L, -1);
    lua_rawget(L, NEXT_TABLE);
    return 2;
}

static void drop_cursor(lua_State *L) {
    if (lua_isnil(L, NEXT_CURSOR))
        return;
    vm_from(L)->counters->cursor_count--;
    lua_pushvalue(L, NEXT_TABLE);
    lua_pushnil(L);
    lua_rawset(L, NEXT_CURSORS);
}

static void make_cursor(lua_State *L) {
    VmCounters *counters = vm_from(L)->counters;
    if (counters->cursor_count++ == MOST_CURSORS) {
        counters->cursor_count = 1;
        lua_newtable(L);
        lua_copy(L, -1, NEXT_CURSORS);
        set_slot(L, SLOT_CURSORS);
    }
    lua_pushvalue(L, NEXT_TABLE);
    vm_push_sorted_keys(L, NEXT_TABLE);
    lua_copy(L, -1, NEXT_CURSOR);
    lua_rawset(L, NEXT_CURSORS);
}

/* How many of the cursor's keys are not past `key`. */
static lua_Integer cursor_position(lua_State *L, const OrderKey *key, lua_Integer count) {
    lua_rawgeti(L, NEXT_CURSOR, 0);
    lua_Integer last = lua_tointeger(L, -1);
    lua_rawgeti(L, NEXT_CURSOR, last);
    if (lua_rawequal(L, -1, NEXT_KEY))
        return last;
    lua_Integer low = 0, high = count;
    while (low < high) {
        lua_Integer middle = low + (high - low + 1) / 2;
        lua_rawgeti(L, NEXT_CURSOR, middle);
        OrderKey other = order_key(L, -1);
        lua_pop(L, 1);
        if (order_compare(&other, key) <= 0)
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

void order_note_new_key(lua_State *L, int table_index) {
    table_index = lua_absindex(L, table_index);
    if (!lua_getmetatable(L, table_index))
        return;
    if (has_role(L, -1, ROLE_TRIPWIRE)) {
        lua_pushnil(L);
        lua_setmetatable(L, table_index);
    }
    lua_pop(L, 1);
}

static int trip(lua_State *L) {
    if (!lua_isnil(L, 3))
        order_note_new_key(L, 1);
    lua_rawset(L, 1);
    return 0;
}

/* Finding the first key takes a look at all of them, which would make it quadratic to empty a table
   through `next(t)`: the cells of a 100 by 100 maze would take over 2 seconds. So a large table
   gets a tripwire: while that is there no key has been added, and keys that were sorted once can be
   trusted. It holds these. */
enum { TRIPWIRE_SCANS = 1, TRIPWIRE_KEYS, TRIPWIRE_KEYS_GONE };

/* Sorting costs about as much as this many scans. */
enum { SCANS_BEFORE_SORTING = 8 };

static lua_Integer integer_in(lua_State *L, int table, int key) {
    lua_rawgeti(L, table, key);
    return lua_tointeger(L, -1);
}

static int first_by_tripwire(lua_State *L, int tripwire) {
    lua_Integer scans = integer_in(L, tripwire, TRIPWIRE_SCANS) + 1;
    lua_pushinteger(L, scans);
    lua_rawseti(L, tripwire, TRIPWIRE_SCANS);
    if (scans < SCANS_BEFORE_SORTING) {
        push_least_key(L, NULL, LUA_MAXINTEGER);
        return return_with_value(L);
    }
    if (scans == SCANS_BEFORE_SORTING) {
        vm_push_sorted_keys(L, NEXT_TABLE);
        lua_rawseti(L, tripwire, TRIPWIRE_KEYS);
    }
    lua_Integer position = integer_in(L, tripwire, TRIPWIRE_KEYS_GONE);
    lua_rawgeti(L, tripwire, TRIPWIRE_KEYS);
    int keys = lua_gettop(L);
    if (!push_following(L, NEXT_TABLE, keys, (lua_Integer)lua_rawlen(L, keys), &position)) {
        order_note_new_key(L, NEXT_TABLE); /* lets go of the keys */
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, position - 1);
    lua_rawseti(L, tripwire, TRIPWIRE_KEYS_GONE);
    return 2;
}

static int first(lua_State *L) {
    bool has_metatable = lua_getmetatable(L, NEXT_TABLE);
    if (has_metatable && has_role(L, -1, ROLE_TRIPWIRE))
        return first_by_tripwire(L, lua_gettop(L));
    if (push_least_key(L, NULL, has_metatable ? LUA_MAXINTEGER : MOST_SCANNED_KEYS))
        return return_with_value(L);
    lua_createtable(L, TRIPWIRE_KEYS_GONE, 1);
    stamp_at(L, -1)->role = ROLE_TRIPWIRE;
    lua_pushcfunction(L, trip);
    lua_setfield(L, -2, "__newindex");
    lua_pushvalue(L, -1);
    lua_setmetatable(L, NEXT_TABLE);
    return first_by_tripwire(L, lua_gettop(L));
}

static int base_next(lua_State *L) {
    luaL_checktype(L, NEXT_TABLE, LUA_TTABLE);
    lua_settop(L, NEXT_KEY);
    push_slot(L, SLOT_CURSORS);
    lua_pushvalue(L, NEXT_TABLE);
    bool has_cursor = lua_rawget(L, NEXT_CURSORS) != LUA_TNIL;
    if (lua_isnil(L, NEXT_KEY)) {
        drop_cursor(L); /* keys may have been added since it was made */
        return first(L);
    }
    OrderKey key = order_key(L, NEXT_KEY);
    if (!has_cursor) {
        if (push_least_key(L, &key, MOST_SCANNED_KEYS))
            return return_with_value(L);
        make_cursor(L);
    }
    lua_Integer count = (lua_Integer)lua_rawlen(L, NEXT_CURSOR);
    lua_Integer position = cursor_position(L, &key, count);
    if (!push_following(L, NEXT_TABLE, NEXT_CURSOR, count, &position)) {
        drop_cursor(L);
        lua_pushnil(L);
        return 1;
    }
    lua_pushinteger(L, position);
    lua_rawseti(L, NEXT_CURSOR, 0);
    return 2;
}

void order_open(lua_State *L) {
    static const luaL_Reg FUNCTIONS[] = {{"pairs", base_pairs}, {"next", base_next}, {0}};
    luaL_setfuncs(L, FUNCTIONS, 0);
}
