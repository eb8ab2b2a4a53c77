/* string, table, math and utf8, with what would differ between runs replaced. */
#include "script/vm/vm_private.h"
#include <limits.h>
#include <lualib.h>

/* Lua's own, once no argument can show an address. */
static int string_format(lua_State *L) {
    size_t length;
    const char *at = luaL_checklstring(L, 1, &length), *end = at + length;
    for (int argument = 2; at < end && (at = memchr(at, '%', (size_t)(end - at))); at++) {
        at += 1 + strspn(at + 1, "-+ #0123456789.");
        if (*at == '%')
            continue;
        if (*at == 'p')
            return luaL_error(L, "%%p is not offered to scripts: addresses differ between runs");
        if (*at == 's' && argument <= lua_gettop(L) && !lua_isstring(L, argument)) {
            vm_tostring(L, argument);
            lua_replace(L, argument);
        }
        argument++;
    }
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

/* Lua's own, once no argument can show a NaN's sign or payload. */
static int string_pack(lua_State *L) {
    for (int argument = 2; argument <= lua_gettop(L); argument++) {
        if (lua_type(L, argument) == LUA_TNUMBER && isnan(lua_tonumber(L, argument))) {
            lua_pushnumber(L, NAN);
            lua_replace(L, argument);
        }
    }
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

int vm_draw_random(lua_State *L, Random *random, int first) {
    int last = lua_gettop(L), count = last - first + 1;
    if (count == 0) {
        lua_pushnumber(L, random_unit(random));
        return 1;
    }
    if (count > 2)
        return luaL_error(L, "wrong number of arguments");
    lua_Integer low = count == 2 ? luaL_checkinteger(L, first) : 1,
                high = luaL_checkinteger(L, last);
    luaL_argcheck(L, low <= high || (count == 1 && high == 0), last, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low + 1; /* 0 stands for every integer */
    uint64_t offset = span ? random_below(random, span) : random_bits(random);
    uint64_t drawn = (uint64_t)low + offset;
    lua_pushinteger(L, (lua_Integer)drawn);
    return 1;
}

static int math_random(lua_State *L) {
    vm_refuse_while_loading(L, "math.random");
    return vm_draw_random(L, vm_from(L)->setup.random, 1);
}

static int math_randomseed(lua_State *L) {
    return luaL_error(L, "math.randomseed is not offered to scripts; the seed is the world's");
}

enum { SORTED_LIST = 1, SORT_COMPARATOR, SORT_VALUES };

static bool sorts_before(lua_State *L, int a, int b) {
    bool custom = !lua_isnil(L, SORT_COMPARATOR);
    if (custom)
        lua_pushvalue(L, SORT_COMPARATOR);
    lua_rawgeti(L, SORT_VALUES, a);
    lua_rawgeti(L, SORT_VALUES, b);
    if (custom)
        lua_call(L, 2, 1);
    bool before = custom ? lua_toboolean(L, -1) : lua_compare(L, -2, -1, LUA_OPLT);
    lua_pop(L, custom ? 1 : 2);
    return before;
}

/* A merge sort of positions: stable, and a permutation whatever the comparator answers. */
static void sort_positions(lua_State *L, int *positions, int *spare, int count) {
    if (count < 2)
        return;
    int half = count / 2;
    sort_positions(L, positions, spare, half);
    sort_positions(L, positions + half, spare, count - half);
    memcpy(spare, positions, (size_t)half * sizeof *spare);
    for (int left = 0, right = half, out = 0; left < half; out++) {
        vm_check_time(vm_from(L));
        bool take_right = right < count && sorts_before(L, positions[right], spare[left]);
        positions[out] = take_right ? positions[right++] : spare[left++];
    }
}

static int table_sort(lua_State *L) {
    luaL_checktype(L, SORTED_LIST, LUA_TTABLE);
    if (!lua_isnoneornil(L, SORT_COMPARATOR))
        luaL_checktype(L, SORT_COMPARATOR, LUA_TFUNCTION);
    lua_Integer length = luaL_len(L, SORTED_LIST);
    luaL_argcheck(L, length < INT_MAX, SORTED_LIST, "array too big");
    if (length < 2)
        return 0;
    int count = (int)length;
    lua_settop(L, SORT_COMPARATOR);
    lua_createtable(L, count, 0);
    int *positions = lua_newuserdatauv(L, 2 * (size_t)count * sizeof *positions, 0);
    for (int i = 0; i < count; i++) {
        positions[i] = i + 1;
        lua_geti(L, SORTED_LIST, i + 1);
        lua_rawseti(L, SORT_VALUES, i + 1);
    }
    sort_positions(L, positions, positions + count, count);
    for (int i = 0; i < count; i++) {
        lua_rawgeti(L, SORT_VALUES, positions[i]);
        lua_seti(L, SORTED_LIST, i + 1);
    }
    return 0;
}

static void mark_interruptible(lua_State *L, const char *const *names) {
    for (; *names; names++) {
        lua_getfield(L, -1, *names);
        function_set_add(L, &vm_from(L)->interruptible);
    }
}

static void publish(lua_State *L, const char *name) {
    vm_seal(L, name);
    lua_setfield(L, -2, name);
}

static void open_string(lua_State *L) {
    luaopen_string(L);
    lua_pushnil(L);
    lua_setfield(L, -2, "dump");
    lua_getfield(L, -1, "format");
    lua_pushcclosure(L, string_format, 1);
    lua_setfield(L, -2, "format");
    lua_getfield(L, -1, "pack");
    lua_pushcclosure(L, string_pack, 1);
    lua_setfield(L, -2, "pack");

    mark_interruptible(L, (const char *[]){"find", "match", "gsub", "rep", NULL});
    lua_getfield(L, -1, "gmatch"); /* its iterator does the matching */
    lua_pushliteral(L, "");
    lua_pushliteral(L, "");
    lua_call(L, 2, 1);
    function_set_add(L, &vm_from(L)->interruptible);
    publish(L, "string");

    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_pop(L, 2);
}

/* The only C functions without upvalues that scripts get by a call, and not by a name. */
static void list_iterators(lua_State *L) {
    luaL_loadstring(L, "local G = ... return { ipairs = G.ipairs({}), codes = G.utf8.codes(''), "
                       "lax_codes = G.utf8.codes('', true) }");
    lua_pushvalue(L, -2);
    lua_call(L, 1, 1);
    set_slot(L, SLOT_ITERATORS);
}

void sandbox_open_libraries(lua_State *L) {
    static const luaL_Reg TABLE[] = {{"sort", table_sort}, {0}};
    static const luaL_Reg MATH[] = {{"random", math_random}, {"randomseed", math_randomseed}, {0}};
    open_string(L);

    luaopen_table(L);
    luaL_setfuncs(L, TABLE, 0);
    mark_interruptible(L, (const char *[]){"concat", "insert", "move", "remove", "unpack", NULL});
    lua_getfield(L, -1, "unpack"); /* libraries look for it where Lua 5.1 had it */
    lua_setfield(L, -3, "unpack");
    publish(L, "table");
    lua_pushboolean(L, false); /* tells class libraries to share no global with one another */
    lua_setfield(L, -2, "class_commons");

    luaopen_math(L);
    luaL_setfuncs(L, MATH, 0);
    publish(L, "math");

    luaopen_utf8(L);
    publish(L, "utf8");
    list_iterators(L);
}
