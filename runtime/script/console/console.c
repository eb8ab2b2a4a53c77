#include "script/console/console.h"
#include "script/bind/bindings.h"
#include "script/console/describe.h"

static const char VARIABLES[] = "console variables";

/* __index of a line's environment, with the variables, `me` and `it` as upvalues. */
static int read_name(lua_State *L) {
    const char *name = lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL)
        return 1;
    if (strcmp(name, "me") == 0 || strcmp(name, "it") == 0) {
        lua_pushvalue(L, lua_upvalueindex(name[0] == 'm' ? 2 : 3));
        return 1;
    }
    lua_pushglobaltable(L);
    lua_pushvalue(L, 2);
    lua_gettable(L, -2);
    return 1;
}

static void push_entity_or_nil(lua_State *L, EntityId id) {
    const Entity *entity = entity_find(script_of(L)->world, id);
    push_kept(L, entity ? entity->script : 0);
}

static void push_environment(lua_State *L, int player, ActorId inspected) {
    lua_newtable(L);
    lua_createtable(L, 0, 3);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, VARIABLES);
    lua_pushvalue(L, -1);
    lua_setfield(L, -3, "__newindex");
    push_entity_or_nil(L, script_of(L)->world->players[player].actor);
    push_entity_or_nil(L, inspected);
    lua_pushcclosure(L, read_name, 3);
    lua_setfield(L, -2, "__index");
    lua_pushboolean(L, false);
    lua_setfield(L, -2, "__metatable");
    lua_setmetatable(L, -2);
}

static bool compile(lua_State *L, const char *text) {
    return luaL_loadbufferx(L, text, strlen(text), "=console", "t") == LUA_OK;
}

void console_push_line(lua_State *L, const char *text, int player, ActorId inspected) {
    int top = lua_gettop(L);
    if (!compile(L, lua_pushfstring(L, "return %s", text)) && !compile(L, text))
        lua_error(L);
    push_environment(L, player, inspected);
    lua_setupvalue(L, -2, 1);
    lua_replace(L, top + 1);
    lua_settop(L, top + 1);
}

typedef struct {
    const char *text;
    int player;
    ActorId inspected;
    char *answer;
} TypedLine;

static int run_line(lua_State *L) {
    const TypedLine *line = lua_touserdata(L, 1);
    console_push_line(L, line->text, line->player, line->inspected);
    lua_call(L, 0, LUA_MULTRET);
    for (int i = 2; i <= lua_gettop(L); i++) {
        size_t length = strlen(line->answer);
        if (length + sizeof ", ..." > LONGEST_CONSOLE_ANSWER)
            break;
        if (i > 2)
            memcpy(line->answer + length, ", ", sizeof ", ");
        describe_value(L, i, line->answer, LONGEST_CONSOLE_ANSWER);
    }
    return 0;
}

void console_run(Script *script, const char *text, int player, ActorId inspected,
                 char answer[LONGEST_CONSOLE_ANSWER]) {
    lua_State *L = running_thread(script->world);
    TypedLine line = {text, player, inspected, answer};
    answer[0] = '\0';
    lua_pushcfunction(L, run_line);
    lua_pushlightuserdata(L, &line);
    call_script(L, 1, 0);
}

void console_push_variables(lua_State *L) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, VARIABLES);
}
