/* The globals. Scripts see them, and each library, only through a sealed view: an empty table that
   reads from the real one. So the runtime's own Lua can share them, and they hold no state that a
   reload or a hash would have to know about. */
#include "base/text.h"
#include "script/vm/vm_private.h"
#include <lualib.h>

typedef struct {
    const char *name, *advice;
} Advice;

static const Advice UNDECLARED[] = {
    {"self", "define the function with a colon, as in function Dash:enter(actor)"},
    {"actor", "name it among the function's parameters, as in function Dash:enter(actor)"},
    {"world",
     "an effect script reads the game with hud.shared, and asks for changes with hud.send"},
    {"fx", "only scripts/effects/ has it, so emit an event and handle that there"},
    {"hud", "only scripts/effects/ has it, so put what it should show in world.shared"},
};

static const Advice WITHHELD[] = {
    {"collectgarbage", "memory is collected by itself"},
    {"debug", "errors come with a traceback"},
    {"dofile", "use require"},
    {"io", "keep data in content/ and write with log"},
    {"load", "use require"},
    {"loadfile", "use require"},
    {"os", "use world.time for the time"},
    {"package", "use require"},
    {"warn", "use log"},
};

static int refuse_field_write(lua_State *L) {
    return luaL_error(L, "cannot set \"%s\": %s is read-only", vm_tostring(L, 2),
                      lua_tostring(L, lua_upvalueindex(1)));
}

static int sealed_pairs(lua_State *L) {
    order_push_iterator(L, lua_upvalueindex(1));
    return 1;
}

void vm_seal(lua_State *L, const char *name) {
    int table = lua_gettop(L);
    lua_newtable(L);
    stamp_at(L, -1)->role = ROLE_SEALED;
    lua_createtable(L, 0, 4);
    lua_pushvalue(L, table);
    lua_setfield(L, -2, "__index");
    lua_pushstring(L, name);
    lua_pushcclosure(L, refuse_field_write, 1);
    lua_setfield(L, -2, "__newindex");
    lua_pushvalue(L, table);
    lua_pushcclosure(L, sealed_pairs, 1);
    lua_setfield(L, -2, "__pairs");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
    lua_replace(L, table);
}

void vm_offer_keys(lua_State *L, int table_index, Suggestion *suggestion) {
    table_index = lua_absindex(L, table_index);
    for (lua_pushnil(L); lua_next(L, table_index); lua_pop(L, 1))
        if (lua_type(L, -2) == LUA_TSTRING)
            suggestion_offer(suggestion, lua_tostring(L, -2));
}

/* A misspelt local reaches us as a global. */
static void offer_locals(lua_State *L, Suggestion *suggestion) {
    lua_Debug frame;
    if (!lua_getstack(L, 1, &frame))
        return;
    const char *name;
    for (int i = 1; (name = lua_getlocal(L, &frame, i)); i++, lua_pop(L, 1)) {
        if (name[0] != '(')
            suggestion_offer(suggestion, name);
    }
    lua_getinfo(L, "f", &frame);
    for (int i = 1; (name = lua_getupvalue(L, -1, i)); i++, lua_pop(L, 1)) {
        if (name[0] && strcmp(name, "_ENV") != 0)
            suggestion_offer(suggestion, name);
    }
    lua_pop(L, 1);
}

static int read_missing_global(lua_State *L) {
    push_slot(L, SLOT_LIBRARY_GLOBALS);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) != LUA_TNIL)
        return 1;
    Suggestion suggestion = {.wanted = vm_tostring(L, 2)};
    for (int i = 0; i < COUNT_OF(WITHHELD); i++) {
        if (strcmp(suggestion.wanted, WITHHELD[i].name) == 0)
            return luaL_error(L, "\"%s\" is not offered to scripts; %s", WITHHELD[i].name,
                              WITHHELD[i].advice);
    }
    for (int i = 0; i < COUNT_OF(UNDECLARED); i++) {
        if (strcmp(suggestion.wanted, UNDECLARED[i].name) == 0)
            return luaL_error(L, "undeclared global \"%s\"; %s", UNDECLARED[i].name,
                              UNDECLARED[i].advice);
    }
    push_slot(L, SLOT_GLOBALS);
    vm_offer_keys(L, -1, &suggestion);
    offer_locals(L, &suggestion);
    return luaL_error(L, "undeclared global \"%s\"%s", suggestion.wanted,
                      suggestion_text(&suggestion));
}

