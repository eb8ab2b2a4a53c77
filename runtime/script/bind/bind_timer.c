/* Timers, tasks and listeners. Each lives inside its handle, whose user value is what it calls. */
#include "script/bind/bindings.h"

#define SHORTEST_PERIOD 0.001

void check_callback(lua_State *L, int index, Owner *owner) {
    if (lua_isfunction(L, index))
        return;
    if (!owner || lua_type(L, index) != LUA_TSTRING)
        raise_wrong_value(L, index, "the callback",
                          owner ? "a function or a method's name" : "a function");
    const char *name = lua_tostring(L, index);
    push_instance(L, owner);
    if (lua_getfield(L, -1, name) != LUA_TFUNCTION)
        raise_error(L, "%s(\"%s\") has no method \"%s\"", class_kind_name(owner->kind),
                    owner->class_name ? owner->class_name : "", name);
    lua_pop(L, 2);
}

/* Pops a callback, and adds a problem if it is the name of a method that `owner` has lost. */
static void check_method(lua_State *L, Owner *owner, const char *caller, Problems *problems) {
    int callback = lua_gettop(L);
    if (owner && owner->class_name && lua_type(L, callback) == LUA_TSTRING) {
        const char *name = lua_tostring(L, callback), *kind = class_kind_name(owner->kind);
        push_instance(L, owner);
        if (lua_getfield(L, -1, name) != LUA_TFUNCTION)
            problems_add(problems,
                         "%s: %s(\"%s\") has lost the method \"%s\", but a %s still calls it; keep "
                         "that name until the %s has ended, or restart the level",
                         classes_place(L, kind, owner->class_name), kind, owner->class_name, name,
                         caller, caller);
    }
    lua_settop(L, callback - 1);
}

static void check_owned(lua_State *L, const Owned *owned, const char *caller, Problems *problems) {
    push_kept(L, owned->script);
    lua_getiuservalue(L, -1, 1);
    check_method(L, owned->owner, caller, problems);
    lua_pop(L, 1);
}

static void check_timers(lua_State *L, const TimerClock *clock, Problems *problems) {
    for (int i = 0; i < clock->timers.count; i++)
        check_owned(L, &clock->timers.items[i]->owned, "timer", problems);
}

static void check_marks(lua_State *L, const Playback *playback, Problems *problems) {
    for (int i = 0; playback->serial && i < playback->marks.count; i++) {
        push_kept(L, playback->marks.items[i].function);
        check_method(L, playback->owner, "montage", problems);
    }
}

void check_methods_in_use(lua_State *L, Problems *problems) {
    const World *world = script_of(L)->world;
    check_timers(L, &world->clock, problems);
    check_timers(L, &world->rules_clock, problems);
    for (int i = 0; i < world->actors.count; i++) {
        const Actor *actor = world->actors.items[i];
        check_timers(L, &actor->entity.time, problems);
        for (int slot = 0; slot < COUNT_OF(actor->animator.slots); slot++)
            check_marks(L, &actor->animator.slots[slot], problems);
    }
    for (int i = 0; i < world->audiences.count; i++) {
        const Audience *audience = world->audiences.items[i];
        for (int j = 0; j < audience->listeners.count; j++)
            if (audience->listeners.items[j])
                check_owned(L, &audience->listeners.items[j]->owned, "listener", problems);
    }
}

/* Stands in for a method that play has removed, or that an owner's new class lacks. */
static int raise_lost_method(lua_State *L) {
    raise_error(L, "the method \"%s\" is gone, but a timer, listener or montage still calls it",
                lua_tostring(L, lua_upvalueindex(1)));
}

int prepare_callback(lua_State *L, Owner *owner) {
    if (!owner)
        return 0;
    if (lua_type(L, -1) == LUA_TSTRING) {
        push_instance(L, owner);
        bool found = lua_getfield(L, -1, lua_tostring(L, -2)) == LUA_TFUNCTION;
        if (found)
            lua_replace(L, -3);
        lua_pop(L, found ? 1 : 2);
        if (!found)
            lua_pushcclosure(L, raise_lost_method, 1);
    }
    push_self_and_actor(L, owner);
    lua_pop(L, !actor_of(owner->entity));
    return owner->entity ? 2 : 1;
}

static void *push_handle(lua_State *L, UserdataKind kind, size_t size, int callback) {
    callback = lua_absindex(L, callback);
    void *handle = userdata_push(L, kind, size, 0, 1);
    lua_pushvalue(L, callback);
    lua_setiuservalue(L, -2, 1);
    return handle;
}

int start_timer(lua_State *L, Owner *owner, int first, bool repeats) {
    double seconds =
        check_number(L, first, "the seconds", repeats ? SHORTEST_PERIOD : 0, LARGEST_NUMBER);
    check_callback(L, first + 1, owner);
    Timer *timer = push_handle(L, USERDATA_TIMER, sizeof *timer, first + 1);
    timer_begin(timer, owner, keep_value(L, -1));
    timer_schedule(script_of(L)->world, timer, seconds, repeats);
    return 1;
}

/* Runs it to its next wait, and leaves it unscheduled if it has ended. */
static void resume_task(lua_State *L, Timer *task, lua_State *thread, int argument_count) {
    Script *script = script_of(L);
    if (!hook_enter_task(thread))
        return;
    Timer *outer_task = script->task;
    lua_State *outer_thread = script->task_thread;
    script->task = task;
    script->task_thread = thread;
    int results = 0;
    int status = vm_resume(thread, L, argument_count, &results, &script->latest_error);
    hook_leave(script);
    script->task = outer_task;
    script->task_thread = outer_thread;
    if (status == LUA_YIELD) {
        lua_pop(thread, results);
        if (task->owned.active && task->index < 0)
            timer_schedule(script->world, task, 0, false);
    } else if (status != LUA_OK) {
        record_fault(script, &script->latest_error);
    }
}

