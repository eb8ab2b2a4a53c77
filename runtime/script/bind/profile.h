/* What each hook costs. A hook is any function that the simulation calls, so a timer's, a task's
   or a listener's too. Times are real ones, and never reach the game. */
#pragma once
#include "script/bind/script.h"

typedef struct {
    char *path;
    int line; /* where the function begins */
    int64_t calls;
    double seconds; /* with what it calls, but without the other hooks that it sets off */
    double longest_seconds;
} HookCost;

typedef struct {
    LIST(HookCost) hooks;
    int64_t ticks;
    double tick_seconds; /* hooks and all */
    struct {
        int hook;
        double began, inner_seconds;
    } running[64];
    int depth;
} Profile;

/* Measures into `profile` from now on, or with NULL stops. All zero is an empty profile. */
void script_set_profile(Script *script, Profile *profile);

/* The one that is being measured into, or NULL. */
Profile *script_profile(const Script *script);

/* Leaves it empty. */
void profile_clear(Profile *profile);

/* For runaway.c, around each call of a hook. */
void profile_enter(Profile *profile, const char *path, int line);
void profile_leave(Profile *profile);

/* A table of the costliest hooks, in columns, with each one's name from its line in `sources`. For
   the caller to free. */
char *profile_text(Profile *profile, const Sources *sources, int most_hooks);
