/* What look.lua needs of C. A frame is its number in the stack, from 1; any other has no variables.
 */
#include "script/console/console.h"
#include "sim/world/object.h"
#include "tools/debug/debugger_private.h"

static const VmFrame *frame_at(lua_State *L, int index) {
    const Debugger *debugger = lua_touserdata(L, lua_upvalueindex(1));
    lua_Integer number = lua_tointeger(L, index);
    return number >= 1 && number <= debugger->frames.count ? &debugger->frames.items[number - 1]
                                                           : NULL;
}

/* (frame, upvalues) */
static int variables(lua_State *L) {
    evaluation_push_variables(L, frame_at(L, 1), lua_toboolean(L, 2));
    return 2;
}

/* (frame, text, may_be_statement) */
static int compile(lua_State *L) {
    evaluation_push(L, luaL_checkstring(L, 2), frame_at(L, 1), lua_toboolean(L, 3));
    return 1;
}

/* (value, is_whole) */
static int describe(lua_State *L) {
    char text[LONGEST_CONSOLE_ANSWER] = "";
    describe_value(L, 1, text, lua_toboolean(L, 2) ? sizeof text : LONGEST_VALUE);
    lua_pushstring(L, text);
    return 1;
}

static int type_name(lua_State *L) {
    lua_pushstring(L, userdata_type_name(L, 1));
    return 1;
}

/* (value): its table, for a table or for content; and its keys in order. */
static int items(lua_State *L) {
    lua_settop(L, 1);
    if (userdata_test(L, 1, USERDATA_CONTENT))
        lua_getiuservalue(L, 1, 1);
    if (!lua_istable(L, -1))
        return 0;
    vm_push_sorted_keys(L, lua_gettop(L));
    return 2;
}

/* (object): a table of its members, in which those that are fields have their order. */
static int members(lua_State *L) {
    return luaL_getmetafield(L, 1, "__newindex") == LUA_TFUNCTION && lua_getupvalue(L, -1, 1) &&
           lua_istable(L, -1);
}

/* (table): what it inherits from, if that is a table. */
static int parent(lua_State *L) {
    return luaL_getmetafield(L, 1, "__index") == LUA_TTABLE;
}

/* (table): such as `State Idle`, if it is the `self` of a script. */
static int class_of(lua_State *L) {
    push_kept(L, script_of(L)->owners);
    lua_pushvalue(L, 1);
    lua_rawget(L, -2);
    const Owner *owner = lua_touserdata(L, -1);
    if (owner)
        lua_pushfstring(L, "%s%s%s", class_kind_name(owner->kind), owner->class_name ? " " : "",
                        owner->class_name ? owner->class_name : "");
    return 1;
}

/* (function): "path:line", if it is the game's. */
static int place_of(lua_State *L) {
    lua_Debug function;
    lua_settop(L, 1);
    if (!lua_getinfo(L, ">S", &function) || function.source[0] != '@')
        return 0;
    lua_pushfstring(L, "%s:%d", function.source + 1, function.linedefined);
    return 1;
}

static void push_self(lua_State *L, Owner *owner) {
    if (!owner || !owner->instance)
        return;
    push_kept(L, owner->instance);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
}

/* (actor, object or world): the `self` of each script that it is running. */
static int scripts_of(lua_State *L) {
    const EntityHandle *handle = test_entity(L, 1);
    const Entity *entity = handle ? handle->entity : NULL;
    lua_newtable(L);
    if (userdata_test(L, 1, USERDATA_WORLD))
        push_self(L, script_of(L)->world->rules);
    if (entity && !entity->kind->is_actor)
        push_self(L, object_of(entity)->owner);
    if (entity && entity->kind->is_actor) {
        const Controller *controller = &actor_of(entity)->controller;
        push_self(L, controller->state);
        push_self(L, controller->action);
        for (int i = 0; i < controller->traits.count; i++)
            push_self(L, controller->traits.items[i]->running ? controller->traits.items[i] : NULL);
    }
    return 1;
}

/* (entity, key): whether the runtime holds that field as a plain value. */
static int is_plain_field(lua_State *L) {
    const EntityHandle *handle = test_entity(L, 1);
    const Entity *entity = handle ? handle->entity : NULL;
    const PartField *row =
        entity ? fields_find(entity->kind, luaL_checkstring(L, 2), FOR_SCRIPTS).row : NULL;
    lua_pushboolean(L, row && (row->read || row->is_stored));
    return 1;
}

/* (table): its serial, and the tick of the level load that it belongs to; nothing if it was made by
   the debugger's own looking. */
static int identify(lua_State *L) {
    uint64_t serial = vm_serial(L, 1);
    if (serial >= vm_thread_serial(L))
        return 0;
    lua_pushinteger(L, (lua_Integer)serial);
    lua_pushinteger(L, script_of(L)->world->start_tick);
    return 2;
}

void look_push_natives(lua_State *L, Debugger *debugger) {
    static const luaL_Reg NATIVES[] = {
        {"variables", variables},
        {"compile", compile},
        {"describe", describe},
        {"type_name", type_name},
        {"items", items},
        {"members", members},
        {"parent", parent},
        {"class_of", class_of},
        {"place_of", place_of},
        {"scripts_of", scripts_of},
        {"is_plain_field", is_plain_field},
        {"identify", identify},
        {0},
    };
    luaL_newlibtable(L, NATIVES);
    lua_pushlightuserdata(L, debugger);
    luaL_setfuncs(L, NATIVES, 1);
}
