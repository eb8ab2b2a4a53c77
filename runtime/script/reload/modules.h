/* Loading a game's scripts, the classes that they define, and loading them again with the running
   values kept. Call all of it inside vm_guard. */
#pragma once
#include "base/sources/sources.h"
#include "script/reload/notes.h"
#include "script/vm/vm.h"

/* Gives a new Vm its `require`. It comes before all else here. */
void modules_open(lua_State *L);

/* Offers a class maker as the global `kind`, which is static: State("Dash"), State("Dash", "Roll").
   Pushes the kind's root class, for the caller to fill with default hooks, fields and methods.
   A class inherits from its parent whatever the order of the files, has `name` and `super` (the
   parent or the root), and is the same table after every reload. */
void classes_define_kind(lua_State *L, const char *kind);

/* Pushes the class and returns true, or pushes nothing. A NULL name gives the root. */
bool classes_push(lua_State *L, const char *kind, const char *name);

bool classes_test(lua_State *L, int index);

/* Pushes a list of the kind's classes, in order of name. */
void classes_push_all(lua_State *L, const char *kind);

/* NULL if the class exists. Otherwise pushes and returns words that say it does not. */
const char *classes_complaint(lua_State *L, const char *kind, const char *name);

/* Pushes and returns where the class is defined, as "path:line". */
const char *classes_place(lua_State *L, const char *kind, const char *name);

/* Replaces the class on top of the stack with a new instance: an empty table that inherits. */
void classes_instantiate(lua_State *L);

typedef struct {
    const Sources *sources; /* needed only during the call */
    /* Which .lua files run by themselves, in order of path. */
    bool (*loads)(const void *context, const char *path);
    /* Which others `require` may reach: "lib.motion" is scripts/lib/motion.lua, and "tests.rig" is
       tests/rig.lua. */
    bool (*may_require)(const void *context, const char *path);
    const void *context;
    ReloadReport *report;   /* or NULL; a reload adds what it did */
    bool rests_if_unedited; /* no file runs again unless one of them has changed */
} ModuleSet;

/* The first call loads; each later one reloads (docs/guides/live-editing.md). False, with
   every file's problem added, if any fails: the arena must then be restored or destroyed. Tables
   that the host filled in the meantime (such as through a global `test`) are its own affair. */
bool modules_load(lua_State *L, const ModuleSet *set, Problems *problems);

/* Gives every table and variable that the files made the value that it had when they had loaded. */
void modules_restart(lua_State *L);

/* Adds `import`, `renew_time` and `suggest` to the table on top of the stack, for the runtime's own
   Lua. modules.c describes them. */
void modules_lend(lua_State *L);

/* Pushes a table that leads to the data of every module and class, for vm_hash.h. A reload with no
   edit leaves its hash unchanged. */
void modules_push_data(lua_State *L);
