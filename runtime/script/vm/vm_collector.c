/* The collector's pace. Its marks are writes, so a cycle over a large heap changes every page, and
   snapshots and rollbacks then have all of it to copy. Scripts cannot tell when it runs.

   A small heap is collected as Lua does by default. One that is large when play begins is collected
   by generations, which leaves the old objects alone. Lua would in time stop to collect those all
   at once; so before that, and in any other large heap, whole cycles are taken in small steps. */
#include "script/vm/vm_private.h"

enum { LARGE_KB = 8 << 10, YOUNG_KB = 1 << 10 };

/* Lua's "step multiplier". At the gentle one a cycle lasts while the heap grows by a tenth. */
enum { USUAL_STEP = 100, GENTLE_STEP = 12 };

static int heap_kb(const Vm *vm) {
    return lua_gc(vm_state(vm), LUA_GCCOUNT);
}

static void take_steps(Vm *vm, CollectorPace pace) {
    if (vm->counters->pace == PACE_YOUNG)
        arena_shun_gaps(vm->setup.arena, false);
    if (vm->counters->pace != pace)
        lua_gc(vm_state(vm), LUA_GCINC, 0, pace == PACE_GENTLE ? GENTLE_STEP : USUAL_STEP, 0);
    vm->counters->pace = pace;
}

void vm_collect_for_loading(Vm *vm) {
    take_steps(vm, PACE_USUAL);
}

void vm_collect_for_play(Vm *vm) {
    vm_review_collector(vm);
    if (vm->counters->pace != PACE_GENTLE)
        return;
    lua_State *L = vm_state(vm);
    lua_gc(L, LUA_GCGEN, 0, 0); /* a whole cycle, whose survivors are old */
    vm->counters->pace = PACE_YOUNG;
    vm->counters->old_kb = heap_kb(vm);
    lua_gc(L, LUA_GCGEN, 1 + 100 * YOUNG_KB / (vm->counters->old_kb + YOUNG_KB), 0);
    lua_gc(L, LUA_GCSTEP, 0); /* or the first would wait as long as a whole cycle does */
    arena_shun_gaps(vm->setup.arena, true); /* loading leaves some in every page */
}

void vm_review_collector(Vm *vm) {
    int kb = heap_kb(vm), old_kb = vm->counters->old_kb;
    if (kb < LARGE_KB)
        take_steps(vm, PACE_USUAL);
    else if (vm->counters->pace != PACE_YOUNG || kb > old_kb + old_kb / 2)
        take_steps(vm, PACE_GENTLE);
}
