#include "script/reload/heap.h"
#include "script/vm/vm_private.h"

/* The stack of a walk: three arguments, two results and its own. */
enum { REPLACEMENTS = 1, FRESH, HIDDEN, SHARED, FOUND, SEEN_OBJECTS, QUEUE, HOLDER };

typedef struct Walk {
    lua_State *L;
    /* Sees each function or other thing where it is held, on top of the stack. Its key is at the
       index `key`, or it is in the variable `name`, or neither. */
    void (*meet)(struct Walk *walk, bool is_first_time);
    int key;
    const char *name;
    lua_Integer count, done, found;
    Hash hash;
} Walk;

static bool is_reference(int type) {
    return type == LUA_TTABLE || type == LUA_TFUNCTION || type == LUA_TUSERDATA ||
           type == LUA_TTHREAD;
}

static bool is_in_set(lua_State *L, int set) {
    lua_pushvalue(L, -1);
    bool found = lua_rawget(L, set) != LUA_TNIL;
    lua_pop(L, 1);
    return found;
}

static void add_to_set(lua_State *L, int set) {
    lua_pushvalue(L, -1);
    lua_pushboolean(L, true);
    lua_rawset(L, set);
}

static void enqueue(Walk *walk) {
    lua_State *L = walk->L;
    Stamp *stamp = stamp_at(L, -1);
    if (!stamp && (!lua_isuserdata(L, -1) || lua_islightuserdata(L, -1) || test_vec3(L, -1)))
        return;
    bool is_first_time = stamp ? !stamp->is_met : !is_in_set(L, SEEN_OBJECTS);
    if (walk->meet)
        walk->meet(walk, is_first_time);
    if (!is_first_time || (stamp && stamp->role == ROLE_LOADERS))
        return;
    if (stamp)
        stamp->is_met = true;
    else
        add_to_set(L, SEEN_OBJECTS);
    lua_pushvalue(L, -1);
    lua_rawseti(L, QUEUE, ++walk->count);
}

/* Pops the value on top and returns false; or leaves its replacement there and returns true. */
static bool visit(Walk *walk) {
    lua_State *L = walk->L;
    bool replaced = false;
    if (is_reference(lua_type(L, -1))) {
        if (!lua_isnil(L, REPLACEMENTS)) {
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
        walk->key = key;
        if (visit(walk)) {
            lua_pushvalue(L, key);
            lua_insert(L, -2);
            lua_rawset(L, HOLDER);
        }
        walk->key = 0;
        if (!is_reference(lua_type(L, key)))
            continue;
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
    if (!lua_getmetatable(L, HOLDER))
        return;
    if (visit(walk))
        lua_setmetatable(L, HOLDER);
    /* One that was added unnoticed did nothing, but setting the metatable again would arm it. */
    if (!lua_isnil(L, REPLACEMENTS) && luaL_getmetafield(L, HOLDER, "__gc") != LUA_TNIL)
        sandbox_refuse_finalizer(L);
}

static void visit_variables(Walk *walk, lua_State *thread, const lua_Debug *frame, int step) {
    for (int i = step; (walk->name = lua_getlocal(thread, frame, i)); i += step) {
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
        for (int i = 1; (walk->name = lua_getupvalue(L, HOLDER, i)); i++) {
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

static void walk_from(Walk *walk, int root) {
    lua_State *L = walk->L;
    lua_settop(L, HOLDER);
    lua_pushvalue(L, root);
    enqueue(walk);
    while (walk->done < walk->count) {
        vm_renew_time(vm_from(L)); /* a heap has an end */
        lua_settop(L, QUEUE);
        lua_rawgeti(L, QUEUE, ++walk->done);
        visit_holder(walk);
    }
}

static void begin_walk(Walk *walk) {
    lua_settop(walk->L, HIDDEN);
    for (int index = SHARED; index < HOLDER; index++)
        lua_newtable(walk->L);
    walk_from(walk, LUA_REGISTRYINDEX);
}

/* Leaves the results on top. */
static void end_walk(Walk *walk) {
    lua_State *L = walk->L;
    for (lua_Integer i = 1; i <= walk->count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, QUEUE, i);
        Stamp *stamp = stamp_at(L, -1);
        if (stamp)
            stamp->is_met = false;
    }
    lua_settop(L, FOUND);
}

static void count_if_new(Walk *walk, bool is_first_time) {
    lua_State *L = walk->L;
    const Stamp *stamp = stamp_at(L, -1);
    if (!stamp || !is_of_this_load(vm_from(L)->counters, stamp->serial))
        return;
    if (!is_first_time)
        add_to_set(L, SHARED);
    else if (lua_isfunction(L, -1))
        add_to_set(L, FOUND);
}

int heap_census(lua_State *L) {
    Walk walk = {.L = L, .meet = count_if_new};
    lua_settop(L, HIDDEN);
    lua_rotate(L, 1, HIDDEN - 1);
    begin_walk(&walk);
    walk_from(&walk, HIDDEN);
    end_walk(&walk);
    return 2;
}

static void list_if_old(Walk *walk, bool is_first_time) {
    (void)is_first_time;
    lua_State *L = walk->L;
    if (!lua_isfunction(L, -1) || lua_iscfunction(L, -1) || is_in_set(L, FRESH))
        return;
    lua_pushvalue(L, -1);
    lua_rawseti(L, FOUND, ++walk->found);
    lua_pushvalue(L, HOLDER);
    lua_rawseti(L, FOUND, ++walk->found);
    if (walk->key)
        lua_pushvalue(L, walk->key);
    else if (walk->name)
        lua_pushstring(L, walk->name);
    else
        lua_pushboolean(L, false);
    lua_rawseti(L, FOUND, ++walk->found);
}

int heap_replace(lua_State *L) {
    Walk walk = {.L = L, .meet = list_if_old};
    begin_walk(&walk);
    walk.meet = NULL;
    walk_from(&walk, HIDDEN);
    end_walk(&walk);
    return 1;
}

/* A sum, since the order of a walk is no part of the game. */
static void add_if_function(Walk *walk, bool is_first_time) {
    (void)is_first_time;
    lua_State *L = walk->L;
    if (!lua_isfunction(L, -1))
        return;
    const void *place[] = {lua_topointer(L, -1), lua_topointer(L, HOLDER), walk->name,
                           walk->key ? lua_topointer(L, walk->key) : NULL};
    bool is_item = walk->key && lua_isinteger(L, walk->key);
    walk->hash += hash_bytes(is_item ? (Hash)lua_tointeger(L, walk->key) : 0, place, sizeof place);
}

static int sum_function_places(lua_State *L) {
    Walk walk = {.L = L, .meet = add_if_function};
    begin_walk(&walk);
    end_walk(&walk);
    lua_pushinteger(L, (lua_Integer)walk.hash);
    return 1;
}

Hash heap_function_places(lua_State *L) {
    lua_pushcfunction(L, sum_function_places);
    lua_call(L, 0, 1);
    Hash hash = (Hash)lua_tointeger(L, -1);
    lua_pop(L, 1);
    return hash;
}
