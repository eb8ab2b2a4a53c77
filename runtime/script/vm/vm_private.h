/* What the files behind vm.h, userdata.h and modules.h share. Bindings need none of it. */
#pragma once
#include "platform/watchdog.h"
#include "script/vm/userdata.h"
#include "script/vm/vm_watch.h"
#include <setjmp.h>

/* Starts the chunk name of each of the runtime's own Lua files. */
#define RUNTIME_CHUNK "[riposte] "

#define STACK_OVERFLOW "stack overflow; does a function call itself without end?"

typedef enum {
    ROLE_PLAIN,
    ROLE_CLASS,
    ROLE_SEALED,
    ROLE_SCRIPT_COROUTINE,
    ROLE_LOADERS, /* such as a way into the module loader: no reload's walk takes it */
    ROLE_CONTENT, /* a copy of a table of the content, which a save of that may edit */
    /* Two metatables that we put on tables with none, and that scripts never see. */
    ROLE_GUARD,   /* keeps __gc and __mode out of a script's metatable */
    ROLE_TRIPWIRE /* goes when a key is added; see order_traversal.c */
} StampRole;

/* The allocator puts one before every table, closure and thread. Serials only ever decide an order,
   since hashing and reloading use some up. What scripts see in `tostring` is the label, given out
   on first use, which therefore depends on nothing but what scripts did. */
typedef struct {
    uint64_t serial : 39;
    uint64_t is_met : 1; /* only during a walk of the heap */
    uint64_t label : 21;
    uint64_t role : 3;
} Stamp;

/* See vm_collector.c. */
typedef enum { PACE_USUAL, PACE_YOUNG, PACE_GENTLE } CollectorPace;

/* What files make as they load counts from 1, and what play makes from here. So the first sorts
   before the second however many saves there have been. */
#define FIRST_SERIAL_OF_PLAY ((uint64_t)1 << 36)

/* The part of a Vm that snapshots hold. */
typedef struct {
    uint64_t serial, other_serial; /* the last of the range in use, and of the other */
    uint64_t serial_before_load, noted_serial;
    uint32_t label;
    int cursor_count, ranked_count;
    bool loading;
    CollectorPace pace;
    int old_kb;               /* the heap's size after the last whole cycle of PACE_YOUNG */
    int kept_kb, young_ticks; /* its size after the young were last collected; ticks since */
} VmCounters;

static inline bool is_of_this_load(const VmCounters *counters, uint64_t serial) {
    return serial > counters->serial_before_load && serial < FIRST_SERIAL_OF_PLAY;
}

/* Values kept in the registry. Each starts as an empty table. */
typedef enum {
    SLOT_GLOBALS,         /* behind the sealed view that scripts have */
    SLOT_LIBRARY_GLOBALS, /* those that the files in scripts/vendor/ have assigned */
    SLOT_METATABLE_GUARD, /* the metatable of scripts' metatables */
    SLOT_CURSORS,         /* table -> where `next` has got to in it */
    SLOT_FUNCTION_RANKS,  /* C function without upvalues -> its place in the order of keys */
    SLOT_ROOT_CLASSES,    /* kind -> class */
    SLOT_LOADER,          /* what modules.lua returns */
    SLOT_FOUND,           /* serial -> table, weakly; see vm_find_table */
    SLOT_USERDATA_METATABLES,
    SLOT_ITERATORS =
        SLOT_USERDATA_METATABLES + USERDATA_KIND_COUNT, /* gives them names to rank by */
    SLOT_COUNT
} RegistrySlot;

/* One for each call, resume or close in progress, on the C stack. */
typedef struct Activation {
    lua_State *thread;
    ScriptError *error;
    struct Activation *outer;
} Activation;

enum { MOST_LISTED_FUNCTIONS = 12 };

typedef struct {
    lua_CFunction items[MOST_LISTED_FUNCTIONS];
    int count;
} FunctionSet;

struct Vm {
    VmSetup setup;
    VmCounters *counters;
    int slots[SLOT_COUNT];
    const char *userdata_names[USERDATA_KIND_COUNT];
    Activation base, *volatile active;
    int close_depth;
    VmLineWatcher on_line;
    void *line_context;
    VmPointWatcher watcher;
    uint64_t point_count; /* that it has been told of */

