#include "script/bind/bindings.h"
#include <stdlib.h>

World *check_world(lua_State *L) {
    vm_refuse_while_loading(L, "the world");
    if (script_of(L)->is_examined)
        raise_error(L, "validate and frame_data run with no play, so of the world they may use "
                       "only world.content");
    return script_of(L)->world;
}

World *binding_begin(lua_State *L) {
    World *world = script_of(L)->world;
    world_hold(world, world->caller);
    return world;
}

void binding_end(lua_State *L) {
    Script *script = script_of(L);
    world_release(script->world, script->world->caller);
    if (script->world->hold_depth == 0 && script->faulted) {
        script->faulted = false;
        lua_pushstring(L, script->fault.message);
        lua_error(L);
    }
}

void record_fault(Script *script, const ScriptError *error) {
    if (!script->faulted)
        script->fault = *error;
    script->faulted = true;
}

/* Stands in for a hook that cannot be called, which is its upvalue, and says whose it is. */
static int refuse_hook(lua_State *L) {
    const Script *script = script_of(L);
    Owner *owner = script->world->caller;
    const char *name = "a hook";
    classes_push(L, class_kind_name(owner->kind), NULL);
    int root = lua_gettop(L);
    push_instance(L, owner);
    for (int hook = 0; hook < HOOK_COUNT; hook++, lua_settop(L, root + 1)) {
        push_kept(L, script->hook_names[hook]);
        const char *key = lua_tostring(L, -1);
        if (lua_getfield(L, root, key) == LUA_TNIL)
            continue;
        lua_getfield(L, root + 1, key);
        name = lua_rawequal(L, -1, lua_upvalueindex(1)) ? key : name;
    }
    raise_error(L, "%s(\"%s\"): %s must be a function, not %s", class_kind_name(owner->kind),
                owner->class_name ? owner->class_name : "", name,
                push_value_in_words(L, lua_upvalueindex(1)));
}

/* Only a class's hook can be anything but a function, since callbacks are checked when given. */
static void vet_hook(lua_State *L, int index) {
    if (lua_isfunction(L, index))
        return;
    if (luaL_getmetafield(L, index, "__call") != LUA_TNIL) {
        lua_pop(L, 1);
        return;
    }
    lua_pushvalue(L, index);
    lua_pushcclosure(L, refuse_hook, 1);
    lua_replace(L, index);
}

/* vm_call, on behalf of the function at index `hook`. One that is skipped gives nils. */
static bool call_hook(lua_State *L, int hook, int argument_count, int result_count) {
    if (!hook_enter(L, hook)) {
        lua_pop(L, argument_count + 1);
        lua_settop(L, lua_gettop(L) + result_count);
        return true;
    }
    bool called = vm_call(L, argument_count, result_count, &script_of(L)->latest_error);
    hook_leave(script_of(L));
    return called;
}

bool call_script(lua_State *L, int argument_count, int result_count) {
    Script *script = script_of(L);
    ScriptError *error = &script->latest_error;
    int hook = lua_gettop(L) - argument_count;
    vet_hook(L, hook);
    if (call_hook(L, hook, argument_count, result_count))
        return true;
    record_fault(script, error);
    return false;
}

void blame_function(lua_State *L, int index, ScriptError *error) {
    if (error->path[0] || !lua_isfunction(L, index))
        return;
    lua_Debug where;
    lua_pushvalue(L, index);
    if (!lua_getinfo(L, ">S", &where) || where.source[0] != '@')
        return;
    snprintf(error->path, sizeof error->path, "%s", where.source + 1);
    error->line = where.linedefined;
    char *message = text_format("%s:%d: %s", error->path, error->line, error->message);
    snprintf(error->message, sizeof error->message, "%s", message);
    free(message);
}

bool call_checked(lua_State *L, int argument_count, int result_count) {
    Script *script = script_of(L);
    int base = lua_gettop(L) - argument_count;
    vet_hook(L, base + 2);
    lua_pushvalue(L, base + 2);
    lua_insert(L, base);
    bool called = call_hook(L, base, argument_count, result_count);
    if (!called) {
        blame_function(L, base, &script->latest_error);
        record_fault(script, &script->latest_error);
    }
    lua_remove(L, base);
    return called;
}

ScriptRef keep_value(lua_State *L, int index) {
    if (lua_isnoneornil(L, index))
        return 0;
    lua_pushvalue(L, index);
    return luaL_ref(L, LUA_REGISTRYINDEX);
}

void push_kept(lua_State *L, ScriptRef reference) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, reference ? reference : LUA_NOREF);
}

int push_refusal(lua_State *L, const char *reason) {
    lua_pushboolean(L, !reason);
    if (reason)
        lua_pushstring(L, reason);
    return reason ? 2 : 1;
}

/* Names are outside the arena, whose limit would otherwise stop a runaway loop. */
Name check_lasting_name(lua_State *L, int index, const char *what) {
    enum { MOST_NEW_NAMES = 100000 };
    Script *script = script_of(L);
    Names *names = script->world->content->names;
    const char *text = check_name(L, index, what);
    Name known = names_find(names, text);
    if (known)
        return known;
    if (++script->new_names > MOST_NEW_NAMES) {
        script->new_names = 0;
        vm_abandon(script->vm, "scripts have passed their limit of 100000 different teams, "
                               "event kinds and other names; put what varies in a field");
    }
    return names_intern(names, text);
}

Name check_class(lua_State *L, int index, ClassKind kind) {
    const char *name = check_name(L, index, kind == CLASS_STATE ? "the state" : "the class");
    const char *complaint = classes_complaint(L, class_kind_name(kind), name);
    if (complaint)
        raise_error(L, "%s", complaint);
    return names_intern(script_of(L)->world->content->names, name);
}

lua_State *running_thread(const World *world) {
    const Script *script = world->host->script_context;
    vm_check_time(script->vm); /* a hook may be a C function, which the watchdog cannot stop */
    lua_State *L = vm_running(script->vm);
    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    return L;
}
