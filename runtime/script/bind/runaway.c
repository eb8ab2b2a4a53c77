#include "script/bind/bindings.h"
#include <stdio.h>

struct SkippedHooks {
    int count;
    struct {
        Hash path;
        int line;
        ActorId actor;
    } items[MOST_SKIPPED_HOOKS];
};

void hooks_open(Script *script) {
    script->skipped = arena_alloc(script->world->host->arena, sizeof *script->skipped);
}

void hooks_forget_skips(Script *script) {
    script->skipped->count = 0;
}

void script_set_time_limit(Script *script, double seconds) {
    vm_set_time_limit(script->vm, seconds);
}

void script_track_hooks(Script *script) {
    script->tracks_hooks = true;
}

void script_skip_hook(Script *script, const char *path, int line, ActorId actor) {
    struct SkippedHooks *skipped = script->skipped;
    if (skipped->count == MOST_SKIPPED_HOOKS)
        return;
    skipped->items[skipped->count].path = hash_text(0, path);
    skipped->items[skipped->count].line = line;
    skipped->items[skipped->count++].actor = actor;
}

static bool is_skipped(const Script *script, const HookCall *call, bool for_anyone) {
    const struct SkippedHooks *skipped = script->skipped;
    for (int i = 0; i < skipped->count; i++) {
        ActorId actor = skipped->items[i].actor;
        if (skipped->items[i].line == call->line &&
            (for_anyone || !actor || actor == call->actor) &&
            skipped->items[i].path == hash_text(0, call->path))
            return true;
    }
    return false;
}

static bool is_watched(const Script *script) {
    return script->tracks_hooks || script->profile || script->skipped->count > 0;
}

static bool enter(Script *script, const lua_Debug *function) {
    const Owner *caller = script->world->caller;
    HookCall call = {.path = function->source + 1, /* past the '@' */
                     .line = function->linedefined,
                     .actor = caller && caller->entity ? caller->entity->id : 0,
                     .began = vm_time_used(script->vm)};
    if (is_skipped(script, &call, false))
        return false;
    if (script->call_depth < COUNT_OF(script->calls))
        script->calls[script->call_depth] = call;
    script->call_depth++;
    if (script->profile)
        profile_enter(script->profile, call.path, call.line);
    return true;
}

bool hook_enter(lua_State *L, int index) {
    Script *script = script_of(L);
    if (script->is_mute)
        return false;
    if (!is_watched(script))
        return true;
    lua_Debug function = {.source = "=?"};
    if (lua_isfunction(L, index)) {
        lua_pushvalue(L, index);
        lua_getinfo(L, ">S", &function);
    }
    return enter(script, &function);
}

/* By halving, since finding a frame takes as many steps as its level. */
static int stack_depth(lua_State *thread) {
    lua_Debug frame;
    int depth = 0;
    for (int step = 1 << 20; step > 0; step /= 2)
        depth += lua_getstack(thread, depth + step - 1, &frame) ? step : 0;
    return depth;
}

bool hook_enter_task(lua_State *thread) {
    if (!is_watched(script_of(thread)))
        return true;
    int depth = stack_depth(thread);
    lua_Debug frame;
    if (depth == 0)
        return lua_checkstack(thread, 1) && hook_enter(thread, 1);
    lua_getstack(thread, depth - 1, &frame);
    lua_getinfo(thread, "S", &frame);
    return enter(script_of(thread), &frame);
}

void hook_leave(Script *script) {
    script->call_depth -= is_watched(script);
    if (script->profile)
        profile_leave(script->profile);
}

/* A loop in one hook may call others, which are innocent: the one to blame is the innermost that
   has been running for at least half of the time. With none running, hooks are setting one another
   off without end, and it is the last. */
bool script_find_runaway(const Script *script, ScriptHook *hook) {
    int depth = (int)clamp(script->call_depth, 1, COUNT_OF(script->calls));
    if (!script->calls[0].path || script->skipped->count == MOST_SKIPPED_HOOKS)
        return false;
    double now = vm_time_used(script->vm), outermost = now - script->calls[0].began;
    const HookCall *call = &script->calls[depth - 1];
    while (2 * (now - call->began) < outermost)
        call--;
    *hook =
        (ScriptHook){.line = call->line, .actor = is_skipped(script, call, true) ? 0 : call->actor};
    return snprintf(hook->path, sizeof hook->path, "%s", call->path) < (int)sizeof hook->path;
}
