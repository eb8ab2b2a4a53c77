/* A Vm with files in memory, the class kind State, and a host that keeps closures and threads. */
#pragma once
#include "script/reload/modules.h"

typedef struct {
    Arena *arena;
    Vm *vm;
    Sources sources;
    ScriptError error; /* of the last failure in sandbox_eval or a guard */
    bool fatal;        /* whether the last call was abandoned */
    char text[8192];   /* what the last call returned */
    char log[1024];
    ReloadReport report; /* of the last load */
} Sandbox;

Sandbox *sandbox_create(size_t memory_limit);
void sandbox_destroy(Sandbox *sandbox);

/* NULL removes the file. Those under scripts/ run by themselves, except scripts/effects/, which is
   out of reach; those under tests/ may be required. */
void sandbox_put(Sandbox *sandbox, const char *path, const char *text);

/* Loads or reloads, and restores on failure. Returns the problems, or "". */
const char *sandbox_load(Sandbox *sandbox);

/* Runs `code` as scripts/eval.lua, restoring after a fatal error. Returns its results joined by
   spaces, or else the error's message. Besides the usual globals it has `kept`, a table of the
   host's; class(name); and new(name), which makes an instance. */
const char *sandbox_eval(Sandbox *sandbox, const char *code);

/* The deep hash of every module. Aborts if that fails. */
Hash sandbox_hash(Sandbox *sandbox);

/* Or returns false, with `error` filled in and the sandbox to be destroyed. */
bool sandbox_try_hash(Sandbox *sandbox, Hash *result);
