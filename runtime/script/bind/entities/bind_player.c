/* The player object. There is one for each number, made at the start. */
#include "script/bind/bindings.h"
#include "sim/play/player.h"

enum { FIELD_ID, FIELD_ACTOR, FIELD_INPUT, FIELD_NAME };

void push_player(lua_State *L, int player) {
    push_kept(L, player < 0 ? 0 : script_of(L)->players[player]);
}

static int check_player(lua_State *L) {
    return *(int *)userdata_check(L, 1, USERDATA_PLAYER);
}

static int possess(lua_State *L) {
    World *world = check_world(L);
    int player = check_player(L);
    if (!world->players[player].present)
        raise_error(L, "player %d has left", player + 1);
    player_possess(world, player, lua_isnoneornil(L, 2) ? NULL : check_actor(L, 2));
    return 0;
}

static int player_read(lua_State *L) {
    int player = check_player(L), field = check_member(L, "player");
    if (field == FIELD_ID)
        lua_pushinteger(L, player + 1);
    else if (field == FIELD_ACTOR)
        push_actor(L, script_of(L)->world->players[player].actor);
    else if (field == FIELD_INPUT)
        lua_getiuservalue(L, 1, 1);
    else if (field == FIELD_NAME)
        lua_pushstring(L, player_name(script_of(L)->world, player));
    return 1;
}

void command_given(World *world, Owner *rules, const Command *command) {
    lua_State *L = running_thread(world);
    if (!push_hook(L, rules, HOOK_ON_COMMAND))
        return;
    lua_pop(L, 1);
    push_player(L, command->player);
    lua_pushstring(L, command->name);
    push_plain_data(L, command->fields);
    call_script(L, 4, 0);
}

void define_player(lua_State *L) {
    userdata_define(L, USERDATA_PLAYER, "player");
    define_members(L, (const char *[]){"id", "actor", "input", "name", NULL},
                   (luaL_Reg[]){{"possess", possess}, {NULL, NULL}}, player_read, NULL);
    for (int player = 0; player < MOST_PLAYERS; player++) {
        *(int *)userdata_push(L, USERDATA_PLAYER, sizeof player, (uint64_t)player + 1, 1) = player;
        push_player_input(L, player);
        lua_setiuservalue(L, -2, 1);
        script_of(L)->players[player] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
}
