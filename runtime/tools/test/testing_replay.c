#include "tools/test/testing_replay.h"
#include "script/bind/bindings.h"
#include "script/console/console.h"
#include "sim/data/plain_data.h"
#include "sim/play/player.h"
#include "sim/world/object.h"
#include "timeline/game/level_load.h"
#include <stdlib.h>

/* Every primitive has these as upvalues. */
static TickInput *input_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static const TestHost *host_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(2));
}

static int check_player(lua_State *L, int index) {
    return check_integer(L, index, "the player", 1, MOST_PLAYERS) - 1;
}

/* (seed): makes the test's world like a game's before its level is set. */
static int begin_game(lua_State *L) {
    World *world = check_world(L);
    if (world->tick > 0 || world->last_entity > 0 || world->rules)
        raise_error(L, "t:replay starts the game, so nothing may be spawned or stepped before it");
    world->seed = (uint64_t)luaL_checkinteger(L, 1);
    world->random = (Random){world->seed};
    world->players[0].present = false;
    return 0;
}

static const char *check_player_name(lua_State *L, int index) {
    const char *name = check_name(L, index, "a player's name");
    if (!label_is_sound(name, LONGEST_PLAYER_NAME))
        raise_error(L, "a player's name must be one line of 1 to %d bytes", LONGEST_PLAYER_NAME);
    return name;
}

/* (player, name) */
static int name_player(lua_State *L) {
    LogEntry entry = {ENTRY_NAME, .name = {check_player(L, 1), check_player_name(L, 2)}};
    player_set_name(check_world(L), entry.name.player, entry.name.text);
    input_tap_tell(host_of(L)->input_tap, entry);
    return 0;
}

/* (level, mask, from, names): begins play as a level load does. What the players hold is set. */
static int begin_from(lua_State *L) {
    World *world = check_world(L);
    const Level *level = check_content(L, 1, world->content->levels, "level");
    Carryover carried = {.marker = option_name(L, 3, "start"), .input = *input_of(L)};
    carried.tick = (int64_t)option_number(L, 3, "tick", 0, 0, LARGEST_NUMBER);
    carried.last_entity = (EntityId)option_number(L, 3, "last_id", 0, 0, LARGEST_NUMBER);
    if (carried.marker)
        check_marker(L, level, carried.marker);
    for (int i = 0; i < MOST_PLAYERS; i++)
        carried.names[i] = lua_geti(L, 4, i + 1) == LUA_TNIL ? NULL : check_player_name(L, -1);
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    lua_getfield(L, 3, "progress");
    carried.progress = check_plain_data(L, -1, (PlainUse){"progress", "saved", LARGEST_PROGRESS});
    LogStart start = {world->seed, level->name, (uint16_t)luaL_checkinteger(L, 2),
                      .carried = carried};
    input_tap_tell(host_of(L)->input_tap, (LogEntry){ENTRY_START, .start = start});
    level_load_begin(world, script_of(L), level, start.players, &carried, true);
    binding_begin(L); /* to raise the error of any hook that failed */
    binding_end(L);
    return 0;
}

/* (mask) */
static int admit_players(lua_State *L) {
    input_of(L)->present = (uint16_t)luaL_checkinteger(L, 1);
    const World *world = check_world(L);
    input_tap_tell(
        host_of(L)->input_tap,
        (LogEntry){ENTRY_START, .start = {.seed = world->seed,
                                          .level = world->level->name ? world->level->name : "",
                                          .players = input_of(L)->present}});
    players_set_present(binding_begin(L), input_of(L)->present);
    binding_end(L);
    return 0;
}

/* (present, driven): for the coming ticks. */
static int set_masks(lua_State *L) {
    TickInput *input = input_of(L);
    input->present = (uint16_t)luaL_checkinteger(L, 1);
    input->driven = (uint16_t)luaL_checkinteger(L, 2);
    return 0;
}

