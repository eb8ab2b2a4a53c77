/* One sandboxed, deterministic Lua state, with its whole heap in an arena. The game has one and
   the presentation another. It knows nothing of actors: it offers Lua's safe libraries, `vec3`,
   `log` and `print`, and strict globals; its owner adds the rest. */
#pragma once
#include "base/arena.h"
#include "base/hash.h"
#include "base/maths/random.h"
#include "base/text.h"
#include "script/vm/script_error.h"
#include <lauxlib.h>
#include <lua.h>

typedef struct Vm Vm;

typedef struct {
    Arena *arena;
    Random *random; /* behind math.random; in the arena, if snapshots are to hold it */
    void *host;
    void (*log)(void *host, const char *line);
} VmSetup;

/* All that changes afterward is in the arena. Destroy the Vm, then the arena. */
Vm *vm_create(VmSetup setup);
void vm_destroy(Vm *vm);

/* The main thread. */
lua_State *vm_state(const Vm *vm);

/* From any of its threads; cheap enough for every binding. */
Vm *vm_of(lua_State *L);
void *vm_host(lua_State *L);

/* Runs `body`, inside which all use of the state after its set-up belongs. False, with `fatal`
   filled in, if scripts ran for more than 2 s of processor time, filled the arena or overflowed
   the stack: no pcall can catch those, `body` was abandoned midway, and the arena must be restored
   or destroyed before the state is used again. Only a thread's first entry makes a system call. */
bool vm_guard(Vm *vm, void (*body)(void *context), void *context, ScriptError *fatal);

/* Leaves for the guard, blaming the running script. */
_Noreturn void vm_abandon(Vm *vm, const char *reason);

/* For long loops in C, where no hook runs: abandons if the time is up. */
void vm_check_time(Vm *vm);

/* Gives the scripts under the running guard their full time again, as for each file that loads. */
void vm_renew_time(Vm *vm);

/* In place of SCRIPT_SECONDS. */
void vm_set_time_limit(Vm *vm, double seconds);

/* Under the running guard, or the last one: in seconds, and coarse. */
double vm_time_used(const Vm *vm);

/* lua_pcall. On an error it leaves nothing on the stack, fills `error` and returns false. */
bool vm_call(lua_State *L, int argument_count, int result_count, ScriptError *error);

/* lua_resume, which must not be called directly, since the watchdog follows the running thread.
   Returns LUA_OK or LUA_YIELD; or else fills `error`, with the thread's own traceback. */
int vm_resume(lua_State *thread, lua_State *from, int argument_count, int *result_count,
              ScriptError *error);

/* Fills `error` with `message`, at the line where a suspended thread is waiting. */
void vm_blame(lua_State *thread, const char *message, ScriptError *error);

/* The thread whose code is running: the main one, or the coroutine innermost resumed. */
lua_State *vm_running(const Vm *vm);

/* Pops a value and offers it to scripts as a global, which they cannot assign. */
void vm_define_global(lua_State *L, const char *name);

/* Raises "`what` cannot be used while a file loads; ..." if one is loading. */
void vm_refuse_while_loading(lua_State *L, const char *what);

bool vm_loading(lua_State *L);

/* Whether a table was made by play, and not by a file as it loaded. */
bool vm_is_of_play(lua_State *L, int index);

/* Pushes the compiled file; or, returning false, the error. Under the chunk name "=", an error that
   has a line starts ":12: ". A first line that starts with '#' is passed over. */
bool vm_compile(lua_State *L, const char *text, size_t size, const char *chunk_name);

/* Runs one of the runtime's own Lua files, such as "script/bind/equipment.lua", with arguments from
   the stack, and leaves its one result. Its frames are never blamed for an error. */
void vm_run_embedded(lua_State *L, const char *path, int argument_count);

/* Inside the guard, before and after making what may be much lasting data. In a large heap each
   takes time in proportion to it, and play then need not. */
void vm_collect_for_loading(Vm *vm);
void vm_collect_for_play(Vm *vm);

/* Inside the guard, at the end of a tick: collects if that is due, and suits the collector's pace
   to the heap's size. A change of pace may touch every page. */
void vm_review_collector(Vm *vm);

/* lua_next in canonical order, for C that must be repeatable: pushes a list of the keys. */
void vm_push_sorted_keys(lua_State *L, int table_index);

/* Whether scripts would find one on the table. */
bool vm_has_metatable(lua_State *L, int index);

/* Offers every key of the table that is a string. */
void vm_offer_keys(lua_State *L, int table_index, Suggestion *suggestion);

/* Call it on adding a key to a script's table by lua_rawset, so that `next` will find the key. */
void order_note_new_key(lua_State *L, int table_index);

/* Replaces the table on top of the stack with a read-only view of it, as `math` is. `name` is for
   the error that a write raises. The table itself may still be changed, and the view follows. */
void vm_seal(lua_State *L, const char *name);

/* luaL_tolstring with no address in it: pushes what `tostring` gives, and returns it. */
const char *vm_tostring(lua_State *L, int index);

/* math.random from any stream, with the arguments from `first` on. Returns 1. */
int vm_draw_random(lua_State *L, Random *random, int first);
