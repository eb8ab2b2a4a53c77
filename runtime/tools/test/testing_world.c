#include "tools/test/testing_world.h"
#include "platform/address_space.h"
#include "script/bind/bindings.h"
#include "sim/play/play.h"
#include "sim/play/player.h"
#include "sim/world/query.h"
#include "tools/test/testing.h"

enum { MOST_LEVEL_MEGABYTES = 512 };

static const Level *parse_level(lua_State *L) {
    const TestHost *host = testing_host(L);
    if (*host->level_bytes >> 20 >= MOST_LEVEL_MEGABYTES)
        raise_error(L, "this file's levels have used their limit of %d MB", MOST_LEVEL_MEGABYTES);
    Problems problems = {0};
    size_t before = memory_in_use();
    const Level *level = host->parse_level(host->context, check_json(L, 1), &problems);
    *host->level_bytes += (size_t)greater(0, (double)memory_in_use() - (double)before);
    char reason[800];
    snprintf(reason, sizeof reason, "%s", problems.count ? problems.items[0] : "");
    problems_clear(&problems);
    if (!level)
        raise_error(L, "%s", reason);
    return level;
}

static const Level *check_level(lua_State *L) {
    const Content *content = check_world(L)->content;
    if (!lua_istable(L, 1))
        return check_content(L, 1, content->levels, "level");
    const Level *level = parse_level(L);
    for (int i = 0; i < level->actor_count; i++) {
        if (lua_pushstring(L, level->actors[i].brain))
            check_class(L, -1, CLASS_BRAIN);
        lua_pop(L, 1);
    }
    for (int i = 0; i < level->object_count; i++) {
        if (lua_pushstring(L, level->objects[i].class_name))
            check_class(L, -1, CLASS_OBJECT);
        lua_pop(L, 1);
    }
    return level;
}

static int set_level(lua_State *L) {
    testing_check_in_body(L); /* the simulation may be holding hits on the present level's solids */
    const Level *level = check_level(L);
    world_set_level(binding_begin(L), level);
    binding_end(L);
    return 0;
}

static int start_rules(lua_State *L) {
    world_start_rules(binding_begin(L));
    binding_end(L);
    return 0;
}

/* (name, fields, player) */
static int send_command(lua_State *L) {
    testing_check_in_body(L);
    lua_settop(L, 3);
    Command command = check_command(L, 1);
    command.player = lua_isnil(L, 3) ? 0 : check_integer(L, 3, "the player", 1, MOST_PLAYERS) - 1;
    player_send(check_world(L), &command);
    input_tap_tell(testing_host(L)->input_tap, (LogEntry){ENTRY_COMMAND, .command = command});
    return 0;
}

/* (name, fields): the fields as plain data. */
static int command_fields(lua_State *L) {
    check_command(L, 1);
    return 1;
}

static int events(lua_State *L) {
    const EventLog *log = &check_world(L)->host->events;
    const char *kind = lua_isnoneornil(L, 1) ? NULL : check_name(L, 1, "the kind");
    EntityId id = lua_isnoneornil(L, 2) ? 0
                  : test_entity(L, 2)   ? test_entity(L, 2)->id
                                        : check_actor_id(L, 2);
    lua_newtable(L);
    for (int i = 0, count = 0; i < log->kept.count; i++) {
        const Event *event = log->kept.items[i];
        if ((!kind || strcmp(event->kind, kind) == 0) && (!id || event_is_of(event, id))) {
            push_event(L, event, push_entity);
            lua_rawseti(L, -2, ++count);
        }
    }
    return 1;
}

static int state_class(lua_State *L) {
    return classes_push(L, class_kind_name(CLASS_STATE), lua_tostring(L, 1));
}

static int level_bounds(lua_State *L) {
    Vec3 low, high;
    query_level_bounds(check_world(L), &low, &high);
    push_vec3(L, low);
    push_vec3(L, high);
    return 2;
}

/* (actor, flag): sets the `invulnerable` that lies under any override, and gives what it was. */
static int shield(lua_State *L) {
    Actor *actor = check_actor(L, 1);
    EntityField field = fields_find(actor->entity.kind, "invulnerable", FOR_WRITING);
    Value value = value_flag(lua_toboolean(L, 2));
    lua_pushboolean(L, field_underneath(&actor->entity, field).flag);
    field_set(check_world(L), &actor->entity, field, value);
    return 1;
}

void testing_world_add(lua_State *L) {
    static const luaL_Reg primitives[] = {{"level", set_level},
                                          {"rules", start_rules},
                                          {"send", send_command},
                                          {"command_fields", command_fields},
                                          {"events", events},
                                          {"state_class", state_class},
                                          {"level_bounds", level_bounds},
                                          {"shield", shield},
                                          {NULL, NULL}};
    luaL_setfuncs(L, primitives, 0);
}
