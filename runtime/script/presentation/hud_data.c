/* Copies of the game's own tables, from its Lua state to the presentation's. They are read raw, so
   no script of the game runs and nothing is made in its heap. */
#include "script/presentation/presentation_private.h"
#include "script/values/arguments.h"

enum { DEEPEST = 32 };

typedef struct {
    lua_State *L, *game;
    int copies; /* on the stack of L: from each table's address to its copy */
} TableCopying;

static void copy_value(TableCopying copying, int index, int depth);

static void copy_table(TableCopying copying, int index, int depth) {
    lua_State *L = copying.L, *game = copying.game;
    if (lua_rawgetp(L, copying.copies, lua_topointer(game, index)) == LUA_TTABLE)
        return;
    lua_pop(L, 1);
    if (depth == DEEPEST || !lua_checkstack(game, 3))
        raise_error(L, "the HUD cannot read tables that are nested more than %d deep", DEEPEST);
    luaL_checkstack(L, 6, NULL);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawsetp(L, copying.copies, lua_topointer(game, index));
    for (lua_pushnil(game); lua_next(game, index); lua_pop(game, 1)) {
        copy_value(copying, lua_gettop(game) - 1, depth + 1);
        copy_value(copying, lua_gettop(game), depth + 1);
        if (lua_isnil(L, -2))
            lua_pop(L, 2);
        else
            lua_rawset(L, -3);
    }
}

/* Actors, objects and players become their ids. What is not data, such as a timer, is nil. */
static void copy_other(TableCopying copying, int index) {
    const Vec3 *vector = test_vec3(copying.game, index);
    const EntityId *entity =
        userdata_test(copying.game, index, USERDATA_ACTOR); /* its first member */
    entity = entity ? entity : userdata_test(copying.game, index, USERDATA_OBJECT);
    const int *player = userdata_test(copying.game, index, USERDATA_PLAYER);
    if (vector)
        push_vec3(copying.L, *vector);
    else if (entity || player)
        lua_pushinteger(copying.L, entity ? *entity : (lua_Integer)*player + 1);
    else
        lua_pushnil(copying.L);
}

static void copy_value(TableCopying copying, int index, int depth) {
    lua_State *L = copying.L, *game = copying.game;
    switch (lua_type(game, index)) {
    case LUA_TBOOLEAN: lua_pushboolean(L, lua_toboolean(game, index)); break;
    case LUA_TSTRING: lua_pushlstring(L, lua_tostring(game, index), lua_rawlen(game, index)); break;
    case LUA_TTABLE: copy_table(copying, index, depth); break;
    case LUA_TNUMBER:
        if (lua_isinteger(game, index))
            lua_pushinteger(L, lua_tointeger(game, index));
        else
            lua_pushnumber(L, lua_tonumber(game, index));
        break;
    default: copy_other(copying, index);
    }
}

void hud_data_release(Presentation *presentation) {
    if (presentation->borrowed)
        lua_settop(presentation->borrowed, presentation->borrowed_top);
    presentation->borrowed = NULL;
}

void hud_push_data(lua_State *L, const World *world, const Entity *entity) {
    Presentation *presentation = vm_host(L);
    hud_data_release(presentation);
    lua_State *game = world->host->scripts->show_data(world, entity);
    if (!game)
        raise_error(L, "the game's scripts are too deep in calls for the HUD to read their data");
    presentation->borrowed = game;
    presentation->borrowed_top = lua_gettop(game) - 1;
    lua_newtable(L);
    copy_value((TableCopying){L, game, lua_gettop(L)}, lua_gettop(game), 0);
    lua_remove(L, -2);
    hud_data_release(presentation);
}
