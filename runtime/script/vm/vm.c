/* The state, its allocator and the guard. After a fatal error Lua's frames are never unwound: the
   owner throws the whole heap away, so nothing here may keep a pointer into it but those made at
   creation. */
#include "base/sources/embedded.h"
#include "script/vm/vm_private.h"
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

/* Lua 5.4.4 forgets how deep the C stack is each time that it closes a coroutine. */
enum { DEEPEST_CLOSE = 8 };

/* The arena aligns to 16 bytes, so a block with a stamp before it is known by its address. */
static void *allocate(void *context, void *block, size_t old_size, size_t size) {
    Vm *vm = context;
    Arena *arena = vm->setup.arena;
    if (size == 0) {
        if ((uintptr_t)block & sizeof(Stamp))
            arena_free(arena, (Stamp *)block - 1, old_size + sizeof(Stamp));
        else
            arena_free(arena, block, old_size);
        return NULL;
    }
    if (block)
        return arena_resize(arena, block, old_size, size);
    size_t type = old_size;
    if (type != LUA_TTABLE && type != LUA_TFUNCTION && type != LUA_TTHREAD)
        return arena_resize(arena, NULL, 0, size);
    Stamp *stamp = arena_resize(arena, NULL, 0, size + sizeof(Stamp));
    *stamp = (Stamp){.serial = ++vm->counters->serial};
    return stamp + 1;
}

Stamp *stamp_at(lua_State *L, int index) {
    switch (lua_type(L, index)) {
    case LUA_TTABLE: return (Stamp *)lua_topointer(L, index) - 1;
    case LUA_TTHREAD: return (Stamp *)lua_getextraspace(lua_tothread(L, index)) - 1;
    case LUA_TFUNCTION: {
        const void *function = lua_topointer(L, index);
        return arena_contains(vm_from(L)->setup.arena, function) ? (Stamp *)function - 1 : NULL;
    }
    default: return NULL;
    }
}

bool has_role(lua_State *L, int index, StampRole role) {
    const Stamp *stamp = stamp_at(L, index);
    return stamp && stamp->role == role;
}

void function_set_add(lua_State *L, FunctionSet *set) {
    set->items[set->count++] = lua_tocfunction(L, -1);
    lua_pop(L, 1);
}

bool function_set_runs(const FunctionSet *set, lua_State *thread, int level) {
    lua_State *probe = vm_from(thread)->probe;
    lua_Debug frame;
    if (!lua_getstack(thread, level, &frame))
        return false;
    lua_getinfo(probe, "f", &frame);
    lua_CFunction function = lua_tocfunction(probe, -1);
    lua_pop(probe, 1);
    for (int i = 0; i < set->count; i++) {
        if (set->items[i] == function)
            return true;
    }
    return false;
}

void vm_abandon(Vm *vm, const char *reason) {
    if (!vm->fatal) {
        fprintf(stderr, "riposte: Lua failed outside a guard: %s\n", reason);
        abort();
    }
    watchdog_leave(&vm->watchdog);
    error_describe_fatal(vm, reason, vm->fatal);
    hook_tell(vm, (VmPoint){POINT_FATAL, vm_running(vm), .error = vm->fatal});
    longjmp(vm->escape, 1);
}

void vm_check_time(Vm *vm) {
    if (vm->fatal && watchdog_times_late(&vm->watchdog))
        vm_abandon(vm, "script ran for more than 2 seconds; is there an endless loop?");
}

/* Whether a thread that has let a whole period pass without reaching its hook is in Lua's own code,
   which touches only the arena and so may be left from a signal handler. Lua follows a cycle of
   __call from any frame, piling up values in a way that no binding does. */
static bool is_stuck_in_lua(const Vm *vm, lua_State *thread) {
    enum { TALL_FRAME = 1000 };
    lua_Debug frame;
    if (lua_gettop(thread) > TALL_FRAME && lua_gettop(thread) > vm->late_top)
        return true;
    if (lua_getstack(thread, 0, &frame) && lua_getinfo(thread, "S", &frame) && *frame.what != 'C')
        return true;
    return function_set_runs(&vm->interruptible, thread, 0);
}

