/* All the plain values that the deep hash covers, each under a path by which a person can find it.
   Keys are walked in their canonical order, so two equal games give equal listings. */
#include "script/bind/bindings.h"
#include "script/console/console.h"
#include "sim/world/object.h"

enum { LONGEST_DATA_PATH = 300, LONGEST_DATA_TEXT = 200 };

typedef struct {
    lua_State *L;
    DataVisit *visit;
    void *context;
    int seen; /* the index of a set of the tables and functions met */
    char path[LONGEST_DATA_PATH];
    bool is_stopped;
} PathWalk;

static void walk_value(PathWalk *walk, size_t length);

/* Pops the value. A path that is too long is not followed, which also bounds the depth. */
static void walk_under(PathWalk *walk, size_t length, const char *format, ...) PRINTF_LIKE(3, 4);

static void walk_under(PathWalk *walk, size_t length, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    length += (size_t)vsnprintf(walk->path + length, sizeof walk->path - length, format, arguments);
    va_end(arguments);
    if (length < sizeof walk->path && !walk->is_stopped)
        walk_value(walk, length);
    lua_pop(walk->L, 1);
}

static void walk_table(PathWalk *walk, size_t length) {
    lua_State *L = walk->L;
    int table = lua_gettop(L), key = table + 2;
    vm_push_sorted_keys(L, table);
    for (int i = 1; lua_rawgeti(L, table + 1, i) != LUA_TNIL; i++, lua_pop(L, 1)) {
        lua_pushvalue(L, key);
        lua_rawget(L, table);
        if (lua_type(L, key) == LUA_TSTRING)
            walk_under(walk, length, ".%s", lua_tostring(L, key));
        else if (lua_type(L, key) == LUA_TNUMBER)
            walk_under(walk, length, "[%.17g]", lua_tonumber(L, key));
        else
            walk_under(walk, length, "[key %d]", i);
    }
    lua_settop(L, table);
}

static bool is_first_meeting(const PathWalk *walk) {
    lua_State *L = walk->L;
    const void *address = lua_topointer(L, -1);
    bool is_first = lua_rawgetp(L, walk->seen, address) == LUA_TNIL;
    lua_pop(L, 1);
    lua_pushboolean(L, true);
    lua_rawsetp(L, walk->seen, address);
    return is_first;
}

static Value plain_value(lua_State *L, char text[LONGEST_DATA_TEXT]) {
    if (lua_isboolean(L, -1))
        return value_flag(lua_toboolean(L, -1));
    if (lua_type(L, -1) == LUA_TNUMBER)
        return lua_isinteger(L, -1) ? value_integer(lua_tointeger(L, -1))
                                    : value_number(lua_tonumber(L, -1));
    if (test_vec3(L, -1))
        return value_vector(*test_vec3(L, -1));
    if (test_entity(L, -1))
        return value_actor(test_entity(L, -1)->id);
    if (lua_type(L, -1) != LUA_TSTRING)
        return (Value){0};
    snprintf(text, LONGEST_DATA_TEXT, "%s", lua_tostring(L, -1));
    return value_text(text);
}

static void walk_value(PathWalk *walk, size_t length) {
    lua_State *L = walk->L;
    luaL_checkstack(L, 8, NULL);
    char text[LONGEST_DATA_TEXT];
    Value value = plain_value(L, text);
    if (value.type != VALUE_NIL) {
        walk->is_stopped = !walk->visit(walk->context, walk->path, value);
    } else if (lua_istable(L, -1) && is_first_meeting(walk)) {
        walk_table(walk, length);
    } else if (lua_isfunction(L, -1) && !lua_iscfunction(L, -1) && is_first_meeting(walk)) {
        const char *name;
        for (int i = 1; (name = lua_getupvalue(L, -1, i)); i++)
            walk_under(walk, length, "'s local %s", name);
    }
}

static void walk_owner(PathWalk *walk, const char *whose, const Owner *owner) {
    if (!owner || !owner->instance)
        return;
    push_kept(walk->L, owner->instance);
    walk_under(walk, 0, "%s %s: self", whose, owner->class_name ? owner->class_name : "script");
}

static void walk_entity(PathWalk *walk, const Entity *entity) {
    char whose[32];
    snprintf(whose, sizeof whose, "%s %u's", entity->kind->noun, entity->id);
    push_kept(walk->L, entity->script);
    lua_getiuservalue(walk->L, -1, ENTITY_DATA);
    walk_under(walk, 0, "%s data", whose);
    lua_pop(walk->L, 1);
    if (!entity->kind->is_actor) {
        walk_owner(walk, whose, object_of(entity)->owner);
        return;
    }
    const Controller *controller = &actor_of(entity)->controller;
    const Loadout *loadout = &actor_of(entity)->loadout;
    walk_owner(walk, whose, controller->brain);
    walk_owner(walk, whose, loadout->unarmed_action);
    for (int i = 0; i < controller->traits.count; i++)
        walk_owner(walk, whose, controller->traits.items[i]);
    for (int i = 0; i < controller->states.count; i++)
        walk_owner(walk, whose, controller->states.items[i]);
    for (int i = 0; i < loadout->weapons.count; i++) {
        walk_owner(walk, whose, loadout->weapons.items[i]->equipment);
        walk_owner(walk, whose, loadout->weapons.items[i]->action);
    }
}

void script_list_data(Script *script, DataVisit *visit, void *context) {
    lua_State *L = vm_state(script->vm);
    const World *world = script->world;
    lua_newtable(L);
    PathWalk walk = {L, visit, context, .seen = lua_gettop(L)};
    push_kept(L, script->shared);
    walk_under(&walk, 0, "world.shared");
    push_kept(L, script->progress);
    walk_under(&walk, 0, "world.progress");
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->entity.removed)
            walk_entity(&walk, &world->actors.items[i]->entity);
    for (int i = 0; i < world->objects.count; i++)
        if (!world->objects.items[i]->entity.removed)
            walk_entity(&walk, &world->objects.items[i]->entity);
    walk_owner(&walk, "the rules", world->rules);
    modules_push_data(L);
    lua_rawgeti(L, -1, 1);
    walk_under(&walk, 0, "modules");
    lua_rawgeti(L, -1, 2);
    walk_under(&walk, 0, "classes");
    console_push_variables(L);
    walk_under(&walk, 0, "console");
    lua_settop(L, walk.seen - 1);
}
