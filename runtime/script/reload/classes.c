/* The host's view of the classes that classes.lua keeps. */
#include "script/reload/modules.h"
#include "script/vm/vm_private.h"

void classes_define_kind(lua_State *L, const char *kind) {
    push_slot(L, SLOT_LOADER);
    lua_getfield(L, -1, "define_kind");
    lua_remove(L, -2);
    lua_pushstring(L, kind);
    lua_call(L, 1, 2);
    vm_define_global(L, kind);
    push_slot(L, SLOT_ROOT_CLASSES);
    lua_pushvalue(L, -2);
    lua_setfield(L, -2, kind);
    lua_pop(L, 1);
}

/* Pushes the table from name to class. */
static void push_kind(lua_State *L, const char *kind) {
    push_slot(L, SLOT_LOADER);
    lua_getfield(L, -1, "classes");
    if (lua_getfield(L, -1, kind) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_newtable(L);
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
}

bool classes_push(lua_State *L, const char *kind, const char *name) {
    if (name)
        push_kind(L, kind);
    else
        push_slot(L, SLOT_ROOT_CLASSES);
    if (lua_getfield(L, -1, name ? name : kind) == LUA_TNIL) {
        lua_pop(L, 2);
        return false;
    }
    lua_remove(L, -2);
    return true;
}

bool classes_test(lua_State *L, int index) {
    return has_role(L, index, ROLE_CLASS);
}

void classes_push_all(lua_State *L, const char *kind) {
    push_kind(L, kind);
    vm_push_sorted_keys(L, -1);
    for (lua_Integer i = (lua_Integer)lua_rawlen(L, -1); i > 0; i--) {
        lua_rawgeti(L, -1, i);
        lua_rawget(L, -3);
        lua_rawseti(L, -2, i);
    }
    lua_remove(L, -2);
}

const char *classes_complaint(lua_State *L, const char *kind, const char *name) {
    if (classes_push(L, kind, name)) {
        lua_pop(L, 1);
        return NULL;
    }
    Suggestion suggestion = {.wanted = name};
    push_kind(L, kind);
    vm_offer_keys(L, -1, &suggestion);
    lua_pop(L, 1);
    return lua_pushfstring(L, "no script defines %s(\"%s\")%s", kind, name,
                           suggestion_text(&suggestion));
}

const char *classes_place(lua_State *L, const char *kind, const char *name) {
    push_slot(L, SLOT_LOADER);
    lua_getfield(L, -1, "class_places");
    lua_pushfstring(L, "%s %s", kind, name);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        lua_pushliteral(L, "scripts");
    }
    lua_replace(L, -3);
    lua_pop(L, 1);
    return lua_tostring(L, -1);
}

void classes_instantiate(lua_State *L) {
    lua_newtable(L);
    luaL_getmetafield(L, -2, "instance_metatable");
    lua_setmetatable(L, -2);
    lua_remove(L, -2);
}
