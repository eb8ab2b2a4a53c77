#include "script/reload/modules_heap.h"
#include "script/vm/vm_private.h"

/* The stack of a walk. */
enum { REPLACEMENTS = 1, SEEN, QUEUE, HOLDER };

typedef struct {
    lua_State *L;
    bool replacing;
    lua_Integer count;
} Walk;

static bool is_reference(int type) {
    return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA ||
           type == LUA_TTHREAD;
}

static void enqueue(Walk *walk) {
    lua_State *L = walk->L;
    lua_pushvalue(L, -1);
    if (lua_rawget(L, SEEN) == LUA_TNIL) {
        lua_pushvalue(L, -2);
        lua_pushboolean(L, true);
        lua_rawset(L, SEEN);
        lua_pushvalue(L, -2);
        lua_rawseti(L, QUEUE, ++walk->count);
    }
    lua_pop(L, 1);
}

/* Pops the value on top and returns false; or leaves its replacement there and returns true. */
static bool visit(Walk *walk) {
    lua_State *L = walk->L;
    bool replaced = false;
    if (is_reference(lua_type(L, -1))) {
        if (walk->replacing) {
            lua_pushvalue(L, -1);
            replaced = lua_rawget(L, REPLACEMENTS) != LUA_TNIL;
            lua_remove(L, replaced ? -2 : -1);
        }
        enqueue(walk);
    }
    if (!replaced)
        lua_pop(L, 1);
    return replaced;
}

/* Keys move once the traversal is over, since lua_next allows no new one. */
static void move_keys(lua_State *L, int moves) {
    order_note_new_key(L, HOLDER);
    for (lua_pushnil(L); lua_next(L, moves);) {
        lua_pushvalue(L, -2);
        lua_rawget(L, HOLDER);
        lua_rawset(L, HOLDER);
        lua_pushvalue(L, -1);
        lua_pushnil(L);
        lua_rawset(L, HOLDER);
    }
}

static void visit_table(Walk *walk) {
    lua_State *L = walk->L;
    int moves = HOLDER + 1, key = HOLDER + 2;
    lua_settop(L, key);
    while (lua_next(L, HOLDER)) {
        if (visit(walk)) {
            lua_pushvalue(L, key);
            lua_insert(L, -2);
            lua_rawset(L, HOLDER);
        }
        lua_pushvalue(L, key);
        if (visit(walk)) {
            if (lua_isnil(L, moves)) {
                lua_newtable(L);
                lua_replace(L, moves);
            }
            lua_pushvalue(L, key);
            lua_insert(L, -2);
            lua_rawset(L, moves);
        }
    }
    if (!lua_isnil(L, moves))
        move_keys(L, moves);
    if (lua_getmetatable(L, HOLDER) && visit(walk))
        lua_setmetatable(L, HOLDER);
    /* One that was added unnoticed did nothing, but setting the metatable again would arm it. */
    if (luaL_getmetafield(L, HOLDER, "__gc") != LUA_TNIL)
        sandbox_refuse_collector_key(L, "__gc");
}

static void visit_variables(Walk *walk, lua_State *thread, const lua_Debug *frame, int step) {
    for (int i = step; lua_getlocal(thread, frame, i); i += step) {
        lua_xmove(thread, walk->L, 1);
        if (visit(walk)) {
            lua_xmove(walk->L, thread, 1);
            lua_setlocal(thread, frame, i);
        }
    }
}

static void visit_thread(Walk *walk, lua_State *thread) {
    lua_State *L = walk->L;
    if (thread == L || !lua_checkstack(thread, 1))
        return;
    lua_Debug frame;
    int level = 0;
    for (; lua_getstack(thread, level, &frame); level++) {
        vm_check_time(vm_from(L));
        lua_getinfo(thread, "f", &frame);
        lua_xmove(thread, L, 1);
        enqueue(walk); /* a function that has begun runs on as it was */
        lua_pop(L, 1);
        visit_variables(walk, thread, &frame, 1);
        visit_variables(walk, thread, &frame, -1);
    }
    for (int i = 1; level == 0 && i <= lua_gettop(thread); i++) {
        lua_pushvalue(thread, i);
        lua_xmove(thread, L, 1);
        if (visit(walk)) {
            lua_xmove(L, thread, 1);
            lua_replace(thread, i);
        }
    }
}

static void visit_holder(Walk *walk) {
    lua_State *L = walk->L;
    switch (lua_type(L, HOLDER)) {
    case LUA_TTABLE: visit_table(walk); break;
    case LUA_TTHREAD: visit_thread(walk, lua_tothread(L, HOLDER)); break;
    case LUA_TFUNCTION:
        for (int i = 1; lua_getupvalue(L, HOLDER, i); i++) {
            if (visit(walk))
                lua_setupvalue(L, HOLDER, i);
        }
        break;
    default:
        for (int i = 1; lua_getiuservalue(L, HOLDER, i) != LUA_TNONE; i++) {
            if (visit(walk))
                lua_setiuservalue(L, HOLDER, i);
        }
    }
}

/* Leaves all that it reached in the QUEUE, and counts them. */
static lua_Integer walk_heap(lua_State *L, bool replacing) {
    Walk walk = {.L = L, .replacing = replacing};
    lua_settop(L, REPLACEMENTS);
    lua_newtable(L);
    lua_newtable(L);
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    enqueue(&walk);
    for (lua_Integer i = 1; i <= walk.count; i++) {
        lua_settop(L, QUEUE);
        lua_rawgeti(L, QUEUE, i);
        visit_holder(&walk);
    }
    lua_settop(L, QUEUE);
    return walk.count;
}

/* 0 for what has none. */
static uint64_t serial_of(lua_State *L, int index) {
    const Stamp *stamp = stamp_at(L, index);
    if (stamp)
        return stamp->serial;
    const ObjectHeader *object = object_header(L, index);
    return object && !object->has_own_order ? object->order : 0;
}

int heap_made_since(lua_State *L) {
    uint64_t since = (uint64_t)luaL_checkinteger(L, 1);
    lua_Integer count = walk_heap(L, false);
    lua_newtable(L);
    int made = lua_gettop(L);
    for (lua_Integer i = 1; i <= count; i++, lua_settop(L, made)) {
        lua_rawgeti(L, QUEUE, i);
        if (serial_of(L, -1) > since) {
            lua_pushboolean(L, true);
            lua_rawset(L, made);
        }
    }
    vm_push_sorted_keys(L, made);
    return 1;
}

int heap_replace(lua_State *L) {
    luaL_checktype(L, REPLACEMENTS, LUA_TTABLE);
    walk_heap(L, true);
    return 0;
}
