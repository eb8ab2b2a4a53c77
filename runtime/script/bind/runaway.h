/* Playing on after a hook has run out of time, memory or stack: finding which one it was, and
   leaving it out. A hook here is any function that the simulation calls, so a timer's, a task's or
   a listener's too. It is known by where it is written, which is the same in every process. */
#pragma once
#include "script/bind/script.h"

enum { MOST_SKIPPED_HOOKS = 256 };

typedef struct {
    char path[256];
    int line;      /* where the function begins */
    ActorId actor; /* 0 is every actor, and the rules and the world as well */
} ScriptHook;

/* For each script_run from now on. It is SCRIPT_SECONDS until set. */
void script_set_time_limit(Script *script, double seconds);

/* Makes script_find_runaway possible, at a small cost for each call of a hook. */
void script_track_hooks(Script *script);

/* After SCRIPT_FATAL and before the restore: the hook to blame. If it is skipped for one actor
   already, it is blamed for all. False if no hook has run, or no more can be skipped. */
bool script_find_runaway(const Script *script, ScriptHook *hook);

/* Between ticks. The hook does nothing until the next reload; snapshots hold that. Past
   MOST_SKIPPED_HOOKS this has no effect. */
void script_skip_hook(Script *script, const char *path, int line, ActorId actor);
