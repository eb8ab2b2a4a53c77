/* The deep hash. It goes breadth first, so that no depth of nesting troubles the C stack, and each
   table, function and thread stands as the number of its first appearance. */
#include "script/vm/order.h"

enum { LONG_TEXT = 1024 };

typedef struct {
    lua_State *L;
    int numbers, queue; /* stack indices: value -> number, and number -> value */
    lua_Integer count;
    Hash hash;
} Hasher;

static void add_integer(Hasher *hasher, int64_t value) {
    hasher->hash = hash_integer(hasher->hash, value);
}

static void add_reference(Hasher *hasher) {
    lua_State *L = hasher->L;
    lua_pushvalue(L, -1);
    bool known = lua_rawget(L, hasher->numbers) != LUA_TNIL;
    add_integer(hasher, known ? lua_tointeger(L, -1) : ++hasher->count);
    lua_pop(L, 1);
    if (known)
        return;
    lua_pushvalue(L, -1);
    lua_pushinteger(L, hasher->count);
    lua_rawset(L, hasher->numbers);
    lua_pushvalue(L, -1);
    lua_rawseti(L, hasher->queue, hasher->count);
}

static void add_userdata(Hasher *hasher) {
    const ObjectHeader *object = object_header(hasher->L, -1);
    if (!object)
        return;
    add_integer(hasher, object->tag);
    if (object->tag == OBJECT_TAG + OBJECT_VEC3)
        hasher->hash = hash_vec3(hasher->hash, *test_vec3(hasher->L, -1));
    else if (object->has_own_order)
        add_integer(hasher, (int64_t)object->order);
    else
        add_reference(hasher);
}

/* Pops the value. */
static void add_value(Hasher *hasher) {
    lua_State *L = hasher->L;
    int type = lua_type(L, -1);
    hasher->hash += (Hash)type; /* the seed of whatever is added next */
    if (type == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(L, -1, &length);
        if (length > LONG_TEXT) /* it takes its memory once, but its time wherever it is held */
            vm_check_time(vm_from(L));
        hasher->hash = hash_bytes(hasher->hash, text, length);
    } else if (lua_isinteger(L, -1)) {
        add_integer(hasher, lua_tointeger(L, -1));
    } else if (type == LUA_TNUMBER) {
        hasher->hash = hash_number(~hasher->hash, lua_tonumber(L, -1));
    } else if (type == LUA_TUSERDATA) {
        add_userdata(hasher);
    } else if (type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TTHREAD) {
        add_reference(hasher);
    } else {
        add_integer(hasher, lua_toboolean(L, -1));
    }
    lua_pop(L, 1);
}

static void add_fields(Hasher *hasher, int table) {
    lua_State *L = hasher->L;
    vm_push_sorted_keys(L, table);
    int keys = lua_gettop(L);
    lua_Integer count = (lua_Integer)lua_rawlen(L, keys);
    add_integer(hasher, count);
    for (lua_Integer i = 1; i <= count; i++) {
        lua_rawgeti(L, keys, i);
        lua_pushvalue(L, -1);
        add_value(hasher);
        lua_rawget(L, table);
        add_value(hasher);
    }
    if (!has_role(L, table, ROLE_SEALED) && sandbox_push_metatable(L, table))
        add_value(hasher);
}

/* Only variables with names: the other slots of a frame hold leftovers. */
static void add_locals(Hasher *hasher, lua_State *thread) {
    add_integer(hasher, lua_status(thread));
    if (lua_status(thread) != LUA_YIELD || !lua_checkstack(thread, 1))
        return;
    lua_Debug frame;
    for (int level = 0; lua_getstack(thread, level, &frame); level++) {
        vm_check_time(vm_from(thread));
        lua_getinfo(thread, "f", &frame);
        lua_xmove(thread, hasher->L, 1);
        add_value(hasher);
        const char *name;
        for (int i = 1; (name = lua_getlocal(thread, &frame, i)); i++) {
            lua_xmove(thread, hasher->L, 1);
            if (name[0] == '(')
                lua_pop(hasher->L, 1);
            else
                add_value(hasher);
        }
    }
}

static void add_contents(Hasher *hasher, int index) {
    lua_State *L = hasher->L;
    if (lua_istable(L, index)) {
        add_fields(hasher, index);
    } else if (lua_isthread(L, index)) {
        add_locals(hasher, lua_tothread(L, index));
    } else if (lua_isfunction(L, index) && !lua_iscfunction(L, index)) {
        for (int i = 1; lua_getupvalue(L, index, i); i++)
            add_value(hasher);
    }
}

Hash vm_hash_value(lua_State *L, int index, Hash hash) {
    index = lua_absindex(L, index);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    int top = lua_gettop(L);
    Hasher hasher = {.L = L, .numbers = top + 1, .queue = top + 2, .hash = hash};
    lua_newtable(L);
    lua_newtable(L);
    lua_pushvalue(L, index);
    add_value(&hasher);
    for (lua_Integer i = 1; i <= hasher.count; i++) {
        lua_rawgeti(L, hasher.queue, i);
        add_contents(&hasher, top + 3);
        lua_settop(L, hasher.queue);
    }
    lua_settop(L, top);
    return hasher.hash;
}
