#include "script/reload/spelling.h"
#include "base/hash.h"
#include "script/vm/vm_private.h"

/* Beyond these, things are spelt alike. A shared one may lead to all the rest. */
enum { DEEPEST = 6, DEEPEST_SHARED = 2 };

/* The stack: the arguments, the survey's maps, and the set of things that have been spelt. */
enum { SURVEY = 1, ROOT, SPELL_CODE, START, KIND, PLACE, SHARED, FOLDS, SEEN };

typedef struct {
    lua_State *L;
    Hash whole, shape, strings;
    bool has_strings, has_code;
} Spelling;

static void add(Spelling *spelling, Hash part, bool is_shape) {
    spelling->whole = hash_integer(spelling->whole, (int64_t)part);
    if (is_shape)
        spelling->shape = hash_integer(spelling->shape, (int64_t)part);
}

/* Pushes the map's record of the value, and tells whether it has one. */
static bool push_record(lua_State *L, int map, int index) {
    lua_pushvalue(L, index);
    return lua_rawget(L, map) != LUA_TNIL;
}

static bool has_record(lua_State *L, int map, int index) {
    bool has = push_record(L, map, index);
    lua_pop(L, 1);
    return has;
}

static bool is_of_kind(lua_State *L, int index, const char *kind) {
    bool is = push_record(L, KIND, index) && strcmp(lua_tostring(L, -1), kind) == 0;
    lua_pop(L, 1);
    return is;
}

static Hash hash_string(lua_State *L, Hash hash, int index) {
    size_t size;
    const char *text = lua_tolstring(L, index, &size);
    return hash_bytes(hash, text, size);
}

/* A value without what is in it: a thing is its label, or else only its type. */
static Hash hash_plain(lua_State *L, int index) {
    int type = lua_type(L, index), top = lua_gettop(L);
    Hash hash = (Hash)type;
    if (type == LUA_TSTRING)
        return hash_string(L, hash, index);
    if (lua_isinteger(L, index))
        return hash_integer(~hash, lua_tointeger(L, index));
    if (type == LUA_TNUMBER)
        return hash_bytes(hash, &(double){plain_nan(lua_tonumber(L, index))}, sizeof(double));
    if (type == LUA_TBOOLEAN)
        return hash_integer(hash, lua_toboolean(L, index));
    if (type == LUA_TUSERDATA) {
        hash = hash_text(hash, vm_tostring(L, index));
    } else if (push_record(L, PLACE, index)) {
        lua_getfield(L, -1, "label");
        hash = hash_string(L, 0, -1);
    }
    lua_settop(L, top);
    return hash;
}

/* Whether a thing that has a record is spelt out as a part of its holder. */
static bool is_inner(lua_State *L, int holder, int thing) {
    int top = lua_gettop(L);
    bool is = !is_of_kind(L, thing, "other") &&
              (!push_record(L, PLACE, thing) ||
               (lua_getfield(L, -1, "holder") && lua_rawequal(L, -1, holder)));
    lua_settop(L, top);
    return is;
}

static void spell(Spelling *spelling, int thing, int depth);

/* The key and the value are on top. */
static void spell_slot(Spelling *spelling, int holder, bool in_table, int depth) {
    lua_State *L = spelling->L;
    int value = lua_gettop(L), type = lua_type(L, value);
    Hash key = hash_plain(L, value - 1);
    add(spelling, key, true);
    bool is_thing = type >= LUA_TTABLE && has_record(L, START, value);
    if (is_thing && has_record(L, SEEN, value))
        add(spelling, 'a', true);
    else if (is_thing && is_inner(L, holder, value) &&
             depth < (in_table && has_record(L, SHARED, value) ? DEEPEST_SHARED : DEEPEST))
        spell(spelling, value, depth + 1);
    else
        add(spelling, hash_plain(L, value), !in_table || type == LUA_TSTRING || is_thing);
    if (depth == 0 && in_table && type == LUA_TSTRING) {
        spelling->strings = hash_string(L, hash_integer(spelling->strings, (int64_t)key), value);
        spelling->has_strings = true;
    }
}

static void spell(Spelling *spelling, int thing, int depth) {
    lua_State *L = spelling->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int top = lua_gettop(L), slots = top + 1, keys = top + 2;
    bool is_table = !has_record(L, KIND, thing);
    lua_pushvalue(L, thing);
    lua_pushboolean(L, true);
    lua_rawset(L, SEEN);
    if (!is_table && is_of_kind(L, thing, "function")) {
        lua_pushvalue(L, SPELL_CODE);
        lua_pushvalue(L, SURVEY);
        lua_pushvalue(L, thing);
        lua_call(L, 2, 2);
        add(spelling, (Hash)lua_tointeger(L, -2), true);
        add(spelling, (Hash)lua_tointeger(L, -1), false);
        spelling->has_code = true;
    } else if (push_record(L, FOLDS, thing)) {
        lua_getfield(L, -1, "image");
        add(spelling, hash_string(L, 0, -1), false);
    }
    add(spelling, !is_table && is_of_kind(L, thing, "other") ? hash_plain(L, thing) : '{', true);
    lua_settop(L, top);
    push_record(L, START, thing);
    vm_push_sorted_keys(L, slots);
    for (lua_Integer i = 1; lua_rawgeti(L, keys, i) != LUA_TNIL; i++, lua_settop(L, keys)) {
        push_record(L, slots, -1);
        spell_slot(spelling, thing, is_table, depth);
    }
    add(spelling, '}', true);
    lua_settop(L, top);
}

int spelling_of(lua_State *L) {
    static const char *const MAPS[] = {"start", "kind", "place", "shared", "folds"};
    for (int i = 0; i < COUNT_OF(MAPS); i++)
        lua_getfield(L, SURVEY, MAPS[i]);
    lua_newtable(L);
    Spelling spelling = {.L = L};
    spell(&spelling, ROOT, 0);
    lua_pushinteger(L, (lua_Integer)spelling.whole);
    lua_pushinteger(L, (lua_Integer)spelling.shape);
    if (spelling.has_strings)
        lua_pushinteger(L, (lua_Integer)spelling.strings);
    else
        lua_pushboolean(L, false);
    lua_pushboolean(L, spelling.has_code);
    return 4;
}