static int refuse_global_write(lua_State *L) {
    Suggestion suggestion = {.wanted = vm_tostring(L, 2)};
    push_slot(L, SLOT_GLOBALS);
    lua_pushvalue(L, 2);
    if (lua_rawget(L, -2) != LUA_TNIL)
        return luaL_error(L, "cannot assign the global \"%s\"; declare a local", suggestion.wanted);
    offer_locals(L, &suggestion);
    return luaL_error(L, "cannot assign the undeclared global \"%s\"%s", suggestion.wanted,
                      suggestion.best[0] ? suggestion_text(&suggestion) : "; declare it local");
}

void vm_define_global(lua_State *L, const char *name) {
    push_slot(L, SLOT_GLOBALS);
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

static int read_library_global(lua_State *L) {
    if (lua_type(L, 2) == LUA_TSTRING && strcmp(lua_tostring(L, 2), "_G") == 0) {
        lua_pushvalue(L, 1);
        return 1;
    }
    push_slot(L, SLOT_GLOBALS);
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    return 1;
}

void sandbox_push_library_globals(lua_State *L) {
    lua_newtable(L);
    lua_createtable(L, 0, 3);
    lua_pushcfunction(L, read_library_global);
    lua_setfield(L, -2, "__index");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
    lua_pushvalue(L, -1);
    set_slot(L, SLOT_LIBRARY_GLOBALS);
}

void sandbox_refuse_finalizer(lua_State *L) {
    luaL_error(L, "__gc is not offered to scripts: collection differs from run to run");
}

bool sandbox_push_metatable(lua_State *L, int index) {
    if (!lua_getmetatable(L, index))
        return false;
    if (!has_role(L, -1, ROLE_GUARD) && !has_role(L, -1, ROLE_TRIPWIRE))
        return true;
    lua_pop(L, 1);
    return false;
}

bool vm_has_metatable(lua_State *L, int index) {
    bool has = sandbox_push_metatable(L, index);
    lua_pop(L, has);
    return has;
}

void sandbox_rawset(lua_State *L, int table) {
    if (lua_getmetatable(L, table)) {
        bool is_guarded = has_role(L, -1, ROLE_GUARD);
        lua_pop(L, 1);
        const char *key = is_guarded && lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        if (strcmp(key, "__gc") == 0)
            sandbox_refuse_finalizer(L);
        if (strcmp(key, "__mode") == 0) {
            lua_pop(L, 2);
            return;
        }
        if (!lua_isnil(L, -1))
            order_note_new_key(L, table);
    }
    lua_rawset(L, table);
}

static int base_rawset(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checkany(L, 3);
    luaL_argcheck(L, !has_role(L, 1, ROLE_SEALED), 1, "the table is read-only");
    lua_settop(L, 3);
    sandbox_rawset(L, 1);
    return 1;
}

static int base_getmetatable(lua_State *L) {
    luaL_checkany(L, 1);
    if (sandbox_push_metatable(L, 1))
        luaL_getmetafield(L, 1, "__metatable");
    else
        lua_pushnil(L);
    return 1;
}

/* A weak table would show when the collector ran, so __mode is taken out and the table stays
   strong. Lua heeds one that is added later, so a plain metatable is given a guard against that. */
static void vet_metatable(lua_State *L, int index) {
    lua_pushliteral(L, "__gc");
    if (lua_rawget(L, index) != LUA_TNIL)
        sandbox_refuse_finalizer(L);
    lua_pushliteral(L, "__mode");
    if (lua_rawget(L, index) != LUA_TNIL) {
        lua_pushliteral(L, "__mode");
        lua_pushnil(L);
        lua_rawset(L, index);
    }
    if (!sandbox_push_metatable(L, index)) {
        push_slot(L, SLOT_METATABLE_GUARD);
        lua_setmetatable(L, index);
    }
}

static int base_setmetatable(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_argexpected(L, lua_isnil(L, 2) || lua_istable(L, 2), 2, "nil or table");
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL)
        return luaL_error(L, "cannot change a protected metatable");
    if (lua_istable(L, 2))
        vet_metatable(L, 2);
    lua_settop(L, 2);
    lua_setmetatable(L, 1);
    return 1;
}

