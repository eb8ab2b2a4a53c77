/* The global `world`. */
#include "script/bind/bindings.h"
#include "sim/play/player.h"
#include "sim/play/spawn.h"

enum {
    FIELD_TICK,
    FIELD_TIME,
    FIELD_LEVEL,
    FIELD_PAUSED,
    FIELD_TIME_SCALE,
    FIELD_SHARED,
    FIELD_PROGRESS
};

static int spawn(lua_State *L) {
    static const char *const keys[] = {"position", "yaw", "brain", "team", "data", NULL};
    World *world = check_world(L);
    lua_settop(L, 2);
    const Character *character = check_content(L, 1, world->content->characters, "character");
    check_options(L, 2, "spawn", keys);
    Placement placement = {.position = option_vector(L, 2, "position", (Vec3){0, 0, 0})};
    placement.yaw = option_number(L, 2, "yaw", 0, -LARGEST_NUMBER, LARGEST_NUMBER);
    if (option_push(L, 2, "team"))
        placement.team = check_lasting_name(L, -1, "team");
    if (option_push(L, 2, "brain")) {
        placement.brainless = !lua_toboolean(L, -1);
        placement.brain = placement.brainless ? NULL : check_class(L, -1, CLASS_BRAIN);
    }
    if (!option_push(L, 2, "data"))
        lua_pushnil(L);
    else if (!lua_istable(L, -1))
        raise_wrong_value(L, -1, "data", "a table");
    ScriptRef data = script_of(L)->spawn_data = keep_value(L, -1);
    const Actor *actor = actor_spawn(binding_begin(L), character, &placement);
    script_of(L)->spawn_data = 0;
    script_callbacks.release(world, data);
    binding_end(L);
    if (!actor)
        raise_error(L, "the world already has its limit of %d actors", MOST_ACTORS);
    push_kept(L, actor->entity.script);
    return 1;
}

static int actors(lua_State *L) {
    const World *world = check_world(L);
    return push_entities(L, (Entity *const *)world->actors.items, world->actors.count);
}

static int actor_by_id(lua_State *L) {
    const World *world = check_world(L);
    lua_Integer id = luaL_checkinteger(L, 1);
    const Actor *actor = id > 0 && id <= UINT32_MAX ? actor_find(world, (ActorId)id) : NULL;
    push_kept(L, actor ? actor->entity.script : 0);
    return 1;
}

static int players(lua_State *L) {
    const World *world = check_world(L);
    lua_newtable(L);
    for (int i = 0, count = 0; i < MOST_PLAYERS; i++) {
        if (world->players[i].present) {
            push_player(L, i);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int player_start(lua_State *L) {
    Placement start = players_start(check_world(L));
    push_value(
        L,
        VALUE_FIELDS({"position", value_vector(start.position)}, {"yaw", value_number(start.yaw)}),
        NULL);
    return 1;
}

static int after(lua_State *L) {
    check_world(L);
    return start_timer(L, NULL, 1, false);
}

static int every(lua_State *L) {
    check_world(L);
    return start_timer(L, NULL, 1, true);
}

static int run(lua_State *L) {
    check_world(L);
    return start_task(L, NULL, 1);
}

static int on(lua_State *L) {
    check_world(L);
    return start_listener(L, NULL, 1);
}

static int projectile(lua_State *L) {
    check_world(L);
    return start_projectile(L, NULL, 1);
}

static int emit(lua_State *L) {
    check_world(L);
    return emit_event(L, NULL, 1);
}

static int draw_random(lua_State *L) {
    World *world = check_world(L);
    return vm_draw_random(L, world_stream(world, check_lasting_name(L, 1, "the stream")), 2);
}

static ScriptRef table_of(lua_State *L, int field) {
    check_world(L);
    return field == FIELD_SHARED ? script_of(L)->shared : script_of(L)->progress;
}

static void replace_table(lua_State *L, int field) {
    if (!lua_istable(L, 3))
        raise_wrong_value(L, 3, lua_tostring(L, 2), "a table");
    lua_pushvalue(L, 3);
    lua_rawseti(L, LUA_REGISTRYINDEX, table_of(L, field));
}

static int world_read(lua_State *L) {
    switch (check_member(L, "world")) {
    case FIELD_TICK: lua_pushinteger(L, check_world(L)->tick); break;
    case FIELD_TIME: lua_pushnumber(L, check_world(L)->clock.now / TICK_RATE); break;
    case FIELD_LEVEL: lua_pushstring(L, check_world(L)->level->name); break;
    case FIELD_PAUSED: lua_pushboolean(L, check_world(L)->paused); break;
    case FIELD_TIME_SCALE: push_number(L, check_world(L)->time_scale); break;
    case FIELD_SHARED: push_kept(L, table_of(L, FIELD_SHARED)); break;
    case FIELD_PROGRESS: push_kept(L, table_of(L, FIELD_PROGRESS)); break;
    default: break;
    }
    return 1;
}

static int world_write(lua_State *L) {
    switch (check_member(L, "world")) {
    case FIELD_PAUSED: check_world(L)->paused = check_flag(L, 3, "paused"); break;
    case FIELD_TIME_SCALE:
        check_world(L)->time_scale = check_number(L, 3, "time_scale", 0.05, 4);
        break;
    case FIELD_SHARED: replace_table(L, FIELD_SHARED); break;
    case FIELD_PROGRESS: replace_table(L, FIELD_PROGRESS); break;
    default: raise_read_only(L, "world");
    }
    return 0;
}

void define_world(lua_State *L) {
    static const luaL_Reg functions[] = {
        {"spawn", spawn},
        {"actors", actors},
        {"actor", actor_by_id},
        {"spawn_object", world_spawn_object},
        {"object", world_object},
        {"objects", world_objects},
        {"marker", world_marker},
        {"markers", world_markers},
        {"players", players},
        {"player_start", player_start},
        {"load_level", world_load_level},
        {"save_progress", world_save_progress},
        {"quit", world_quit},
        {"after", after},
        {"every", every},
        {"run", run},
        {"on", on},
        {"emit", emit},
        {"random", draw_random},
        {"projectile", projectile},
        {"content", world_content},
        {"trace", world_trace_shape},
        {"overlap", world_overlap},
        {"overlap_hits", world_overlap_hits},
        {"path", world_path},
        {"walkable", world_walkable},
        {"random_walkable", world_random_walkable},
        {"steer", world_steer},
        {"debug_line", world_debug_line},
        {"debug_text", world_debug_text},
        {NULL, NULL},
    };
    userdata_define(L, USERDATA_WORLD, "world");
    define_members(L,
                   (const char *[]){"tick", "time", "level", "paused", "time_scale", "shared",
                                    "progress", NULL},
                   functions, world_read, world_write);
    userdata_push(L, USERDATA_WORLD, 1, 1, 0);
    vm_define_global(L, "world");
}
