#include "tools/test/world_clearing.h"
#include "script/bind/bindings.h"
#include "sim/play/objects.h"
#include "sim/play/spawn.h"
#include "sim/sight/history.h"

static void end_listeners(World *world) {
    for (int i = 0; i < world->audiences.count; i++) {
        const Audience *audience = world->audiences.items[i];
        for (int at = 0; at < audience->listeners.count; at++)
            if (audience->listeners.items[at])
                owned_end(world, &audience->listeners.items[at]->owned);
    }
}

static void end_everything(World *world) {
    end_listeners(world);
    for (int i = 0; i < world->actors.count; i++)
        actor_remove(world, world->actors.items[i]);
    for (int i = 0; i < world->objects.count; i++)
        object_remove(world, world->objects.items[i]);
    if (world->rules)
        owner_stop(world, world->rules, -1, NULL, 0);
    for (int i = 0; i < world->projectiles.count; i++)
        if (world->projectiles.items[i])
            owned_end(world, &world->projectiles.items[i]->owned);
    while (world->clock.timers.count)
        owned_end(world, &world->clock.timers.items[0]->owned);
    owner_destroy(world, world->rules);
    actors_collect(world);
    objects_collect(world);
    history_clear(world);
}

static void empty_table(lua_State *L) {
    for (lua_pushnil(L); lua_next(L, -2); lua_rawset(L, -4)) {
        lua_copy(L, -2, -1);
        lua_pushnil(L);
    }
    lua_pop(L, 1);
}

void world_clear(Script *script) {
    World *world = script->world;
    script->is_mute = true;
    end_everything(world);
    script->is_mute = false;

    lua_State *L = running_thread(world);
    modules_restart(L);
    hooks_forget_skips(script);
    console_push_variables(L);
    empty_table(L);
    lua_newtable(L);
    lua_rawseti(L, LUA_REGISTRYINDEX, script->shared);
}
