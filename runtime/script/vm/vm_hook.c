/* Lua has one hook, and this is it: the watchdog, coverage and the debugger all hear through here.
   A thread's hook is in the arena, so a restore may bring back one that is no longer wanted, or
   take away one that is. The first removes itself, and the second is set as the thread is entered.
   With nobody listening there is no hook. */
#include "script/vm/vm_private.h"

enum { WATCHDOG_MASK = LUA_MASKCOUNT | LUA_MASKCALL };

static void dispatch(lua_State *L, lua_Debug *frame);

static int wanted_mask(const Vm *vm) {
    return vm->watcher.see ? LUA_MASKLINE | LUA_MASKRET : vm->on_line ? LUA_MASKLINE : 0;
}

void hook_fit(const Vm *vm, lua_State *thread) {
    int mask = lua_gethookmask(thread), wanted = wanted_mask(vm);
    if ((mask & wanted) != wanted)
        lua_sethook(thread, dispatch, mask | wanted, 1);
}

/* It is on calls too, since one C function can be made to call another without end. */
void hook_interrupt(const Vm *vm, lua_State *thread) {
    lua_sethook(thread, dispatch, wanted_mask(vm) | WATCHDOG_MASK, 1);
}

void hook_tell(Vm *vm, VmPoint point) {
    if (!vm->watcher.see || vm->counters->loading)
        return;
    vm->point_count++;
    vm->watcher.see(vm->watcher.context, &point);
}

/* The watchdog's request may outlive its guard, on a thread that ran no further instruction. */
static void dispatch(lua_State *L, lua_Debug *frame) {
    Vm *vm = vm_from(L);
    bool is_line = frame->event == LUA_HOOKLINE;
    if (lua_gethookmask(L) != wanted_mask(vm)) {
        lua_sethook(L, dispatch, wanted_mask(vm), 0);
        vm_check_time(vm);
    }
    if ((!is_line && frame->event != LUA_HOOKRET) || !lua_getinfo(L, "S", frame) ||
        frame->source[0] != '@')
        return;
    if (is_line && vm->on_line)
        vm->on_line(vm->line_context, frame->source + 1, frame->currentline);
    hook_tell(vm, (VmPoint){is_line ? POINT_LINE : POINT_RETURN, L, .function = frame});
}

void vm_watch_lines(Vm *vm, VmLineWatcher on_line, void *context) {
    vm->on_line = on_line;
    vm->line_context = context;
    hook_fit(vm, vm_state(vm));
}

void vm_watch_points(Vm *vm, VmPointWatcher watcher) {
    vm->watcher = watcher;
}

void vm_tell_error(Vm *vm, const ScriptError *error) {
    hook_tell(vm, (VmPoint){POINT_ERROR, vm_running(vm), .error = error});
}

/* The first level from `level` on that is of a game's file, or -1. */
static int next_game_level(lua_State *thread, int level) {
    for (lua_Debug frame; level < DEEPEST_FRAME && lua_getstack(thread, level, &frame); level++) {
        lua_getinfo(thread, "S", &frame);
        if (frame.source[0] == '@')
            return level;
    }
    return -1;
}

void hook_tell_within_game(lua_State *thread, VmPointKind kind) {
    Vm *vm = vm_from(thread);
    if (vm->watcher.see && next_game_level(thread, 0) >= 0)
        hook_tell(vm, (VmPoint){kind, .thread = thread});
}

void vm_add_frames(VmFrames *frames, lua_State *thread, int level) {
    for (int i = 0; i < frames->count; i++)
        if (frames->items[i].thread == thread)
            return;
    for (; (level = next_game_level(thread, level)) >= 0; level++)
        list_push(frames, (VmFrame){thread, level});
}

void vm_add_frames_at(VmFrames *frames, const VmPoint *point) {
    vm_add_frames(frames, point->thread, point->kind == POINT_RETURN);
    for (const Activation *at = vm_from(point->thread)->active; at; at = at->outer)
        if (at->thread != point->thread)
            vm_add_frames(frames, at->thread, 0);
}

int vm_depth_at(const VmPoint *point) {
    if (lua_getstack(point->thread, DEEPEST_FRAME, &(lua_Debug){0}))
        return DEEPEST_FRAME;
    int depth = 0, level = point->kind == POINT_RETURN;
    for (; (level = next_game_level(point->thread, level)) >= 0; level++)
        depth++;
    return depth;
}