int start_task(lua_State *L, Owner *owner, int first) {
    check_callback(L, first, owner);
    lua_State *thread = lua_newthread(L);
    Timer *task = push_handle(L, USERDATA_TASK, sizeof *task, -1);
    timer_begin(task, owner, keep_value(L, -1));
    lua_pushvalue(L, first);
    int argument_count = prepare_callback(L, owner);
    lua_xmove(L, thread, 1 + argument_count);
    World *world = binding_begin(L);
    Owner *outer = world_hold(world, owner);
    resume_task(L, task, thread, argument_count);
    if (task->index < 0)
        owned_end(world, &task->owned);
    world_release(world, outer);
    binding_end(L);
    return 1;
}

void timer_fired(World *world, Timer *timer) {
    lua_State *L = running_thread(world);
    push_kept(L, timer->owned.script);
    if (lua_getiuservalue(L, -1, 1) == LUA_TTHREAD) {
        resume_task(L, timer, lua_tothread(L, -1), 0);
        lua_pop(L, 1);
    } else {
        call_script(L, prepare_callback(L, timer->owned.owner), 0);
    }
    lua_pop(L, 1);
}

static Timer *check_task(lua_State *L, const char *function) {
    Script *script = script_of(L);
    if (script->task_thread != L || !lua_isyieldable(L))
        raise_error(L,
                    "%s works only in a task; start one with self:run(function(self, actor) ... "
                    "end), or in a test use t:%s",
                    function, function);
    return script->task;
}

static int wait_seconds(lua_State *L) {
    Timer *task = check_task(L, "wait");
    double seconds =
        lua_isnoneornil(L, 1) ? 0 : check_number(L, 1, "the seconds", 0, LARGEST_NUMBER);
    if (task->owned.active)
        timer_schedule(script_of(L)->world, task, seconds, false);
    return lua_yield(L, 0);
}

static double task_time(lua_State *L) {
    return timer_clock(script_of(L)->world, check_task(L, "wait_until"))->now;
}

/* The second argument has become the time, by the task's clock, at which to give up. */
static int poll_condition(lua_State *L, int status, lua_KContext context) {
    (void)status;
    (void)context;
    lua_settop(L, 2);
    lua_pushvalue(L, 1);
    lua_call(L, 0, 1);
    if (lua_toboolean(L, -1) || task_time(L) + ROUNDING_TICKS >= lua_tonumber(L, 2)) {
        lua_pushboolean(L, lua_toboolean(L, -1));
        return 1;
    }
    return lua_yieldk(L, 0, 0, poll_condition);
}

static int wait_until(lua_State *L) {
    double now = task_time(L);
    check_callback(L, 1, NULL);
    double ticks =
        lua_isnoneornil(L, 2)
            ? INFINITY
            : (double)ticks_covering(check_number(L, 2, "the seconds", 0, LARGEST_NUMBER));
    lua_settop(L, 1);
    lua_pushnumber(L, now + ticks);
    return poll_condition(L, LUA_OK, 0);
}

int start_listener(lua_State *L, Owner *owner, int first) {
    World *world = script_of(L)->world;
    Name kind = check_lasting_name(L, first, "the event's kind");
    check_callback(L, first + 1, owner);
    Listener *listener = push_handle(L, USERDATA_LISTENER, sizeof *listener, first + 1);
    listener->kind = kind;
    listener_begin(world, listener, owner, keep_value(L, -1));
    return 1;
}

void event_heard(World *world, Listener *listener, const Event *event) {
    lua_State *L = running_thread(world);
    push_kept(L, listener->owned.script);
    lua_getiuservalue(L, -1, 1);
    int argument_count = prepare_callback(L, listener->owned.owner);
    push_event(L, event, push_entity);
    call_script(L, argument_count + 1, 0);
    lua_pop(L, 1);
}

static Owned *check_handle(lua_State *L) {
    Owned *owned = userdata_test(L, 1, USERDATA_TASK);
    owned = owned ? owned : userdata_test(L, 1, USERDATA_LISTENER);
    owned = owned ? owned : userdata_test(L, 1, USERDATA_GRIP);
    return owned ? owned : userdata_check(L, 1, USERDATA_TIMER);
}

static int handle_cancel(lua_State *L) {
    owned_end(script_of(L)->world, check_handle(L));
    return 0;
}

static int handle_read(lua_State *L) {
    if (check_member(L, "this handle") != MEMBER_METHOD)
        lua_pushboolean(L, check_handle(L)->active);
    return 1;
}

static void define_handle(lua_State *L, UserdataKind kind, const char *name) {
    userdata_define(L, kind, name);
    define_members(L, (const char *[]){"active", NULL},
                   (luaL_Reg[]){{"cancel", handle_cancel}, {NULL, NULL}}, handle_read, NULL);
}

void define_timers(lua_State *L) {
    define_handle(L, USERDATA_TIMER, "timer");
    define_handle(L, USERDATA_TASK, "task");
    define_handle(L, USERDATA_LISTENER, "listener");
    define_handle(L, USERDATA_GRIP, "grip");
    lua_pushcfunction(L, wait_seconds);
    vm_define_global(L, "wait");
    lua_pushcfunction(L, wait_until);
    vm_define_global(L, "wait_until");
}
