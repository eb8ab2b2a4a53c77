/* The actor object and its fields. */
#include "script/bind/bindings.h"
#include "sim/fields/fields.h"
#include <cjson/cJSON.h>

enum { DATA_VALUE = 1, INPUT_VALUE, USER_VALUES = INPUT_VALUE };

/* Leaves it on the stack. */
static ActorObject *create_object(lua_State *L, ActorId id) {
    ActorObject *object = object_push(L, OBJECT_ACTOR, sizeof *object, id, USER_VALUES);
    object->id = id;
    push_kept(L, script_of(L)->actors);
    lua_pushvalue(L, -2);
    lua_rawseti(L, -2, id);
    lua_pop(L, 1);
    return object;
}

void push_actor(lua_State *L, ActorId id) {
    push_kept(L, script_of(L)->actors);
    if (lua_rawgeti(L, -1, id) == LUA_TNIL && id) {
        lua_pop(L, 1);
        create_object(L, id);
    }
    lua_remove(L, -2);
}

static ActorObject *check_object(lua_State *L, int index) {
    return object_check(L, index, OBJECT_ACTOR);
}

ActorId check_actor_id(lua_State *L, int index) {
    return check_object(L, index)->id;
}

Actor *check_living(lua_State *L, const ActorObject *object) {
    if (!object->actor)
        raise_error(L, "actor %u has been removed; check actor.valid first", object->id);
    return object->actor;
}

Actor *check_actor(lua_State *L, int index) {
    return check_living(L, check_object(L, index));
}

void actor_spawned(World *world, Actor *actor, const cJSON *data) {
    lua_State *L = running_thread(world);
    Script *script = script_of(L);
    create_object(L, actor->entity.id)->actor = actor;
    lua_newtable(L);
    merge_json_edits(L, -1, NULL, actor->character->data);
    merge_json_edits(L, -1, NULL, data);
    push_kept(L, script->spawn_data);
    for (lua_pushnil(L); script->spawn_data && lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -5);
    }
    lua_pop(L, script->spawn_data ? 1 : 2);
    script->spawn_data = 0;
    lua_setiuservalue(L, -2, DATA_VALUE);
    actor->entity.script = luaL_ref(L, LUA_REGISTRYINDEX);
}

void actor_changed(World *world, Actor *actor, const Character *old) {
    lua_State *L = running_thread(world);
    push_kept(L, actor->entity.script);
    lua_getiuservalue(L, -1, DATA_VALUE);
    merge_json_edits(L, -1, old->data, actor->character->data);
    lua_pop(L, 2);
}

void actor_removed(World *world, Actor *actor) {
    lua_State *L = running_thread(world);
    push_kept(L, actor->entity.script);
    check_object(L, -1)->actor = NULL;
    lua_pop(L, 1);
}

static int push_id(lua_State *L) {
    lua_pushinteger(L, check_object(L, 1)->id);
    return 1;
}

static int push_valid(lua_State *L) {
    lua_pushboolean(L, check_object(L, 1)->actor != NULL);
    return 1;
}

static int push_data(lua_State *L) {
    check_actor(L, 1);
    lua_getiuservalue(L, 1, DATA_VALUE);
    return 1;
}

static int push_input_once(lua_State *L) {
    check_actor(L, 1);
    if (lua_getiuservalue(L, 1, INPUT_VALUE) != LUA_TNIL)
        return 1;
    push_input(L, 1);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, INPUT_VALUE);
    return 1;
}

static int push_driver(lua_State *L) {
    push_player(L, actor_player(script_of(L)->world, check_actor(L, 1)));
    return 1;
}

static int push_equipment(lua_State *L) {
    const Weapon *weapon = actor_weapon(check_actor(L, 1));
    if (weapon)
        push_instance(L, weapon->equipment);
    else
        lua_pushnil(L);
    return 1;
}

static int push_body_montage(lua_State *L) {
    push_playback(L, &check_actor(L, 1)->animator.slots[SLOT_BODY]);
    return 1;
}

static int push_upper_montage(lua_State *L) {
    push_playback(L, &check_actor(L, 1)->animator.slots[SLOT_UPPER]);
    return 1;
}

static const LiveValue live_values[] = {{"id", push_id},
                                        {"valid", push_valid},
                                        {"data", push_data},
                                        {"input", push_input_once},
                                        {"player", push_driver},
                                        {"equipment", push_equipment},
                                        {"montage", push_body_montage},
                                        {"upper_montage", push_upper_montage},
                                        {0}};

static int actor_read(lua_State *L) {
    const BoundFields *bound = &script_of(L)->actor_fields;
    int index = check_member(L, "actor");
    if (index == MEMBER_METHOD)
        return 1;
    if (bound->pushers[index])
        return bound->pushers[index](L);
    push_field(L, &check_actor(L, 1)->entity, bound->fields[index]);
    return 1;
}

static int actor_write(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    int index = check_member(L, "actor");
    if (index == MEMBER_METHOD)
        raise_read_only(L, "actor");
    write_field(L, &actor->entity, script_of(L)->actor_fields.fields[index]);
    return 0;
}

static int actor_tostring(lua_State *L) {
    const ActorObject *object = check_object(L, 1);
    lua_pushfstring(L, "actor %I (%s)", (lua_Integer)object->id,
                    object->actor ? object->actor->character->name : "removed");
    return 1;
}

void define_actor(lua_State *L) {
    const char *keys[MOST_ENTITY_FIELDS + 1];
    bind_fields(&script_of(L)->actor_fields, &actor_kind, live_values, keys);
    object_define(L, OBJECT_ACTOR, "actor");
    lua_pushcfunction(L, actor_tostring);
    lua_setfield(L, -2, "__tostring");
    define_members(L, keys, actor_methods, actor_read, actor_write);
}