static void on_late(void *context, int times) {
    Vm *vm = context;
    lua_State *thread = vm->active->thread;
    if (times > 1 && is_stuck_in_lua(vm, thread))
        vm_check_time(vm);
    vm->late_top = lua_gettop(thread);
    hook_interrupt(vm, thread);
}

static void on_full(void *context) {
    Vm *vm = context;
    if (vm->fatal)
        vm_abandon(vm, "out of script memory; is a table or a string growing without end?");
}

static int on_panic(lua_State *L) {
    bool is_text = lua_type(L, -1) == LUA_TSTRING;
    vm_abandon(vm_from(L), is_text ? lua_tostring(L, -1) : "error raised outside any script");
}

Vm *vm_create(VmSetup setup) {
    Vm *vm = memory_alloc(sizeof *vm);
    vm->setup = setup;
    vm->counters = arena_alloc(setup.arena, sizeof *vm->counters);
    vm->counters->other_serial = FIRST_SERIAL_OF_PLAY;
    vm->watchdog = (Watchdog){.on_late = on_late,
                              .context = vm,
                              .allowed_periods = SCRIPT_SECONDS * WATCHDOG_PERIODS_PER_SECOND};
    arena_on_full(setup.arena, on_full, vm);

    lua_State *L = lua_newstate(allocate, vm);
    *(Vm **)lua_getextraspace(L) = vm;
    lua_atpanic(L, on_panic);
    vm->base.thread = L;
    vm->active = &vm->base;
    for (int slot = 0; slot < SLOT_COUNT; slot++) {
        lua_newtable(L);
        vm->slots[slot] = luaL_ref(L, LUA_REGISTRYINDEX);
    }
    vm->probe = lua_newthread(L);
    luaL_ref(L, LUA_REGISTRYINDEX);
    aside_open(L);
    sandbox_open(L);
    return vm;
}

void vm_destroy(Vm *vm) {
    arena_on_full(vm->setup.arena, NULL, NULL);
    free(vm);
}

lua_State *vm_state(const Vm *vm) {
    return vm->base.thread;
}

Vm *vm_of(lua_State *L) {
    return vm_from(L);
}

void *vm_host(lua_State *L) {
    return vm_from(L)->setup.host;
}

lua_State *vm_running(const Vm *vm) {
    return vm->active->thread;
}

static bool end_guard(Vm *vm, bool completed) {
    vm->fatal = NULL;
    vm->active = &vm->base;
    vm->close_depth = 0;
    return completed;
}

bool vm_guard(Vm *vm, void (*body)(void *context), void *context, ScriptError *fatal) {
    if (setjmp(vm->escape))
        return end_guard(vm, false);
    vm->active = &vm->base; /* an outer guard may have abandoned this one's last run */
    vm->fatal = fatal;
    if (vm->watcher.see)
        hook_fit(vm, vm->base.thread);
    watchdog_enter(&vm->watchdog);
    body(context);
    watchdog_leave(&vm->watchdog);
    return end_guard(vm, true);
}

void vm_renew_time(Vm *vm) {
    watchdog_renew(&vm->watchdog);
}

void vm_set_time_limit(Vm *vm, double seconds) {
    vm->watchdog.allowed_periods = (int)ceil(seconds * WATCHDOG_PERIODS_PER_SECOND);
}

double vm_time_used(const Vm *vm) {
    return (double)vm->watchdog.periods / WATCHDOG_PERIODS_PER_SECOND;
}

static void activate(Vm *vm, Activation *activation) {
    activation->outer = vm->active;
    atomic_signal_fence(memory_order_seq_cst);
    vm->active = activation;
    if (vm->watcher.see)
        hook_fit(vm, activation->thread);
}

/* `point_count` is as it was when the activation began. `left` is its coroutine, or NULL. */
static void deactivate(Vm *vm, const Activation *activation, uint64_t point_count,
                       lua_State *left) {
    vm->active = activation->outer;
    if (vm->point_count != point_count)
        hook_tell(vm, (VmPoint){POINT_BACK, vm_running(vm), .left = left,
                                .ends_thread = left && lua_status(left) != LUA_YIELD});
}

static int on_call_error(lua_State *L) {
    error_screen(L, L, 1);
    ScriptError *error = vm_from(L)->active->error;
    if (error) {
        error_describe(L, L, error);
        vm_tell_error(vm_from(L), error);
    }
    return 1;
}

