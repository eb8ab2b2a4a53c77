/* The C side of modules.lua: it hands over the files, and lends powers that no script has. */
#include "script/reload/modules.h"
#include "script/reload/bulk/fold.h"
#include "script/reload/bulk/fold_reader.h"
#include "script/reload/heap.h"
#include "script/reload/outline.h"
#include "script/reload/slots.h"
#include "script/reload/spelling.h"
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
    lua_pushboolean(L, classes_test(L, 1));
    return 1;
}

/* (thing): its serial; or with no argument, the last one given out. */
static int native_serial(lua_State *L) {
    uint64_t serial = lua_isnone(L, 1) ? vm_from(L)->counters->serial : stamp_at(L, 1)->serial;
    lua_pushinteger(L, (lua_Integer)serial);
    return 1;
}

/* (begins): takes serials from the range of loads, or from that of play again. */
static int native_count_as_load(lua_State *L) {
    VmCounters *counters = vm_from(L)->counters;
    bool begins = lua_toboolean(L, 1);
    uint64_t serial = counters->serial;
    if (begins == (serial >= FIRST_SERIAL_OF_PLAY)) {
        counters->serial = counters->other_serial;
        counters->other_serial = serial;
    }
    if (begins)
        counters->serial_before_load = counters->serial;
    return 0;
}

static int native_is_new(lua_State *L) {
    const Stamp *stamp = stamp_at(L, 1);
    lua_pushboolean(L, stamp && is_of_this_load(vm_from(L)->counters, stamp->serial));
    return 1;
}

static int native_is_of_play(lua_State *L) {
    lua_pushboolean(L, vm_is_of_play(L, 1));
    return 1;
}

/* (new, old): whichever lives on has the old label, and the new place in the order of keys. */
static int native_succeed(lua_State *L) {
    Stamp *made = stamp_at(L, 1), *old = stamp_at(L, 2);
    if (made) {
        made->label = old->label;
        old->serial = made->serial;
    }
    return 0;
}

/* The path and the first and last lines of a function of a game's file, or nothing. */
static int native_origin(lua_State *L) {
    if (!lua_isfunction(L, 1) || lua_iscfunction(L, 1))
        return 0;
    lua_Debug info;
    lua_settop(L, 1);
    lua_getinfo(L, ">S", &info);
    if (info.source[0] != '@')
        return 0;
    lua_pushstring(L, info.source + 1);
    lua_pushinteger(L, info.linedefined);
    lua_pushinteger(L, info.lastlinedefined);
    return 3;
}

static int hash_piece(lua_State *L, const void *bytes, size_t size, void *hash) {
    (void)L;
    *(Hash *)hash = hash_bytes(*(Hash *)hash, bytes, size);
    return 0;
}

/* (function): a hash of it as compiled, which tells apart two that are written on one line. */
static int native_compiled(lua_State *L) {
    Hash hash = 0;
    lua_dump(L, hash_piece, &hash, true);
    lua_pushinteger(L, (lua_Integer)hash);
    return 1;
}

static int native_collect_for_loading(lua_State *L) {
    vm_collect_for_loading(vm_from(L));
    return 0;
}

/* (eagerly): whether the collector begins a cycle long before the heap has doubled. */
static int native_collect_eagerly(lua_State *L) {
    enum { EAGER_PAUSE = 112, USUAL_PAUSE = 200 };
    bool eagerly = lua_toboolean(L, 1);
    lua_gc(L, LUA_GCSETPAUSE, eagerly ? EAGER_PAUSE : USUAL_PAUSE);
    if (eagerly)
        lua_gc(L, LUA_GCCOLLECT);
    return 0;
}

/* (text): its hash. */
static int native_digest(lua_State *L) {
    lua_pushinteger(L, (lua_Integer)hash_bytes(0, lua_tostring(L, 1), lua_rawlen(L, 1)));
    return 1;
}

/* (count): an empty table with room for that many keys. */
static int native_new_map(lua_State *L) {
    lua_createtable(L, 0, (int)lua_tointeger(L, 1));
    return 1;
}

/* (table): keeps every walk of the heap out of it. */
static int native_hide(lua_State *L) {
    stamp_at(L, 1)->role = ROLE_LOADERS;
    return 0;
}

