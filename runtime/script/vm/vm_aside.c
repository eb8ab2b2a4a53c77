/* Working in a state that is stopped midway, without its noticing. */
#include "script/vm/vm_private.h"

/* More than loading any game's files takes from the serials of play. */
enum { SERIALS_OF_LOADING = 1 << 26 };

typedef struct {
    Vm *vm;
    lua_CFunction body;
    void *context;
    ScriptError *error;
    bool succeeded, is_fatal;
} Aside;

static void call_on_own_thread(void *context) {
    Aside *aside = context;
    lua_State *thread = lua_newthread(aside->vm->probe);
    lua_pushcfunction(thread, aside->body);
    lua_pushlightuserdata(thread, aside->context);
    aside->succeeded = vm_call(thread, 1, 0, aside->error);
    lua_pop(aside->vm->probe, 1);
}

static void guard_aside(void *context) {
    Aside *aside = context;
    aside->is_fatal = !vm_guard(aside->vm, call_on_own_thread, aside, aside->error);
}

bool vm_call_aside(Vm *vm, lua_CFunction body, void *context, VmPointWatcher watcher,
                   ScriptError *error, bool *is_fatal) {
    Vm stopped = *vm;
    uint64_t serial = vm->counters->serial;
    Aside aside = {vm, body, context, .error = error};
    vm->watcher = watcher;
    vm->on_line = NULL;
    watchdog_unwatched(guard_aside, &aside);
    *vm = stopped;
    vm->counters->serial = serial;
    *is_fatal = aside.is_fatal;
    return aside.succeeded;
}

uint64_t vm_serial(lua_State *L, int index) {
    const Stamp *stamp = stamp_at(L, index);
    return stamp ? stamp->serial : 0;
}

uint64_t vm_thread_serial(lua_State *thread) {
    return ((const Stamp *)lua_getextraspace(thread) - 1)->serial;
}

bool vm_serial_is_ahead(const Vm *vm, uint64_t serial) {
    return serial > vm->counters->serial;
}

void vm_note_serial(Vm *vm) {
    vm->counters->noted_serial = vm->counters->serial;
}

uint64_t vm_noted_serial(const Vm *vm) {
    return vm->counters->noted_serial;
}

void vm_begin_serials(Vm *vm) {
    if (vm->counters->serial < FIRST_SERIAL_OF_PLAY + SERIALS_OF_LOADING)
        vm->counters->serial = FIRST_SERIAL_OF_PLAY + SERIALS_OF_LOADING;
}

typedef struct {
    lua_State *L;
    uint64_t serial;
    int seen; /* the index of a table: what has been met is a key, and is also listed in order */
    lua_Integer count;
} TableSearch;

/* Pops a value. */
static void meet(TableSearch *search) {
    lua_State *L = search->L;
    lua_pushvalue(L, -1);
    if (lua_type(L, -1) >= LUA_TTABLE && lua_rawget(L, search->seen) == LUA_TNIL) {
        lua_copy(L, -2, -1);
        lua_rawseti(L, search->seen, ++search->count);
        lua_pushboolean(L, true);
        lua_rawset(L, search->seen);
    } else {
        lua_pop(L, 2);
    }
}

static void meet_variables(TableSearch *search, lua_State *thread) {
    lua_Debug frame;
    if (!lua_checkstack(thread, 1))
        return;
    for (int level = 0; level < DEEPEST_FRAME && lua_getstack(thread, level, &frame); level++) {
        for (int step = -1; step <= 1; step += 2) {
            for (int n = step; lua_getlocal(thread, &frame, n); n += step) {
                lua_xmove(thread, search->L, 1);
                meet(search);
            }
        }
        lua_getinfo(thread, "f", &frame);
        lua_xmove(thread, search->L, 1);
        meet(search);
    }
    for (int i = 1;
         !lua_getstack(thread, 0, &frame) && thread != search->L && i <= lua_gettop(thread); i++) {
        lua_pushvalue(thread, i);
        lua_xmove(thread, search->L, 1);
        meet(search);
    }
}

static void meet_contents(TableSearch *search, int holder) {
    lua_State *L = search->L;
    if (lua_getmetatable(L, holder))
        meet(search);
    if (lua_istable(L, holder)) {
        for (lua_pushnil(L); lua_next(L, holder); meet(search)) {
            meet(search);
            lua_pushvalue(L, -1);
        }
    } else if (lua_isfunction(L, holder)) {
        for (int n = 1; lua_getupvalue(L, holder, n); n++)
            meet(search);
    } else if (lua_isthread(L, holder)) {
        meet_variables(search, lua_tothread(L, holder));
    } else {
        for (int n = 1; lua_getiuservalue(L, holder, n) != LUA_TNONE; n++)
            meet(search);
    }
}

static void search_heap(void *context) {
    TableSearch *search = context;
    lua_State *L = search->L;
    lua_pushvalue(L, LUA_REGISTRYINDEX);
    meet(search);
    for (lua_Integer done = 1; done <= search->count; done++) {
        lua_settop(L, search->seen);
        if (lua_rawgeti(L, search->seen, done) == LUA_TTABLE && vm_serial(L, -1) == search->serial)
            return;
        if (!lua_rawequal(L, -1, search->seen))
            meet_contents(search, search->seen + 1);
    }
    lua_settop(L, search->seen);
    lua_pushnil(L);
}

void vm_find_table(lua_State *L, uint64_t serial) {
    VmCounters *counters = vm_from(L)->counters;
    uint64_t last_serial = counters->serial;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    push_slot(L, SLOT_FOUND);
    lua_pushnil(L);
    lua_rawseti(L, -2, (lua_Integer)serial);
    lua_newtable(L);
    watchdog_unwatched(search_heap, &(TableSearch){L, serial, .seen = lua_gettop(L)});
    lua_rawseti(L, -3, (lua_Integer)serial);
    lua_pushboolean(L, true);
    lua_rawseti(L, -3, -(lua_Integer)serial);
    lua_pop(L, 2);
    counters->serial = last_serial;
}

bool vm_push_found(lua_State *L, uint64_t serial) {
    push_slot(L, SLOT_FOUND);
    bool was_sought = lua_rawgeti(L, -1, -(lua_Integer)serial) != LUA_TNIL;
    lua_rawgeti(L, -2, (lua_Integer)serial);
    lua_replace(L, -3);
    lua_pop(L, 1);
    return was_sought;
}

void aside_open(lua_State *L) {
    push_slot(L, SLOT_FOUND);
    stamp_at(L, -1)->role = ROLE_LOADERS;
    lua_createtable(L, 0, 1);
    lua_pushliteral(L, "v");
    lua_setfield(L, -2, "__mode");
    lua_setmetatable(L, -2);
    lua_pop(L, 1);
}