static void push_labelled(lua_State *L, int index) {
    Stamp *stamp = stamp_at(L, index);
    if (!stamp) {
        lua_pushfstring(L, "%s: built-in", luaL_typename(L, index));
        return;
    }
    while (!stamp->label)
        stamp->label = ++vm_from(L)->counters->label;
    int name_type = luaL_getmetafield(L, index, "__name");
    const char *name = name_type == LUA_TSTRING ? lua_tostring(L, -1) : luaL_typename(L, index);
    lua_pushfstring(L, "%s: #%d", name, (int)stamp->label);
    if (name_type != LUA_TNIL)
        lua_remove(L, -2);
}

const char *vm_tostring(lua_State *L, int index) {
    index = lua_absindex(L, index);
    if (lua_isstring(L, index) || lua_isboolean(L, index) || lua_isnil(L, index))
        return luaL_tolstring(L, index, NULL);
    if (!luaL_callmeta(L, index, "__tostring"))
        push_labelled(L, index);
    else if (!lua_isstring(L, -1))
        luaL_error(L, "'__tostring' must return a string");
    return lua_tostring(L, -1);
}

static int base_tostring(lua_State *L) {
    luaL_checkany(L, 1);
    vm_tostring(L, 1);
    return 1;
}

static int base_log(lua_State *L) {
    enum { LONGEST_LINE = 65536 };
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1)
            luaL_addchar(&line, '\t');
        vm_tostring(L, i);
        luaL_addvalue(&line);
    }
    luaL_pushresult(&line);
    if (lua_rawlen(L, -1) > LONGEST_LINE) {
        const char *text = lua_tostring(L, -1);
        lua_pushlstring(L, text, text_fitting_size(text, LONGEST_LINE));
        lua_pushliteral(L, " ...");
        lua_concat(L, 2);
    }
    const VmSetup *setup = &vm_from(L)->setup;
    if (setup->log)
        setup->log(setup->host, lua_tostring(L, -1));
    return 0;
}

static void open_base(lua_State *L) {
    static const char *const KEPT[] = {"_VERSION", "assert", "error",  "ipairs",   "rawequal",
                                       "rawget",   "rawlen", "select", "tonumber", "type"};
    static const luaL_Reg OURS[] = {
        {"getmetatable", base_getmetatable},
        {"setmetatable", base_setmetatable},
        {"rawset", base_rawset},
        {"tostring", base_tostring},
        {"log", base_log},
        {"print", base_log},
        {0},
    };
    lua_pushcfunction(L, luaopen_base);
    lua_call(L, 0, 1);
    for (int i = 0; i < COUNT_OF(KEPT); i++) {
        lua_getfield(L, -1, KEPT[i]);
        lua_setfield(L, -3, KEPT[i]);
    }
    lua_pop(L, 1);
    luaL_setfuncs(L, OURS, 0);

    push_slot(L, SLOT_METATABLE_GUARD);
    stamp_at(L, -1)->role = ROLE_GUARD;
    lua_pushcfunction(L, base_rawset);
    lua_setfield(L, -2, "__newindex");
    lua_pop(L, 1);
}

void sandbox_open(lua_State *L) {
    push_slot(L, SLOT_GLOBALS);
    open_base(L);
    sandbox_open_control(L);
    sandbox_open_libraries(L);
    order_open(L);
    vec3_open(L);

    lua_createtable(L, 0, 1);
    lua_pushcfunction(L, read_missing_global);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, -2);
    vm_seal(L, "_G");
    lua_getmetatable(L, -1);
    lua_pushcfunction(L, refuse_global_write);
    lua_setfield(L, -2, "__newindex");
    lua_pop(L, 1);
    lua_pushvalue(L, -1);
    vm_define_global(L, "_G");
    lua_rawseti(L, LUA_REGISTRYINDEX, LUA_RIDX_GLOBALS);
}
