/* Giving an actor traits, and taking them away. */
#include "script/bind/bindings.h"
#include "sim/combat/trait.h"

int actor_add_trait(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    Name name = check_class(L, 2, CLASS_TRAIT);
    ScriptRef arguments = keep_value(L, 3);
    World *world = binding_begin(L);
    const char *refusal = trait_add(world, actor, name, arguments);
    script_callbacks.release(world, arguments);
    binding_end(L);
    return push_refusal(L, refusal);
}

/* NULL if the actor does not have it. */
static Owner *check_trait(lua_State *L) {
    const Actor *actor = check_actor(L, 1);
    return trait_find(actor, check_class(L, 2, CLASS_TRAIT));
}

int actor_remove_trait(lua_State *L) {
    Owner *trait = check_trait(L);
    if (trait) {
        trait_end(binding_begin(L), trait);
        binding_end(L);
    }
    lua_pushboolean(L, trait != NULL);
    return 1;
}

int actor_trait(lua_State *L) {
    push_instance_or_nil(L, check_trait(L));
    return 1;
}

/* Whether the first argument was a `self`, until its class started again or its actor went. */
static bool is_former_self(lua_State *L) {
    lua_settop(L, 1);
    if (luaL_getmetafield(L, 1, "__metatable") == LUA_TNIL || !classes_test(L, -1))
        return false;
    push_kept(L, script_of(L)->owners);
    lua_pushvalue(L, 1);
    return lua_rawget(L, -2) == LUA_TNIL;
}

/* Harmless on one that has stopped, since several hooks may each want to end it. */
int trait_finish(lua_State *L) {
    if (is_former_self(L))
        return 0;
    Owner *trait = check_self(L);
    if (trait->kind != CLASS_TRAIT)
        raise_error(L, "only Trait classes have this method");
    trait_end(binding_begin(L), trait);
    binding_end(L);
    return 0;
}