/* After a tick: its presses are over, and a player who was not driven starts again from rest. */
static int end_tick(lua_State *L) {
    TickInput *input = input_of(L);
    for (int i = 0; i < MOST_PLAYERS; i++) {
        input->frames[i].pressed = 0;
        if (!(input->driven >> i & 1))
            input->frames[i] = (InputFrame){0};
    }
    return 0;
}

static Name check_control(lua_State *L, const char *what) {
    return names_find(check_world(L)->content->names, check_name(L, 2, what));
}

/* (player, action, pressed, held): whether the game has the action. */
static int set_action(lua_State *L) {
    InputFrame *frame = &input_of(L)->frames[check_player(L, 1)];
    int action =
        controls_find_action(&check_world(L)->content->controls, check_control(L, "the action"));
    uint64_t bit = action < 0 ? 0 : input_bit(action);
    frame->pressed |= lua_toboolean(L, 3) ? bit : 0;
    frame->held = lua_toboolean(L, 4) ? frame->held | bit : frame->held & ~bit;
    lua_pushboolean(L, action >= 0);
    return 1;
}

/* (player, axis, value): whether the game has the axis. */
static int set_axis(lua_State *L) {
    InputFrame *frame = &input_of(L)->frames[check_player(L, 1)];
    int axis = controls_find_axis(&check_world(L)->content->controls, check_control(L, "the axis"));
    double value = check_number(L, 3, "an axis", -1, 1);
    if (axis >= 0)
        frame->axes[axis] = (int16_t)round(value * AXIS_STEPS);
    lua_pushboolean(L, axis >= 0);
    return 1;
}

/* (player, yaw, pitch, is_look) */
static int set_aim(lua_State *L) {
    InputFrame *frame = &input_of(L)->frames[check_player(L, 1)];
    double yaw = check_number(L, 2, "the aim's yaw", -360, 360);
    frame->is_look = lua_toboolean(L, 4);
    double steepest = frame->is_look ? 360 : 90;
    double pitch = check_number(L, 3, "the aim's pitch", -steepest, steepest);
    frame->yaw = (int32_t)round(yaw * AIM_STEPS_PER_DEGREE);
    frame->pitch = (int32_t)round(pitch * AIM_STEPS_PER_DEGREE);
    return 0;
}

/* (player, delay, age), in ticks. */
static int set_lag(lua_State *L) {
    InputFrame *frame = &input_of(L)->frames[check_player(L, 1)];
    double most = (double)MOST_LAG_STEPS / LAG_STEPS_PER_TICK;
    frame->delay = (uint16_t)round(check_number(L, 2, "a lag", 0, most) * LAG_STEPS_PER_TICK);
    frame->age = (uint16_t)round(check_number(L, 3, "a lag", 0, most) * LAG_STEPS_PER_TICK);
    return 0;
}

/* (player, text, inspected id): the line as a function. */
static int console_line(lua_State *L) {
    int player = check_player(L, 1);
    ActorId inspected = (ActorId)check_integer(L, 3, "`it`", 0, INT32_MAX);
    input_tap_tell(
        host_of(L)->input_tap,
        (LogEntry){ENTRY_CONSOLE, .console = {luaL_checkstring(L, 2), player, inspected}});
    console_push_line(L, luaL_checkstring(L, 2), player, inspected);
    return 1;
}

/* (actor), which may have been removed. */
static int id_of(lua_State *L) {
    lua_pushinteger(L, check_actor_id(L, 1));
    return 1;
}

/* (object), likewise. */
static int label_of(lua_State *L) {
    const EntityHandle *handle = userdata_check(L, 1, USERDATA_OBJECT);
    lua_pushstring(L, handle->entity ? object_label(object_of(handle->entity)) : handle->label);
    return 1;
}

static int is_updating(lua_State *L) {
    lua_pushboolean(L, host_of(L)->accept_rows != NULL);
    return 1;
}

