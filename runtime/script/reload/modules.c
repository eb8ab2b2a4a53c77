/* The C side of modules.lua: it hands over the files, and lends powers that no script has. */
#include "script/reload/modules.h"
#include "script/reload/modules_heap.h"
#include "script/vm/vm_private.h"
#include <lualib.h>

/* (path, text): the chunk, or nil and a message. */
static int compile(lua_State *L) {
    size_t size;
    const char *path = lua_tostring(L, 1), *text = lua_tolstring(L, 2, &size);
    if (vm_compile(L, text, size, lua_pushfstring(L, "@%s", path)))
        return 1;
    lua_pushnil(L);
    lua_insert(L, -2);
    return 2;
}

/* With no message handler, which would take deep nesting in the text for a stack overflow. */
static int native_compile(lua_State *L) {
    lua_pushcfunction(L, compile);
    lua_insert(L, 1);
    if (lua_pcall(L, 2, 2, 0) != LUA_OK)
        return lua_error(L);
    return 2;
}

/* (chunk, ...): true and its result, or false and a message. */
static int native_run(lua_State *L) {
    VmCounters *counters = vm_from(L)->counters;
    bool was_loading = counters->loading;
    counters->loading = true;
    ScriptError error;
    bool succeeded = vm_call(L, lua_gettop(L) - 1, 1, &error);
    counters->loading = was_loading;
    if (!succeeded)
        lua_pushstring(L, error.message);
    lua_pushboolean(L, succeeded);
    lua_insert(L, -2);
    return 2;
}

static int native_renew_time(lua_State *L) {
    vm_renew_time(vm_from(L));
    return 0;
}

static int native_place(lua_State *L) {
    error_push_place(L);
    return 1;
}

/* (wanted, a table whose keys are the valid names): `; did you mean "name"?`, or "". */
static int native_suggest(lua_State *L) {
    Suggestion suggestion = {.wanted = luaL_checkstring(L, 1)};
    luaL_checktype(L, 2, LUA_TTABLE);
    vm_offer_keys(L, 2, &suggestion);
    lua_pushstring(L, suggestion_text(&suggestion));
    return 1;
}

static int native_mark_class(lua_State *L) {
    stamp_at(L, 1)->role = ROLE_CLASS;
    return 1;
}

static int native_is_class(lua_State *L) {
    lua_pushboolean(L, has_role(L, 1, ROLE_CLASS));
    return 1;
}

static int native_serial(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)vm_from(L)->counters->serial);
    return 1;
}

/* (new, old): the first function takes the second's label and place in the order of keys. */
static int native_succeed(lua_State *L) {
    *stamp_at(L, 1) = *stamp_at(L, 2);
    return 0;
}

/* The chunk name and first line of a game's function, or nothing for any other value. */
static int native_origin(lua_State *L) {
    if (!lua_isfunction(L, 1) || lua_iscfunction(L, 1))
        return 0;
    lua_Debug info;
    lua_settop(L, 1);
    lua_getinfo(L, ">S", &info);
    if (text_starts_with(info.short_src, RUNTIME_CHUNK))
        return 0;
    lua_pushlstring(L, info.source, info.srclen);
    lua_pushinteger(L, info.linedefined);
    return 2;
}

/* Lua's own `next`, for loops whose order does not matter. */
static int native_any_next(lua_State *L) {
    lua_settop(L, 2);
    return lua_next(L, 1) ? 2 : 0;
}

static int native_metatable(lua_State *L) {
    if (!sandbox_push_metatable(L, 1))
        lua_pushnil(L);
    return 1;
}

static int call_upvalue(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, 1);
    lua_call(L, lua_gettop(L) - 1, 1);
    return 1;
}

/* Wraps a function in C, so that `return f()` keeps the frame that an error is blamed on. */
static int native_offer(lua_State *L) {
    lua_pushcclosure(L, call_upvalue, 1);
    return 1;
}

/* (name, ...): runs the runtime's file `name`.lua with this table and the other arguments. */
static int native_import(lua_State *L) {
    int count = lua_gettop(L);
    const char *path = lua_pushfstring(L, "%s.lua", lua_tostring(L, 1));
    lua_insert(L, 1);
    lua_copy(L, lua_upvalueindex(1), 2);
    vm_run_embedded(L, path, count);
    return 1;
}

void modules_lend(lua_State *L) {
    static const luaL_Reg LENT[] = {{"import", native_import},
                                    {"renew_time", native_renew_time},
                                    {"suggest", native_suggest},
                                    {0}};
    lua_pushvalue(L, -1);
    luaL_setfuncs(L, LENT, 1);
}

void modules_open(lua_State *L) {
    static const luaL_Reg NATIVE[] = {
        {"compile", native_compile},   {"run", native_run},
        {"place", native_place},       {"mark_class", native_mark_class},
        {"is_class", native_is_class}, {"serial", native_serial},
        {"succeed", native_succeed},   {"origin", native_origin},
        {"any_next", native_any_next}, {"metatable", native_metatable},
        {"offer", native_offer},       {"made_since", heap_made_since},
        {"replace", heap_replace},     {0},
    };
    luaL_newlib(L, NATIVE);
    luaopen_debug(L);
    lua_setfield(L, -2, "debug");
    modules_lend(L);
    vm_run_embedded(L, "script/reload/modules.lua", 1);
    lua_getfield(L, -1, "require");
    vm_define_global(L, "require");
    set_slot(L, SLOT_LOADER);
}

static void push_loader_field(lua_State *L, const char *name) {
    push_slot(L, SLOT_LOADER);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
}

/* Pushes a table from path to text, and a list of the paths that run by themselves. */
static void push_files(lua_State *L, const ModuleSet *set) {
    lua_newtable(L);
    lua_newtable(L);
    for (int i = 0, count = 0; i < set->sources->count; i++) {
        const Source *source = set->sources->items[i];
        if (!text_ends_with(source->path, ".lua"))
            continue;
        if (set->loads(set->context, source->path)) {
            lua_pushstring(L, source->path);
            lua_rawseti(L, -2, ++count);
        } else if (!set->may_require || !set->may_require(set->context, source->path)) {
            lua_pushboolean(L, false);
            lua_setfield(L, -3, source->path);
            continue;
        }
        lua_pushlstring(L, source->bytes, source->size);
        lua_setfield(L, -3, source->path);
    }
}

bool modules_load(lua_State *L, const ModuleSet *set, Problems *problems) {
    /* Labels given out while files load come out the same each time, and so look unedited. */
    VmCounters *counters = vm_from(L)->counters;
    uint32_t label = counters->label;
    counters->label = 0;
    push_loader_field(L, "load");
    push_files(L, set);
    ScriptError error;
    if (!vm_call(L, 2, 1, &error)) {
        problems_add(problems, "%s", error.message);
        return false;
    }
    if (label > counters->label)
        counters->label = label;
    lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i);
        problems_add(problems, "%s", lua_tostring(L, -1));
    }
    lua_pop(L, 1);
    return count == 0;
}

void modules_push_data(lua_State *L) {
    lua_createtable(L, 2, 0);
    push_loader_field(L, "modules");
    lua_rawseti(L, -2, 1);
    push_loader_field(L, "classes");
    lua_rawseti(L, -2, 2);
}
