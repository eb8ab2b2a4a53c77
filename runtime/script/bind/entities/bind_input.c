/* actor.input and player.input */
#include "script/bind/bindings.h"

typedef struct {
    const EntityHandle *actor; /* which its user value keeps; NULL for a player's */
    int player;
} InputObject;

typedef struct {
    Input *input;
    int32_t clock;
    int index; /* of the action or axis */
} Target;

void push_input(lua_State *L, int actor_index) {
    const EntityHandle *actor = userdata_check(L, actor_index, USERDATA_ACTOR);
    InputObject *object =
        userdata_push(L, USERDATA_INPUT, sizeof *object, (uint64_t)actor->id + MOST_PLAYERS, 1);
    object->actor = actor;
    lua_pushvalue(L, actor_index);
    lua_setiuservalue(L, -2, 1);
}

void push_player_input(lua_State *L, int player) {
    InputObject *object = userdata_push(L, USERDATA_INPUT, sizeof *object, (uint64_t)player + 1, 0);
    object->player = player;
}

static Target check_input(lua_State *L) {
    const InputObject *object = userdata_check(L, 1, USERDATA_INPUT);
    World *world = script_of(L)->world;
    if (!object->actor)
        return (Target){&world->players[object->player].input, (int32_t)world->tick, 0};
    Actor *actor = actor_of(check_living(L, object->actor, "actor"));
    return (Target){&actor->controller.input, actor->entity.clock, 0};
}

static int find_control(lua_State *L, int at, const Control *list, int count, bool is_axis) {
    const char *name = check_name(L, at, is_axis ? "the axis" : "the action");
    const Control *found = content_search(list, count, sizeof *list, name);
    if (found)
        return (int)(found - list);
    Suggestion suggestion = {.wanted = name};
    content_offer_names(list, count, sizeof *list, &suggestion);
    raise_error(L, "content/input.json has no %s \"%s\"%s", is_axis ? "axis" : "action", name,
                suggestion_text(&suggestion));
}

/* States ask for the same few names every tick, so each string's last answer is tried first. */
static int check_control(lua_State *L, int at, bool is_axis) {
    Script *script = script_of(L);
    const Controls *controls = &script->world->content->controls;
    const Control *list = is_axis ? controls->axes : controls->actions;
    int count = is_axis ? controls->axis_count : controls->action_count;
    size_t length = 0;
    const char *name = lua_type(L, at) == LUA_TSTRING ? lua_tolstring(L, at, &length) : "";
    uint8_t *guess =
        &script->control_guesses[(uintptr_t)name / 16 % sizeof script->control_guesses];
    if (*guess >= count || length == 0 || strlen(list[*guess].name) != length ||
        memcmp(list[*guess].name, name, length) != 0)
        *guess = (uint8_t)find_control(L, at, list, count, is_axis);
    return *guess;
}

static Target check_action(lua_State *L) {
    Target target = check_input(L);
    target.index = check_control(L, 2, false);
    return target;
}

static int push_bit(lua_State *L, uint64_t mask, int action) {
    lua_pushboolean(L, (mask & input_bit(action)) != 0);
    return 1;
}

static int pressed(lua_State *L) {
    Target target = check_action(L);
    return push_bit(L, target.input->now.pressed, target.index);
}

static int held(lua_State *L) {
    Target target = check_action(L);
    return push_bit(L, target.input->now.held, target.index);
}

static int released(lua_State *L) {
    Target target = check_action(L);
    return push_bit(L, target.input->now.released, target.index);
}

static int held_time(lua_State *L) {
    Target target = check_action(L);
    push_number(L, (double)input_held_ticks(target.input, target.index, target.clock) / TICK_RATE);
    return 1;
}

static int axis(lua_State *L) {
    const Input *input = check_input(L).input;
    push_number(L, input_axis(input, check_control(L, 2, true)));
    return 1;
}

static double check_yaw(lua_State *L, int index) {
    return check_number(L, index, "the yaw", -LARGEST_NUMBER, LARGEST_NUMBER);
}

Vec3 check_stick(lua_State *L, const Input *input) {
    double forward = input_axis(input, check_control(L, 2, true));
    Vec3 lean = {forward, input_axis(input, check_control(L, 3, true)), 0};
    return vec3_length(lean) > 1 ? vec3_normalized(lean) : lean;
}

static int stick(lua_State *L) {
    Vec3 lean = check_stick(L, check_input(L).input);
    push_vec3(L, vec3_turned(lean, check_yaw(L, 4)));
    return 1;
}

static double check_buffer_ticks(lua_State *L, int index) {
    bool given = !lua_isnoneornil(L, index);
    return given ? check_number(L, index, "the seconds", 0, HUGE_VAL) * TICK_RATE : 0;
}

static int any_pressed(lua_State *L) {
    Target target = check_input(L);
    lua_pushboolean(L, input_any_buffered(target.input, check_buffer_ticks(L, 2), target.clock));
    return 1;
}

static int consume(lua_State *L) {
    Target target = check_action(L);
    double ticks = check_buffer_ticks(L, 3);
    lua_pushboolean(L, input_consume(target.input, target.index, ticks, target.clock));
    return 1;
}

static int write_action(lua_State *L, void (*write)(Input *, int action)) {
    Target target = check_action(L);
    write(target.input, target.index);
    return 0;
}

static int clear(lua_State *L) {
    return write_action(L, input_clear);
}

static int press(lua_State *L) {
    return write_action(L, input_press);
}

static int release(lua_State *L) {
    return write_action(L, input_release);
}

static int tap(lua_State *L) {
    return write_action(L, input_tap);
}

static int set_axis(lua_State *L) {
    Input *input = check_input(L).input;
    int index = check_control(L, 2, true);
    input_set_axis(input, index,
                   check_number(L, 3, "the axis's value", -LARGEST_NUMBER, LARGEST_NUMBER));
    return 0;
}

static int set_stick(lua_State *L) {
    Input *input = check_input(L).input;
    int forward = check_control(L, 2, true), right = check_control(L, 3, true);
    double yaw = check_yaw(L, 4);
    Vec3 lean = vec3_turned(check_vector(L, 5, "the direction"), -yaw);
    double scale = greater(greater(fabs(lean.x), fabs(lean.y)), 1);
    input_set_axis(input, forward, lean.x / scale);
    input_set_axis(input, right, lean.y / scale);
    return 0;
}

static int input_read(lua_State *L) {
    check_member(L, "actor.input");
    return 1;
}

void define_input(lua_State *L) {
    static const luaL_Reg methods[] = {{"pressed", pressed},
                                       {"held", held},
                                       {"released", released},
                                       {"held_time", held_time},
                                       {"axis", axis},
                                       {"consume", consume},
                                       {"clear", clear},
                                       {"press", press},
                                       {"release", release},
                                       {"tap", tap},
                                       {"set_axis", set_axis},
                                       {"stick", stick},
                                       {"set_stick", set_stick},
                                       {"any_pressed", any_pressed},
                                       {NULL, NULL}};
    userdata_define(L, USERDATA_INPUT, "input");
    define_members(L, (const char *[]){NULL}, methods, input_read, NULL);
}