    ScriptError *fatal; /* NULL outside a guard */
    jmp_buf escape;
    Watchdog watchdog;
    int late_top;              /* the size of the running frame when the watchdog last looked */
    lua_State *probe;          /* an idle thread, whose stack the signal handler may use */
    FunctionSet interruptible; /* may run for ever with no hook, and touch only the arena */
    FunctionSet raisers;       /* raise values that scripts chose */
};

static inline Vm *vm_from(lua_State *L) {
    return *(Vm **)lua_getextraspace(L);
}

static inline void push_slot(lua_State *L, int slot) {
    lua_rawgeti(L, LUA_REGISTRYINDEX, vm_from(L)->slots[slot]);
}

/* Pops the value. */
static inline void set_slot(lua_State *L, int slot) {
    lua_rawseti(L, LUA_REGISTRYINDEX, vm_from(L)->slots[slot]);
}

/* vm.c */

/* NULL unless the value is a table, a thread or a function that was allocated. */
Stamp *stamp_at(lua_State *L, int index);
bool has_role(lua_State *L, int index, StampRole role);

/* Pops a C function. */
void function_set_add(lua_State *L, FunctionSet *set);

/* Whether the function that `thread` runs at `level` is in the set. Safe in a signal handler. */
bool function_set_runs(const FunctionSet *set, lua_State *thread, int level);

/* lua_resume and lua_resetthread, watched. An error's value is left on top of `thread`. */
int vm_switch_to(lua_State *thread, lua_State *from, int argument_count, int *result_count);
int vm_reset_thread(lua_State *thread);

/* vm_hook.c */

/* Gives a thread that is about to run the hook that its watchers need. */
void hook_fit(const Vm *vm, lua_State *thread);

/* Has the thread call vm_check_time soon. Safe in a signal handler. */
void hook_interrupt(const Vm *vm, lua_State *thread);

/* Tells the watcher, if there is one. The second does so only if the thread is in a game's file. */
void hook_tell(Vm *vm, VmPoint point);
void hook_tell_within_game(lua_State *thread, VmPointKind kind);

/* vm_aside.c */
void aside_open(lua_State *L);

/* vm_errors.c */

/* Every error passes through here before anything can catch it. Its value is on top of `L`, and it
   was raised at `level` of `thread`. Abandons on a stack overflow, and mends a shortened path. */
void error_screen(lua_State *L, lua_State *thread, int level);

/* Fills `error` from the value on top of `L` and the frames of `thread`. */
void error_describe(lua_State *L, lua_State *thread, ScriptError *error);

/* Fills `error` from the frames of every thread in progress, without allocating. */
void error_describe_fatal(const Vm *vm, const char *reason, ScriptError *error);

/* Pushes "path:line" of the nearest frame of a game's file, or "?". */
void error_push_place(lua_State *L);

/* userdata.c */

/* One word, so that a whole vec3 takes 64 bytes. */
typedef struct {
    uint64_t tag : 24; /* USERDATA_TAG plus the kind */
    uint64_t has_own_order : 1;
    uint64_t order : 39; /* as wide as a Stamp's serial */
} UserdataHeader;

enum { USERDATA_TAG = 0x526900 };

/* NULL unless userdata_push made the value. */
const UserdataHeader *userdata_header(lua_State *L, int index);

/* Each of these adds to the table of globals, which is on top of the stack. */
void sandbox_open_control(lua_State *L);
void sandbox_open_libraries(lua_State *L);
void order_open(lua_State *L);
void vec3_open(lua_State *L);

void sandbox_open(lua_State *L);

/* Raises the error for __gc. */
void sandbox_refuse_finalizer(lua_State *L);

/* Pushes new globals for the files of libraries: a table that they may write, in which whatever is
   missing is one of the usual globals, or nil. The game's own files can read it too. */
void sandbox_push_library_globals(lua_State *L);

/* lua_rawset, heeding guards and tripwires. `table` is counted from the bottom of the stack. */
void sandbox_rawset(lua_State *L, int table);

/* lua_getmetatable, blind to guards and tripwires. */
bool sandbox_push_metatable(lua_State *L, int index);

/* Pushes a function that gives the table's keys and values in canonical order. */
void order_push_iterator(lua_State *L, int table_index);
