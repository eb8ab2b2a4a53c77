/* The script side of each Owner, and the table through which the simulation calls it. */
#include "platform/watchdog.h"
#include "script/bind/bindings.h"

static Script *script_in(const World *world) {
    return world->host->script_context;
}

static void push_class(lua_State *L, const Owner *owner) {
    if (!classes_push(L, class_kind_name(owner->kind), owner->class_name))
        classes_push(L, class_kind_name(owner->kind), NULL);
}

/* Pops the instance. */
static void map_instance(lua_State *L, Owner *owner) {
    push_kept(L, script_of(L)->owners);
    lua_insert(L, -2);
    if (owner)
        lua_pushlightuserdata(L, owner);
    else
        lua_pushnil(L);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

void push_instance(lua_State *L, Owner *owner) {
    if (owner->instance) {
        lua_rawgeti(L, LUA_REGISTRYINDEX, owner->instance);
        return;
    }
    push_class(L, owner);
    classes_instantiate(L);
    if (owner->params) {
        lua_pushliteral(L, "params");
        push_editable_json(L, owner->params);
        lua_rawset(L, -3);
    }
    owner->instance = keep_value(L, -1);
    lua_pushvalue(L, -1);
    map_instance(L, owner);
}

void push_instance_or_nil(lua_State *L, Owner *owner) {
    if (owner)
        push_instance(L, owner);
    else
        lua_pushnil(L);
}

void push_self_and_actor(lua_State *L, Owner *owner) {
    push_instance(L, owner);
    push_kept(L, owner->entity ? owner->entity->script : 0);
}

bool push_hook(lua_State *L, Owner *owner, Hook hook) {
    push_instance(L, owner);
    lua_rawgeti(L, LUA_REGISTRYINDEX, script_of(L)->hook_names[hook]);
    lua_gettable(L, -2);
    if (!lua_toboolean(L, -1) || lua_tocfunction(L, -1) == do_nothing) {
        lua_pop(L, 2);
        return false;
    }
    lua_insert(L, -2);
    push_kept(L, owner->entity ? owner->entity->script : 0);
    return true;
}

Owner *check_self(lua_State *L) {
    check_world(L);
    push_kept(L, script_of(L)->owners);
    lua_pushvalue(L, 1);
    lua_rawget(L, -2);
    Owner *owner = lua_touserdata(L, -1);
    lua_pop(L, 2);
    if (!owner && !lua_istable(L, 1))
        userdata_refuse_dot(L, "self");
    if (!owner)
        raise_error(L, "this method needs the `self` that a hook was given, as in self:after(...), "
                       "and its actor must not have been removed");
    return owner;
}

Owner *check_running(lua_State *L) {
    Owner *owner = check_self(L);
    if (owner->entity && owner->entity->removed)
        raise_error(L, "%s %u has been removed", owner->entity->kind->noun, owner->entity->id);
    if (!owner->running)
        raise_error(L, "%s(\"%s\") is not running, so nothing can be started through it",
                    class_kind_name(owner->kind), owner->class_name ? owner->class_name : "");
    return owner;
}

static void call(World *world, Owner *owner, Hook hook, const Value *arguments, int count) {
    lua_State *L = running_thread(world);
    if (!push_hook(L, owner, hook))
        return;
    lua_pop(L, !actor_of(owner->entity));
    for (int i = 0; i < count; i++)
        push_value(L, arguments[i], push_entity);
    call_script(L, (owner->entity ? 2 : 1) + count, 0);
}

static bool has_hook(World *world, const Owner *owner, Hook hook) {
    lua_State *L = running_thread(world);
    if (owner->instance)
        push_kept(L, owner->instance);
    else
        push_class(L, owner);
    push_kept(L, script_of(L)->hook_names[hook]);
    lua_gettable(L, -2);
    bool has = lua_toboolean(L, -1) && lua_tocfunction(L, -1) != do_nothing;
    lua_pop(L, 2);
    return has;
}

static bool has_flag(World *world, Owner *owner, const char *key) {
    lua_State *L = running_thread(world);
    push_instance(L, owner);
    lua_getfield(L, -1, key);
    bool flag = lua_toboolean(L, -1);
    lua_pop(L, 2);
    return flag;
}

static double priority(World *world, Name state) {
    lua_State *L = running_thread(world);
    push_class(L, &(Owner){.kind = CLASS_STATE, .class_name = state});
    lua_getfield(L, -1, "priority");
    double number = lua_tonumber(L, -1);
    lua_pop(L, 2);
    return number;
}

static void owner_changed(World *world, Owner *owner, const struct cJSON *old_params) {
    if (!owner->instance)
        return;
    lua_State *L = running_thread(world);
    int top = lua_gettop(L);
    push_instance(L, owner);
    push_class(L, owner);
    classes_instantiate(L);
    lua_getmetatable(L, -1);
    lua_setmetatable(L, top + 1);
    if (owner->params && option_push(L, top + 1, "params") && lua_istable(L, -1)) {
        EditedTable params = {lua_gettop(L), .report = script_of(L)->report};
        params.name = lua_pushfstring(L, "%s(\"%s\"): params", class_kind_name(owner->kind),
                                      owner->class_name ? owner->class_name : "");
        merge_json_edits(L, params, old_params, owner->params);
    }
    lua_settop(L, top);
}

static void release(World *world, ScriptRef reference) {
    if (reference)
        luaL_unref(running_thread(world), LUA_REGISTRYINDEX, reference);
}

static void forget_instance(World *world, Owner *owner) {
    if (!owner->instance)
        return;
    lua_State *L = running_thread(world);
    push_instance(L, owner);
    map_instance(L, NULL);
    release(world, owner->instance);
    owner->instance = 0;
}

/* No script is running, so the place given is that of the culprit's `enter`. */
static void fault(World *world, Owner *culprit, const char *message) {
    lua_State *L = running_thread(world);
    int top = lua_gettop(L);
    ScriptError *error = &script_in(world)->latest_error;
    *error = (ScriptError){0};
    snprintf(error->message, sizeof error->message, "%s", message);
    if (culprit && push_hook(L, culprit, HOOK_ENTER))
        blame_function(L, top + 1, error);
    lua_settop(L, top);
    vm_tell_error(vm_of(L), error);
    record_fault(script_in(world), error);
}

static void untimed(World *world, void (*work)(void *context), void *context) {
    (void)world;
    watchdog_unwatched(work, context);
}

static void check_time(World *world) {
    vm_check_time(script_in(world)->vm);
}

static void abandon(World *world, const char *message) {
    vm_abandon(script_in(world)->vm, message);
}

const Scripts script_callbacks = {
    .call = call,
    .has_hook = has_hook,
    .has_flag = has_flag,
    .priority = priority,
    .owner_changed = owner_changed,
    .forget_instance = forget_instance,
    .entity_spawned = entity_spawned,
    .data_edited = data_edited,
    .show_data = show_data,
    .entity_removed = entity_removed,
    .timer_fired = timer_fired,
    .event_heard = event_heard,
    .command_given = command_given,
    .mark_reached = mark_reached,
    .playback_ended = playback_ended,
    .projectile_hit = projectile_hit,
    .edit_shot = edit_shot,
    .falloff = shot_falloff,
    .show_damage = show_damage,
    .consult_on_damage = consult_on_damage,
    .release = release,
    .fault = fault,
    .check_time = check_time,
    .untimed = untimed,
    .abandon = abandon,
};
