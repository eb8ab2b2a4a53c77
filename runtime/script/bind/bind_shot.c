/* Equipment:on_shot, which may edit a shot before it is traced. */
#include "script/bind/bindings.h"
#include "sim/combat/gun.h"

static Shot check_shot(lua_State *L, int table, Shot shot) {
    static const char *const keys[] = {"origin",  "direction", "pellets",      "spread",
                                       "damage",  "knockback", "trace_length", "trace_radius",
                                       "falloff", NULL};
    check_options(L, table, "the shot", keys);
    shot.origin = option_vector(L, table, "origin", shot.origin);
    Vec3 direction = option_vector(L, table, "direction", shot.direction);
    if (vec3_length(direction) == 0)
        raise_error(L, "the shot's direction must not be zero");
    if (!vec3_equal(direction, shot.direction))
        shot.direction = vec3_normalized(direction);
    if (option_push(L, table, "pellets"))
        shot.pellets = check_integer(L, -1, "pellets", 1, MOST_PELLETS);
    shot.spread = option_number(L, table, "spread", shot.spread, 0, 180);
    shot.damage = option_number(L, table, "damage", shot.damage, 0, LARGEST_NUMBER);
    shot.knockback =
        option_number(L, table, "knockback", shot.knockback, -WORLD_EXTENT, WORLD_EXTENT);
    shot.trace_length = option_number(L, table, "trace_length", shot.trace_length, 0, WORLD_EXTENT);
    shot.trace_radius = option_number(L, table, "trace_radius", shot.trace_radius, 0, WORLD_EXTENT);
    if (option_push(L, table, "falloff")) {
        if (!lua_isfunction(L, -1))
            raise_wrong_value(L, -1, "falloff", "a function of the distance");
        shot.falloff = keep_value(L, -1);
    }
    return shot;
}

/* Takes the Shot, the hook, `self` and the actor. */
static int call_and_read(lua_State *L) {
    Shot *shot = lua_touserdata(L, 1);
    push_value(L,
               VALUE_FIELDS({"origin", value_vector(vec3_kept_in_world(shot->origin))},
                            {"direction", value_vector(shot->direction)},
                            {"pellets", value_integer(shot->pellets)},
                            {"spread", value_number(shot->spread)},
                            {"damage", value_number(shot->damage)},
                            {"knockback", value_number(shot->knockback)},
                            {"trace_length", value_number(shot->trace_length)},
                            {"trace_radius", value_number(shot->trace_radius)}),
               NULL);
    lua_copy(L, -1, 1);
    lua_call(L, 3, 0);
    *shot = check_shot(L, 1, *shot);
    return 0;
}

void edit_shot(World *world, Owner *equipment, Shot *shot) {
    lua_State *L = running_thread(world);
    lua_pushcfunction(L, call_and_read);
    lua_pushlightuserdata(L, shot);
    if (push_hook(L, equipment, HOOK_ON_SHOT))
        call_checked(L, 4, 0);
    else
        lua_pop(L, 2);
}

/* Takes nil, the function and the distance. */
static int call_falloff(lua_State *L) {
    lua_call(L, 1, 1);
    lua_pushnumber(L, check_number(L, -1, "what falloff returns", 0, LARGEST_NUMBER));
    return 1;
}

double shot_falloff(World *world, ScriptRef function, double distance) {
    lua_State *L = running_thread(world);
    lua_pushcfunction(L, call_falloff);
    lua_pushnil(L);
    push_kept(L, function);
    lua_pushnumber(L, distance);
    if (!call_checked(L, 3, 1))
        return 1;
    double factor = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return factor;
}