/* Takes over `problem`, which may be NULL. */
static void raise_if_any(lua_State *L, char *problem) {
    char reason[800];
    snprintf(reason, sizeof reason, "%s", problem ? problem : "");
    free(problem);
    if (reason[0])
        raise_error(L, "%s", reason);
}

/* (rows): rewrites the running t:expect, and gives its place. */
static int accept_rows(lua_State *L) {
    const char *rows = luaL_checkstring(L, 1);
    ScriptError *place = &script_of(L)->latest_error;
    vm_blame(L, "", place);
    lua_pushfstring(L, "%s:%d", place->path, place->line);
    raise_if_any(L, host_of(L)->accept_rows(host_of(L)->context, place->path, place->line, rows));
    return 1;
}

static int is_forced(lua_State *L) {
    lua_pushboolean(L, host_of(L)->forces_update);
    return 1;
}

static int inspected_id(lua_State *L) {
    lua_pushinteger(L, host_of(L)->inspected);
    return 1;
}

/* The path of the file that the first argument names, in the folder of the one that is running. */
static const char *push_path_beside(lua_State *L) {
    const char *name = check_name(L, 1, "the name of a file beside the test");
    ScriptError *place = &script_of(L)->latest_error;
    vm_blame(L, "", place);
    lua_pushlstring(L, place->path, (size_t)(text_after_last(place->path, "/") - place->path));
    return lua_pushfstring(L, "%s%s", lua_tostring(L, -1), name);
}

/* (name, text) */
static int accept_paths(lua_State *L) {
    const char *text = luaL_checkstring(L, 2), *path = push_path_beside(L);
    raise_if_any(L, host_of(L)->accept_paths(host_of(L)->context, path, text));
    return 0;
}

/* (name, may be missing): that file, as a function. */
static int compile_beside(lua_State *L) {
    bool may_be_missing = lua_toboolean(L, 2);
    const char *path = push_path_beside(L);
    const Source *source = sources_find(check_world(L)->content->sources, path);
    if (!source && may_be_missing)
        return 0;
    if (!source)
        raise_error(L, "there is no file %s; this test's inputs must stay beside it", path);
    if (!vm_compile(L, source->bytes, source->size, lua_pushfstring(L, "@%s", path)))
        lua_error(L);
    return 1;
}

/* (name, ...): what one of the modules of recorded tests returns. */
static int load_module(lua_State *L) {
    char path[80];
    snprintf(path, sizeof path, "tools/recorded/%s.lua", luaL_checkstring(L, 1));
    vm_run_embedded(L, path, lua_gettop(L) - 1);
    return 1;
}

/* (compare) */
static int open_module(lua_State *L) {
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_pushvalue(L, 1);
    vm_run_embedded(L, "tools/recorded/replay.lua", 2);
    return 1;
}

const TickInput *testing_replay_push(lua_State *L, const TestHost *host) {
    static const luaL_Reg primitives[] = {{"begin", begin_game},
                                          {"begin_from", begin_from},
                                          {"name", name_player},
                                          {"admit", admit_players},
                                          {"masks", set_masks},
                                          {"action", set_action},
                                          {"axis", set_axis},
                                          {"aim", set_aim},
                                          {"lag", set_lag},
                                          {"console", console_line},
                                          {"updating", is_updating},
                                          {"accept", accept_rows},
                                          {"accept_paths", accept_paths},
                                          {"id_of", id_of},
                                          {"label_of", label_of},
                                          {"end_tick", end_tick},
                                          {"forced", is_forced},
                                          {"inspected", inspected_id},
                                          {"beside", compile_beside},
                                          {"load", load_module},
                                          {NULL, NULL}};
    TickInput *input = arena_alloc(script_of(L)->world->host->arena, sizeof *input);
    input->present = 1;
    luaL_newlibtable(L, primitives);
    lua_pushlightuserdata(L, input);
    lua_pushlightuserdata(L, (void *)host);
    luaL_setfuncs(L, primitives, 2);
    lua_pushcclosure(L, open_module, 1);
    return input;
}
