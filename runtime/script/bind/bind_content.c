/* world.content: read-only views of JSON. A view's user value is a table of its items, and a reload
   refills it, so a view that a script has kept shows the newest values. */
#include "script/bind/bindings.h"
#include <cjson/cJSON.h>

static void push_empty_view(lua_State *L) {
    userdata_push(L, USERDATA_CONTENT, 1, 0, 1);
    lua_newtable(L);
    lua_setiuservalue(L, -2, 1);
}

/* Refills the view on top of the stack, keeping the views that it already holds. */
static void fill_view(lua_State *L, const cJSON *json) {
    luaL_checkstack(L, 8, NULL);
    lua_getiuservalue(L, -1, 1);
    lua_newtable(L);
    int old_items = lua_gettop(L) - 1, items = lua_gettop(L), count = 0;
    for (const cJSON *child = json->child; child; child = child->next) {
        if (cJSON_IsObject(json))
            lua_pushstring(L, child->string);
        else
            lua_pushinteger(L, ++count);
        if (cJSON_IsObject(child) || cJSON_IsArray(child)) {
            lua_pushvalue(L, -1);
            if (lua_rawget(L, old_items) != LUA_TUSERDATA) {
                lua_pop(L, 1);
                push_empty_view(L);
            }
            fill_view(L, child);
        } else {
            push_json(L, child);
        }
        lua_rawset(L, items);
    }
    lua_setiuservalue(L, old_items - 1, 1);
    lua_pop(L, 1);
}

int world_content(lua_State *L) {
    vm_refuse_while_loading(L, "the world");
    const Content *content = script_of(L)->world->content;
    const ContentFile *file = check_content(L, 1, content->files, "content file");
    if (!file->is_parsed)
        raise_error(L, "%s could not be read", file->path);
    push_kept(L, script_of(L)->content_views);
    if (lua_getfield(L, -1, file->name) == LUA_TNIL) {
        push_empty_view(L);
        fill_view(L, file->json);
        lua_pushvalue(L, -1);
        lua_setfield(L, -4, file->name);
    }
    return 1;
}

void script_refresh_content(Script *script) {
    lua_State *L = vm_state(script->vm);
    const Content *content = script->world->content;
    push_kept(L, script->content_views);
    for (int i = 0; i < content->files.count; i++, lua_pop(L, 1))
        if (lua_getfield(L, -1, content->files.items[i].name) != LUA_TNIL)
            fill_view(L, content->files.items[i].json);
    lua_pop(L, 1);
}

static void push_items(lua_State *L) {
    userdata_check(L, 1, USERDATA_CONTENT);
    lua_getiuservalue(L, 1, 1);
}

static int view_read(lua_State *L) {
    push_items(L);
    lua_pushvalue(L, 2);
    lua_rawget(L, -2);
    return 1;
}

static int view_write(lua_State *L) {
    raise_error(L, "content is read-only; copy what you want to change into actor.data");
}

static int view_length(lua_State *L) {
    push_items(L);
    lua_pushinteger(L, (lua_Integer)lua_rawlen(L, -1));
    return 1;
}

/* Its upvalues are the items, their keys and how many have been given. */
static int view_next(lua_State *L) {
    lua_Integer position = lua_tointeger(L, lua_upvalueindex(3)) + 1;
    lua_pushinteger(L, position);
    lua_replace(L, lua_upvalueindex(3));
    lua_rawgeti(L, lua_upvalueindex(2), position);
    lua_pushvalue(L, -1);
    lua_rawget(L, lua_upvalueindex(1));
    return 2;
}

static int view_pairs(lua_State *L) {
    push_items(L);
    vm_push_sorted_keys(L, lua_gettop(L));
    lua_pushinteger(L, 0);
    lua_pushcclosure(L, view_next, 3);
    return 1;
}

void define_content_view(lua_State *L) {
    static const luaL_Reg metamethods[] = {{"__index", view_read},
                                           {"__newindex", view_write},
                                           {"__len", view_length},
                                           {"__pairs", view_pairs},
                                           {NULL, NULL}};
    userdata_define(L, USERDATA_CONTENT, "content");
    luaL_setfuncs(L, metamethods, 0);
    lua_pop(L, 1);
}
