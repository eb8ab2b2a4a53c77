/* actor.input */
#include "script/bindings.h"

typedef struct {
    Actor *actor;
    Input *input;
    int index; /* of the action or axis */
} Target;

void push_input(lua_State *L, ActorId id) {
    *(ActorId *)object_push(L, OBJECT_INPUT, sizeof id, id, 0) = id;
}

static Target check_control(lua_State *L, bool is_axis) {
    const World *world = script_of(L)->world;
    ActorId id = *(ActorId *)object_check(L, 1, OBJECT_INPUT);
    Actor *actor = actor_find(world, id);
    if (!actor)
        raise_error(L, "actor %u has been removed; check actor.valid first", id);
    const Controls *controls = &world->content->controls;
    const Control *list = is_axis ? controls->axes : controls->actions;
    int count = is_axis ? controls->axis_count : controls->action_count;
    const char *name = check_name(L, 2, is_axis ? "the axis" : "the action");
    const Control *found = content_search(list, count, sizeof *list, name);
    if (found)
        return (Target){actor, &actor->input, (int)(found - list)};
    Suggestion suggestion = {.wanted = name};
    content_offer_names(list, count, sizeof *list, &suggestion);
    raise_error(L, "content/input.json has no %s \"%s\"%s", is_axis ? "axis" : "action", name,
                suggestion_text(&suggestion));
}

static Target check_action(lua_State *L) {
    return check_control(L, false);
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
    push_number(L, (double)input_held_ticks(target.input, target.index, target.actor->clock) /
                       TICK_RATE);
    return 1;
}

static int axis(lua_State *L) {
    Target target = check_control(L, true);
    push_number(L, input_axis(target.input, target.index));
    return 1;
}

static int consume(lua_State *L) {
    Target target = check_action(L);
    double seconds = lua_isnoneornil(L, 3) ? 0 : check_number(L, 3, "the seconds", 0, HUGE_VAL);
    lua_pushboolean(
        L, input_consume(target.input, target.index, seconds * TICK_RATE, target.actor->clock));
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
    Target target = check_control(L, true);
    input_set_axis(target.input, target.index,
                   check_number(L, 3, "the axis's value", -LARGEST_NUMBER, LARGEST_NUMBER));
    return 0;
}

static int input_read(lua_State *L) {
    check_member(L, "actor.input");
    return 1;
}

void define_input(lua_State *L) {
    static const luaL_Reg methods[] = {{"pressed", pressed},   {"held", held},
                                       {"released", released}, {"held_time", held_time},
                                       {"axis", axis},         {"consume", consume},
                                       {"clear", clear},       {"press", press},
                                       {"release", release},   {"tap", tap},
                                       {"set_axis", set_axis}, {NULL, NULL}};
    object_define(L, OBJECT_INPUT, "input");
    define_members(L, (const char *[]){NULL}, methods, input_read, NULL);
}
