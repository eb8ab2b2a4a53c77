/* Reads the data into a GraphHash, in whatever order Lua keeps it. Objects wait on a stack, so that
   no depth of nesting troubles the C stack, and little but that stack is made in the arena. */
#include "script/vm/vm_hash.h"
#include "base/graph_hash.h"
#include "script/vm/order.h"
#include <assert.h>
#include <stdlib.h>

enum { USERDATA_SALT = 0x52697000 };

enum { LONG_TEXT = 1024, TEXT_BYTES_PER_WORK = 256, FIELDS_AT_ONCE = 256, OBJECT_SPACING = 16 };

/* Seeds for the names of what has no key of its own. Those of keys are Lua's types. */
enum { NAME_METATABLE = LUA_NUMTYPES, NAME_RANKED_KEY, NAME_RANKED_VALUE, NAME_PLACE };

/* An object that is yet to be read, or read to its end. */
typedef struct {
    int node; /* 0 once it has been */
    bool is_begun, has_ranked_keys;
} Unread;

struct VmHasher {
    lua_State *L;
    GraphHash graph;
    int *nodes; /* of objects, by their place in the arena */
    size_t node_room;
    LIST(Unread) unread;
    int reference, held; /* to a table of their objects, each before its last key; and its index */
    int64_t work_left;
};

VmHasher *vm_hasher_create(void) {
    return memory_alloc(sizeof(VmHasher));
}

void vm_hasher_destroy(VmHasher *hasher) {
    graph_hash_free(&hasher->graph);
    free(hasher->nodes);
    free(hasher->unread.items);
    free(hasher);
}

/* Of the object on top. */
static int node_of(VmHasher *hasher) {
    lua_State *L = hasher->L;
    size_t place = arena_offset(vm_from(L)->setup.arena, lua_topointer(L, -1)) / OBJECT_SPACING;
    assert(place < hasher->node_room);
    if (!hasher->nodes[place]) {
        hasher->nodes[place] = graph_hash_add_node(&hasher->graph);
        lua_pushvalue(L, -1);
        lua_rawseti(L, hasher->held, 2L * hasher->unread.count + 1);
        list_push(&hasher->unread, (Unread){.node = hasher->nodes[place]});
    }
    return hasher->nodes[place];
}

/* Adds the value on top to `*hash`, unless it is an object that has only its identity. */
static bool hash_plain(VmHasher *hasher, int type, Hash *hash) {
    lua_State *L = hasher->L;
    Hash seed = *hash + (Hash)type;
    if (type == LUA_TSTRING) {
        size_t length;
        const char *text = lua_tolstring(L, -1, &length);
        if (length > LONG_TEXT) /* it takes its memory once, but its time wherever it is held */
            vm_check_time(vm_from(L));
        hasher->work_left -= (int64_t)(length / TEXT_BYTES_PER_WORK);
        *hash = hash_bytes(seed, text, length);
    } else if (type == LUA_TNUMBER) {
        *hash = lua_isinteger(L, -1) ? hash_integer(seed, lua_tointeger(L, -1))
                                     : hash_number(~seed, lua_tonumber(L, -1));
    } else if (type == LUA_TUSERDATA && userdata_header(L, -1)) {
        const UserdataHeader *object = userdata_header(L, -1);
        seed = hash_integer(seed, USERDATA_SALT + object->tag - USERDATA_TAG);
        *hash = object->has_own_order ? hash_integer(seed, (int64_t)object->order) : seed;
        return object->has_own_order;
    } else {
        *hash = hash_integer(seed, lua_toboolean(L, -1));
        return type != LUA_TTABLE && type != LUA_TTHREAD && type != LUA_TFUNCTION;
    }
    return true;
}

/* Pops the value. A C function without upvalues is only an address, so those are all alike. */
static void add_value(VmHasher *hasher, int node, Hash name) {
    lua_State *L = hasher->L;
    int type = lua_type(L, -1);
    hasher->work_left--;
    if (hash_plain(hasher, type, &name) || (type == LUA_TFUNCTION && !stamp_at(L, -1)))
        graph_hash_add_contents(&hasher->graph, node, name);
    else if (type == LUA_TUSERDATA && test_vec3(L, -1))
        graph_hash_add_contents(&hasher->graph, node, hash_vec3(name, *test_vec3(L, -1)));
    else
        graph_hash_add_edge(&hasher->graph, node, name, node_of(hasher));
    lua_pop(L, 1);
}

/* A key that has only its identity is named by its place in the order of keys. */
static void add_ranked_fields(VmHasher *hasher, int node, int table) {
    lua_State *L = hasher->L;
    vm_push_sorted_keys(L, table);
    int keys = lua_gettop(L);
    for (lua_Integer i = 1; lua_rawgeti(L, keys, i) != LUA_TNIL; i++, lua_settop(L, keys)) {
        if (hash_plain(hasher, lua_type(L, -1), &(Hash){0}))
            continue;
        lua_pushvalue(L, -1);
        add_value(hasher, node, hash_integer(NAME_RANKED_KEY, i));
        lua_rawget(L, table);
        add_value(hasher, node, hash_integer(NAME_RANKED_VALUE, i));
    }
}

