/* Projectiles. Each lives inside its handle, whose user value is its `on_hit`. */
#include "script/bind/bindings.h"

#define DEFAULT_LIFE 10

enum { FIELD_POSITION, FIELD_VELOCITY, FIELD_STUCK, FIELD_VALID };

int start_projectile(lua_State *L, Owner *owner, int first) {
    static const char *const keys[] = {"position", "velocity", "gravity",  "radius", "life",
                                       "prop",     "source",   "collides", "on_hit", NULL};
    World *world = script_of(L)->world;
    lua_settop(L, first);
    check_options(L, first, "projectile", keys);
    if (!option_push(L, first, "position"))
        raise_error(L, "a projectile needs a position");
    if (world->projectiles.count >= MOST_PROJECTILES)
        raise_error(L, "the world already has its limit of %d projectiles", MOST_PROJECTILES);
    Projectile start = {.position = check_vector(L, -1, "position")};
    start.velocity = option_vector(L, first, "velocity", (Vec3){0, 0, 0});
    start.gravity = option_number(L, first, "gravity", 0, -WORLD_EXTENT, WORLD_EXTENT);
    start.radius = option_number(L, first, "radius", 0, 0, WORLD_EXTENT);
    start.last_tick =
        world->clock.now +
        (double)ticks_covering(option_number(L, first, "life", DEFAULT_LIFE, 0, HUGE_VAL));
    if (option_push(L, first, "prop"))
        start.prop = check_content(L, -1, world->content->props, "prop")->name;
    start.collides = option_flag(L, first, "collides", true);
    if (option_push(L, first, "source"))
        start.source = check_actor_id(L, -1);
    else if (owner && owner->entity)
        start.source = entity_actor_id(owner->entity);
    if (owner && owner->entity && owner->kind == CLASS_OBJECT)
        start.launcher = owner->entity->id;

    if (option_push(L, first, "on_hit"))
        check_callback(L, -1, NULL);
    else
        lua_pushnil(L);
    Projectile *projectile = userdata_push(L, USERDATA_PROJECTILE, sizeof *projectile, 0, 1);
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
    *projectile = start;
    projectile_launch(world, projectile, owner, keep_value(L, -1));
    return 1;
}

void projectile_hit(World *world, Projectile *projectile, const Hit *hit) {
    lua_State *L = running_thread(world);
    int top = lua_gettop(L);
    push_kept(L, projectile->owned.script);
    if (lua_getiuservalue(L, -1, 1) == LUA_TFUNCTION) {
        lua_pushvalue(L, -2);
        push_hit(L, hit);
        call_script(L, 2, 0);
    }
    lua_settop(L, top);
}

static Projectile *check_projectile(lua_State *L) {
    return userdata_check(L, 1, USERDATA_PROJECTILE);
}

static int projectile_remove(lua_State *L) {
    owned_end(script_of(L)->world, &check_projectile(L)->owned);
    return 0;
}

static int projectile_read(lua_State *L) {
    const Projectile *projectile = check_projectile(L);
    switch (check_member(L, "projectile")) {
    case FIELD_POSITION: push_vec3(L, projectile->position); break;
    case FIELD_VELOCITY: push_vec3(L, projectile->velocity); break;
    case FIELD_STUCK: lua_pushboolean(L, projectile->stuck); break;
    case FIELD_VALID: lua_pushboolean(L, projectile->owned.active); break;
    default: break;
    }
    return 1;
}

static int projectile_write(lua_State *L) {
    Projectile *projectile = check_projectile(L);
    switch (check_member(L, "projectile")) {
    case FIELD_POSITION: projectile->position = check_vector(L, 3, "position"); break;
    case FIELD_VELOCITY: projectile_set_velocity(projectile, check_vector(L, 3, "velocity")); break;
    default: raise_read_only(L, "projectile");
    }
    return 0;
}

void define_projectile(lua_State *L) {
    static const char *const fields[] = {"position", "velocity", "stuck", "valid", NULL};
    userdata_define(L, USERDATA_PROJECTILE, "projectile");
    define_members(L, fields, (luaL_Reg[]){{"remove", projectile_remove}, {NULL, NULL}},
                   projectile_read, projectile_write);
}