bool vm_call(lua_State *L, int argument_count, int result_count, ScriptError *error) {
    Vm *vm = vm_from(L);
    int handler = lua_gettop(L) - argument_count;
    lua_pushcfunction(L, on_call_error);
    lua_insert(L, handler);
    Activation activation = {.thread = L, .error = error};
    uint64_t point_count = vm->point_count;
    activate(vm, &activation);
    int status = lua_pcall(L, argument_count, result_count, handler);
    deactivate(vm, &activation, point_count, NULL);
    if (status == LUA_OK) {
        lua_remove(L, handler);
        return true;
    }
    if (status != LUA_ERRRUN) /* the handler has not seen it */
        error_describe(L, L, error);
    lua_settop(L, handler - 1);
    return false;
}

/* Fills `error`, unless it is NULL, if the thread fails. A failed thread can run nothing, so its
   error is read on the one that resumed it. */
static int switch_to(lua_State *thread, lua_State *from, int argument_count, int *result_count,
                     ScriptError *error) {
    Vm *vm = vm_from(thread);
    Activation activation = {.thread = thread};
    uint64_t point_count = vm->point_count;
    activate(vm, &activation);
    if (vm->watcher.see && lua_status(thread) == LUA_YIELD)
        hook_tell_within_game(thread, POINT_RESUME);
    int status = lua_resume(thread, from, argument_count, result_count);
    bool has_failed = status != LUA_OK && status != LUA_YIELD;
    if (has_failed)
        error_screen(thread, thread, 0);
    if (has_failed && error) {
        vm->active = activation.outer;
        lua_State *L = vm_running(vm);
        luaL_checkstack(L, 1, NULL);
        lua_xmove(thread, L, 1);
        error_describe(L, thread, error);
        lua_pop(L, 1);
        hook_tell(vm, (VmPoint){POINT_ERROR, thread, .error = error});
    }
    deactivate(vm, &activation, point_count, thread);
    return status;
}

int vm_switch_to(lua_State *thread, lua_State *from, int argument_count, int *result_count) {
    return switch_to(thread, from, argument_count, result_count, NULL);
}

int vm_reset_thread(lua_State *thread) {
    Vm *vm = vm_from(thread);
    if (++vm->close_depth > DEEPEST_CLOSE)
        vm_abandon(vm, "stack overflow: coroutines close one another more than 8 deep");
    Activation activation = {.thread = thread};
    activate(vm, &activation);
    int status = lua_resetthread(thread);
    vm->active = activation.outer;
    vm->close_depth--;
    return status;
}

int vm_resume(lua_State *thread, lua_State *from, int argument_count, int *result_count,
              ScriptError *error) {
    from = from ? from : vm_running(vm_from(thread)); /* it carries the depth of the C stack */
    return switch_to(thread, from, argument_count, result_count, error);
}

void vm_blame(lua_State *thread, const char *message, ScriptError *error) {
    lua_State *L = vm_running(vm_from(thread));
    lua_pushstring(L, message);
    error_describe(L, thread, error);
    lua_pop(L, 1);
}

bool vm_loading(lua_State *L) {
    return vm_from(L)->counters->loading;
}

bool vm_is_of_play(lua_State *L, int index) {
    return stamp_at(L, index)->serial >= FIRST_SERIAL_OF_PLAY;
}

void vm_refuse_while_loading(lua_State *L, const char *what) {
    if (vm_loading(L))
        luaL_error(L,
                   "%s cannot be used while a file loads; move it into a hook or a function, since "
                   "every reload runs the file again",
                   what);
}

bool vm_compile(lua_State *L, const char *text, size_t size, const char *chunk_name) {
    size_t shebang = text[0] == '#' ? strcspn(text, "\n") : 0;
    return luaL_loadbufferx(L, text + shebang, size - shebang, chunk_name, "t") == LUA_OK;
}

void vm_run_embedded(lua_State *L, const char *path, int argument_count) {
    const EmbeddedFile *file = embedded_find(path);
    const char *name = lua_pushfstring(L, "=" RUNTIME_CHUNK "%s", path);
    if (luaL_loadbufferx(L, file->bytes, file->size, name, "t") != LUA_OK)
        lua_error(L);
    lua_remove(L, -2);
    lua_insert(L, -argument_count - 1);
    lua_call(L, argument_count, 1);
}
