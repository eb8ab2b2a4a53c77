/* An actor's handle, and those of its fields that are live objects. */
#include "script/bind/bindings.h"
#include "sim/fields/fields.h"

void push_actor(lua_State *L, ActorId id) {
    push_entity(L, value_actor(id));
}

ActorId check_actor_id(lua_State *L, int index) {
    return ((const EntityHandle *)userdata_check(L, index, USERDATA_ACTOR))->id;
}

Actor *check_actor(lua_State *L, int index) {
    return actor_of(check_living(L, userdata_check(L, index, USERDATA_ACTOR), "actor"));
}

static int push_input_once(lua_State *L) {
    check_actor(L, 1);
    if (lua_getiuservalue(L, 1, ENTITY_INPUT) != LUA_TNIL)
        return 1;
    push_input(L, 1);
    lua_pushvalue(L, -1);
    lua_setiuservalue(L, 1, ENTITY_INPUT);
    return 1;
}

static int push_driver(lua_State *L) {
    push_player(L, actor_player(script_of(L)->world, check_actor(L, 1)));
    return 1;
}

static int push_equipment(lua_State *L) {
    const Weapon *weapon = actor_weapon(check_actor(L, 1));
    push_instance_or_nil(L, weapon ? weapon->equipment : NULL);
    return 1;
}

static int push_brain(lua_State *L) {
    push_instance_or_nil(L, check_actor(L, 1)->controller.brain);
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

void define_actor(lua_State *L) {
    static const LiveValue live_values[] = {{"input", push_input_once},
                                            {"player", push_driver},
                                            {"brain", push_brain},
                                            {"equipment", push_equipment},
                                            {"montage", push_body_montage},
                                            {"upper_montage", push_upper_montage},
                                            {0}};
    define_entity(L, &actor_kind, actor_methods, live_values);
}
