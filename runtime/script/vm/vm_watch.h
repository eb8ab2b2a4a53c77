/* Following a state as it runs, and looking into it from a stop. Only the game's own files are
   followed, never C or the runtime's Lua. */
#pragma once
#include "script/vm/vm.h"

/* Tells of each line that starts to run, even while files load. */
typedef void (*VmLineWatcher)(void *context, const char *path, int line);
void vm_watch_lines(Vm *vm, VmLineWatcher on_line, void *context);

/* Between one point and the next, only one line runs, or only the runtime. The same play passes the
   same points. There is none while files load. */
typedef enum {
    POINT_LINE,   /* a line is about to run */
    POINT_RETURN, /* a function is returning; its frame is at level 0 */
    POINT_RESUME, /* a coroutine is about to go on with the line at which it waited */
    POINT_BACK,   /* a call, a resume or a caught error has come back to whatever is running */
    POINT_ERROR,  /* nothing catches it, and its frames still stand */
    POINT_FATAL,  /* vm_abandon. It may be in a signal handler, and the state is not sound. */
} VmPointKind;

typedef struct {
    VmPointKind kind;
    lua_State *thread;
    const lua_Debug *function; /* of POINT_LINE, with its source and its line */
    const ScriptError *error;  /* of the last two */
    bool ends_thread;          /* of POINT_BACK: `left` will never run again */
    lua_State *left;           /* of POINT_BACK: the coroutine that it came from, or NULL */
} VmPoint;

/* All zero is none. */
typedef struct {
    void (*see)(void *context, const VmPoint *point);
    void *context;
} VmPointWatcher;

/* It lasts across restores. */
void vm_watch_points(Vm *vm, VmPointWatcher watcher);

/* A POINT_ERROR, for a fault that Lua did not raise. */
void vm_tell_error(Vm *vm, const ScriptError *error);

/* No frame further than this from the top of its thread is seen. */
enum { DEEPEST_FRAME = 200 };

typedef struct {
    lua_State *thread;
    int level;
} VmFrame;

typedef LIST(VmFrame) VmFrames;

/* Adds the thread's frames of the game's files, innermost first, from `level` on. */
void vm_add_frames(VmFrames *frames, lua_State *thread, int level);

/* The same for the point's thread, and then for those that wait for it. */
void vm_add_frames_at(VmFrames *frames, const VmPoint *point);

/* How many of those the point's own thread has; DEEPEST_FRAME if it may have more. */
int vm_depth_at(const VmPoint *point);

/* Calls `body` with `context` as light userdata, on a thread of its own under a guard of its own,
   from anywhere: the code that is running is neither charged its time nor loses serials to it.
   `watcher` sees its points. False, with `error` filled, if it fails; `*is_fatal` is then as a
   failed vm_guard. Whatever else it changes in the arena is the caller's to undo. */
bool vm_call_aside(Vm *vm, lua_CFunction body, void *context, VmPointWatcher watcher,
                   ScriptError *error, bool *is_fatal);

/* Tables, functions and threads are numbered as they are made, alike in every run of the same
   play. A level load starts again, unless it is a test's. 0 for any other value. */
uint64_t vm_serial(lua_State *L, int index);
uint64_t vm_thread_serial(lua_State *thread);

/* Whether play has yet to give out this serial. */
bool vm_serial_is_ahead(const Vm *vm, uint64_t serial);

/* The last serial that had been given out at the last vm_note_serial. Snapshots hold it. */
void vm_note_serial(Vm *vm);
uint64_t vm_noted_serial(const Vm *vm);

/* As a level begins: makes the serials from here on independent of how the scripts were loaded. */
void vm_begin_serials(Vm *vm);

/* Searches the whole heap for the table, so that vm_push_found can give it while it lives. */
void vm_find_table(lua_State *L, uint64_t serial);

/* Pushes that table, or nil. False if there has been no search, or a restore has undone it. */
bool vm_push_found(lua_State *L, uint64_t serial);
