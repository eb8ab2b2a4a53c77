/* pcall, xpcall and coroutines. They behave as Lua's own, except that every error is screened
   before a script can catch it, and that the watchdog learns of every switch of thread. */
#include "script/vm/vm_private.h"
#include <lualib.h>

/* The stack holds the message handler, `true`, and then the results or the error. */
static int finish_protected_call(lua_State *L, int status, lua_KContext context) {
    (void)context;
    if (status == LUA_OK || status == LUA_YIELD)
        return lua_gettop(L) - 1;
    if (status == LUA_ERRERR) /* the handler kept failing until the C stack ran out */
        vm_abandon(vm_from(L), STACK_OVERFLOW);
    hook_tell_within_game(L, POINT_BACK);
    lua_pushboolean(L, false);
    lua_insert(L, -2);
    return 2;
}

/* The handler is on top, above the function and its arguments. */
static int call_protected(lua_State *L) {
    lua_pushboolean(L, true);
    lua_rotate(L, 1, 2);
    int status = lua_pcallk(L, lua_gettop(L) - 3, LUA_MULTRET, 1, 0, finish_protected_call);
    return finish_protected_call(L, status, 0);
}

static int screen(lua_State *L) {
    error_screen(L, L, 1);
    return 1;
}

static int screen_then_handle(lua_State *L) {
    error_screen(L, L, 1);
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_insert(L, -2);
    lua_call(L, 1, 1);
    return 1;
}

static int base_pcall(lua_State *L) {
    luaL_checkany(L, 1);
    lua_pushcfunction(L, screen);
    return call_protected(L);
}

static int base_xpcall(lua_State *L) {
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_rotate(L, 2, -1);
    lua_pushcclosure(L, screen_then_handle, 1);
    return call_protected(L);
}

static lua_State *check_coroutine(lua_State *L) {
    lua_State *thread = lua_tothread(L, 1);
    luaL_argexpected(L, thread, 1, "coroutine");
    luaL_argcheck(L, has_role(L, 1, ROLE_SCRIPT_COROUTINE), 1,
                  "this thread belongs to the runtime");
    return thread;
}

/* Moves the results to `L` and counts them; or moves the error there and gives -1. */
static int resume(lua_State *L, lua_State *thread, int argument_count) {
    if (!lua_checkstack(thread, argument_count))
        return luaL_error(L, "too many arguments to resume");
    lua_xmove(L, thread, argument_count);
    int count = 0;
    int status = vm_switch_to(thread, L, argument_count, &count);
    if (status != LUA_OK && status != LUA_YIELD) {
        lua_xmove(thread, L, 1);
        return -1;
    }
    if (!lua_checkstack(L, count + 1)) {
        lua_pop(thread, count);
        return luaL_error(L, "too many results to resume");
    }
    lua_xmove(thread, L, count);
    return count;
}

static int coroutine_create(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_State *thread = lua_newthread(L);
    stamp_at(L, -1)->role = ROLE_SCRIPT_COROUTINE;
    lua_pushvalue(L, 1);
    lua_xmove(L, thread, 1);
    return 1;
}

static int coroutine_resume(lua_State *L) {
    int count = resume(L, check_coroutine(L), lua_gettop(L) - 1);
    int moved = count < 0 ? 1 : count;
    lua_pushboolean(L, count >= 0);
    lua_insert(L, -moved - 1);
    return moved + 1;
}

static int call_wrapped(lua_State *L) {
    lua_State *thread = lua_tothread(L, lua_upvalueindex(1));
    int count = resume(L, thread, lua_gettop(L));
    if (count >= 0)
        return count;
    if (lua_status(thread) != LUA_OK && lua_status(thread) != LUA_YIELD) {
        vm_reset_thread(thread);
        lua_xmove(thread, L, 1);
    }
    return lua_error(L);
}

static int coroutine_wrap(lua_State *L) {
    coroutine_create(L);
    lua_pushcclosure(L, call_wrapped, 1);
    return 1;
}

static int yield_all(lua_State *L) {
    return lua_yield(L, lua_gettop(L));
}

static int finish_yield(lua_State *L, int status, lua_KContext context) {
    (void)context;
    return status == LUA_YIELD ? lua_gettop(L) : lua_error(L);
}

/* Closing a coroutine in Lua 5.4.4 frees its frames, but keeps the place among them of the message
   handler that it had, and then calls whatever is there. So a coroutine always waits inside a
   protected call that has none. */
static int coroutine_yield(lua_State *L) {
    if (!lua_isyieldable(L))
        return yield_all(L); /* for Lua's own error */
    lua_pushcfunction(L, yield_all);
    lua_insert(L, 1);
    return finish_yield(L, lua_pcallk(L, lua_gettop(L) - 1, LUA_MULTRET, 0, 0, finish_yield), 0);
}

static int coroutine_close(lua_State *L) {
    lua_State *thread = check_coroutine(L);
    for (const Activation *at = vm_from(L)->active; at; at = at->outer) {
        if (at->thread == thread)
            return luaL_error(L, "cannot close a running coroutine");
    }
    bool closed = vm_reset_thread(thread) == LUA_OK;
    lua_pushboolean(L, closed);
    if (closed)
        return 1;
    lua_xmove(thread, L, 1);
    return 2;
}

void sandbox_open_control(lua_State *L) {
    static const luaL_Reg BASE[] = {{"pcall", base_pcall}, {"xpcall", base_xpcall}, {0}};
    static const luaL_Reg COROUTINE[] = {
        {"create", coroutine_create}, {"resume", coroutine_resume}, {"wrap", coroutine_wrap},
        {"yield", coroutine_yield},   {"close", coroutine_close},   {0},
    };
    luaL_setfuncs(L, BASE, 0);
    luaopen_coroutine(L);
    luaL_setfuncs(L, COROUTINE, 0);
    vm_seal(L, "coroutine");
    lua_setfield(L, -2, "coroutine");

    FunctionSet *raisers = &vm_from(L)->raisers;
    lua_getfield(L, -1, "error");
    function_set_add(L, raisers);
    lua_getfield(L, -1, "assert");
    function_set_add(L, raisers);
    lua_pushcfunction(L, call_wrapped);
    function_set_add(L, raisers);
}