/* Goes on from the key on top. True at the table's end; otherwise the last key is left there. */
static bool add_fields(VmHasher *hasher, Unread *unread, int table) {
    lua_State *L = hasher->L;
    for (int count = 0; lua_next(L, table);) {
        Hash name = 0;
        lua_pushvalue(L, -2);
        bool is_named = hash_plain(hasher, lua_type(L, -1), &name);
        lua_pop(L, is_named ? 1 : 2);
        if (is_named)
            add_value(hasher, unread->node, name);
        unread->has_ranked_keys |= !is_named;
        if (++count == FIELDS_AT_ONCE || hasher->work_left <= 0)
            return false;
    }
    if (unread->has_ranked_keys)
        add_ranked_fields(hasher, unread->node, table);
    if (sandbox_push_metatable(L, table) && !has_role(L, table, ROLE_SEALED))
        add_value(hasher, unread->node, hash_integer(NAME_METATABLE, 0));
    return true;
}

/* Only variables with names: the other slots of a frame hold leftovers. */
static void add_locals(VmHasher *hasher, int node, lua_State *thread) {
    graph_hash_add_contents(&hasher->graph, node, hash_integer(LUA_TTHREAD, lua_status(thread)));
    if (lua_status(thread) != LUA_YIELD || !lua_checkstack(thread, 1))
        return;
    lua_Debug frame;
    for (int level = 0, place = 0; lua_getstack(thread, level, &frame); level++) {
        vm_check_time(vm_from(thread));
        lua_getinfo(thread, "f", &frame);
        lua_xmove(thread, hasher->L, 1);
        add_value(hasher, node, hash_integer(NAME_PLACE, ++place));
        const char *name;
        for (int i = 1; (name = lua_getlocal(thread, &frame, i)); i++) {
            lua_xmove(thread, hasher->L, 1);
            if (name[0] == '(')
                lua_pop(hasher->L, 1);
            else
                add_value(hasher, node, hash_integer(NAME_PLACE, ++place));
        }
    }
}

/* It keeps its place beneath the objects that it leads to. */
static void read_top(VmHasher *hasher) {
    lua_State *L = hasher->L;
    int place = hasher->unread.count - 1, object = hasher->held + 1;
    Unread unread = hasher->unread.items[place];
    int type = lua_rawgeti(L, hasher->held, 2L * place + 1);
    bool is_read = true;
    hasher->work_left--;
    if (type == LUA_TTABLE) {
        if (unread.is_begun)
            lua_rawgeti(L, hasher->held, 2L * place + 2);
        else
            lua_pushnil(L);
        is_read = add_fields(hasher, &unread, object);
    } else if (type == LUA_TTHREAD) {
        add_locals(hasher, unread.node, lua_tothread(L, object));
    } else if (type == LUA_TFUNCTION && !lua_iscfunction(L, object)) {
        for (int i = 1; lua_getupvalue(L, object, i); i++)
            add_value(hasher, unread.node, hash_integer(NAME_PLACE, i));
    }
    if (!is_read)
        lua_rawseti(L, hasher->held, 2L * place + 2);
    hasher->unread.items[place] = (Unread){is_read ? 0 : unread.node, true, unread.has_ranked_keys};
    lua_settop(L, hasher->held);
}

void vm_hasher_begin(VmHasher *hasher, lua_State *L) {
    assert(!hasher->L);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    hasher->L = L;
    hasher->node_room = arena_used(vm_from(L)->setup.arena) / OBJECT_SPACING;
    hasher->nodes = memory_alloc(hasher->node_room * sizeof *hasher->nodes);
    lua_createtable(L, 4 * FIELDS_AT_ONCE, 0);
    lua_insert(L, -2);
    hasher->held = lua_gettop(L) - 1;
    add_value(hasher, graph_hash_add_node(&hasher->graph), 0);
    hasher->reference = luaL_ref(L, LUA_REGISTRYINDEX);
}

bool vm_hasher_advance(VmHasher *hasher, int64_t work, Hash *hash) {
    lua_State *L = hasher->L;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_rawgeti(L, LUA_REGISTRYINDEX, hasher->reference);
    hasher->held = lua_gettop(L);
    hasher->work_left = work;
    while (hasher->unread.count && hasher->work_left > 0) {
        if (hasher->unread.items[hasher->unread.count - 1].node)
            read_top(hasher);
        else
            hasher->unread.count--;
    }
    lua_pop(L, 1);
    if (hasher->unread.count || !graph_hash_advance(&hasher->graph, hasher->work_left))
        return false;
    luaL_unref(L, LUA_REGISTRYINDEX, hasher->reference);
    *hash = hash_integer(*hash, (int64_t)hasher->graph.sum);
    return true;
}