static int native_library_globals(lua_State *L) {
    sandbox_push_library_globals(L);
    return 1;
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
    lua_call(L, lua_gettop(L) - 1, LUA_MULTRET);
    return lua_gettop(L);
}

/* Wraps a function in C, so that `return f()` keeps the frame that an error is blamed on,
   and so that neither the deep hash nor a walk of the heap sees what it has captured. */
static int native_offer(lua_State *L) {
    lua_pushcclosure(L, call_upvalue, 1);
    stamp_at(L, -1)->role = ROLE_LOADERS;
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
        {"compile", native_compile},
        {"run", native_run},
        {"place", native_place},
        {"mark_class", native_mark_class},
        {"is_class", native_is_class},
        {"serial", native_serial},
        {"count_as_load", native_count_as_load},
        {"is_new", native_is_new},
        {"is_of_play", native_is_of_play},
        {"succeed", native_succeed},
        {"origin", native_origin},
        {"compiled", native_compiled},
        {"library_globals", native_library_globals},
        {"collect_for_loading", native_collect_for_loading},
        {"collect_eagerly", native_collect_eagerly},
        {"digest", native_digest},
        {"new_map", native_new_map},
        {"hide", native_hide},
        {"any_next", native_any_next},
        {"metatable", native_metatable},
        {"offer", native_offer},
        {"census", heap_census},
        {"replace", heap_replace},
        {"fold", fold_tables},
        {"take_order", fold_take_order},
        {"open_fold", fold_open},
        {"compare_folds", fold_compare},
        {"next_unkept", fold_next_unkept},
        {"fold_slots", fold_slots},
        {"refill_kept", fold_refill_kept},
        {"copy_slots", slots_copy},
        {"list_length", slots_list_length},
        {"same_value", slots_same_value},
        {"differ", slots_differ},
        {"hold_unmatched", slots_hold_unmatched},
        {"hold_undeclared", slots_hold_undeclared},
        {"spell", spelling_of},
        {"mark", outline_mark},
        {"functions", outline_functions},
        {0},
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

/* From the list of notes on top of the stack. */
static void read_notes(lua_State *L, ReloadReport *report) {
    static const char *const KINDS[] = {"applied", "left", "old code", NULL};
    for (lua_Integer i = 1; i <= (lua_Integer)lua_rawlen(L, -1); i++, lua_pop(L, 5)) {
        lua_rawgeti(L, -1, i);
        lua_getfield(L, -1, "kind");
        lua_getfield(L, -2, "path");
        lua_getfield(L, -3, "line");
        lua_getfield(L, -4, "text");
        reload_report_add(report, (NoteKind)luaL_checkoption(L, -4, NULL, KINDS),
                          lua_tostring(L, -3), (int)lua_tointeger(L, -2), lua_tostring(L, -1));
    }
}

bool modules_load(lua_State *L, const ModuleSet *set, Problems *problems) {
    /* Labels given out while files load come out the same each time, and so look unedited. */
    VmCounters *counters = vm_from(L)->counters;
    uint32_t label = counters->label;
    counters->label = 0;
    push_loader_field(L, "load");
    push_files(L, set);
    lua_pushboolean(L, set->rests_if_unedited);
    ScriptError error;
    if (!vm_call(L, 3, 2, &error)) {
        problems_add(problems, "%s", error.message);
        return false;
    }
    if (label > counters->label)
        counters->label = label;
    if (set->report)
        read_notes(L, set->report);
    lua_pop(L, 1);
    lua_Integer count = (lua_Integer)lua_rawlen(L, -1);
    for (lua_Integer i = 1; i <= count; i++, lua_pop(L, 1)) {
        lua_rawgeti(L, -1, i);
        problems_add(problems, "%s", lua_tostring(L, -1));
    }
    lua_pop(L, 1);
    return count == 0;
}

void modules_restart(lua_State *L) {
    push_loader_field(L, "restart");
    lua_call(L, 0, 0);
}

void modules_push_data(lua_State *L) {
    lua_createtable(L, 2, 0);
    push_loader_field(L, "modules");
    lua_rawseti(L, -2, 1);
    push_loader_field(L, "classes");
    lua_rawseti(L, -2, 2);
}
