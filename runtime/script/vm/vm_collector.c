/* The collector's pace. Its marks are writes, so a whole cycle changes every page, and snapshots
   and rollbacks then have all of them to copy. Scripts cannot tell when it runs.

   So play is collected by generations, which leaves the old objects alone, and often, so that the
   same few pages serve for the young ones. Once much has grown old there has to be a whole cycle. A
   small heap takes it at once; a larger one would stall, and goes over to taking cycles in steps.
 */
#include "script/vm/vm_private.h"

enum { SMALL_KB = 4 << 10, LARGE_KB = 8 << 10 };

/* The young are collected when this many ticks have passed and the heap has grown by a fiftieth,
   and by Lua itself when they take about this much. */
enum { YOUNG_TICKS = 10, YOUNG_KB = 1 << 10 };

/* Lua's "step multiplier". At the gentle one a cycle lasts while the heap grows by a tenth. */
enum { USUAL_STEP = 100, GENTLE_STEP = 12 };

static int heap_kb(const Vm *vm) {
    return lua_gc(vm_state(vm), LUA_GCCOUNT);
}

static void take_steps(Vm *vm, CollectorPace pace) {
    if (vm->counters->pace == PACE_YOUNG)
        arena_use_gaps(vm->setup.arena);
    if (vm->counters->pace != pace)
        lua_gc(vm_state(vm), LUA_GCINC, 0, pace == PACE_GENTLE ? GENTLE_STEP : USUAL_STEP, 0);
    vm->counters->pace = pace;
}

static void collect_young(Vm *vm) {
    lua_gc(vm_state(vm), LUA_GCSTEP, 0);
    vm->counters->young_ticks = 0;
    vm->counters->kept_kb = heap_kb(vm);
}

/* A whole cycle, whose survivors are old. */
static void begin_generations(Vm *vm) {
    lua_State *L = vm_state(vm);
    if (lua_gc(L, LUA_GCGEN, 0, 0) == LUA_GCGEN)
        lua_gc(L, LUA_GCCOLLECT);
    vm->counters->pace = PACE_YOUNG;
    vm->counters->old_kb = heap_kb(vm);
    lua_gc(L, LUA_GCGEN, 1 + 100 * YOUNG_KB / (vm->counters->old_kb + YOUNG_KB), 0);
    collect_young(vm); /* or the first would wait as long as a whole cycle does */
    arena_shun_gaps(vm->setup.arena);
}

static bool needs_whole_cycles(const Vm *vm) {
    int old_kb = vm->counters->old_kb;
    return vm->counters->pace != PACE_YOUNG || heap_kb(vm) > old_kb + old_kb / 2;
}

void vm_collect_for_loading(Vm *vm) {
    take_steps(vm, PACE_USUAL);
}

void vm_collect_for_play(Vm *vm) {
    if (needs_whole_cycles(vm))
        begin_generations(vm);
}

void vm_review_collector(Vm *vm) {
    VmCounters *counters = vm->counters;
    if (counters->pace == PACE_YOUNG) {
        counters->young_ticks += counters->young_ticks < YOUNG_TICKS;
        if (counters->young_ticks < YOUNG_TICKS ||
            heap_kb(vm) < counters->kept_kb + counters->kept_kb / 50)
            return;
        collect_young(vm);
    }
    if (!needs_whole_cycles(vm))
        return;
    if (counters->pace == PACE_YOUNG && heap_kb(vm) < SMALL_KB)
        begin_generations(vm);
    else
        take_steps(vm, heap_kb(vm) < LARGE_KB ? PACE_USUAL : PACE_GENTLE);
}
