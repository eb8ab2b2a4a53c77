/* Ownership. Each script object has an Owner, and whatever is started through it ends when it
   stops running: that is why an interruption never strands a character. */
#pragma once
#include "content/kinds/content.h"
#include "sim/data/value.h"

typedef struct World World;
typedef struct Entity Entity;
typedef struct Actor Actor;
typedef struct Object Object;
typedef struct Owner Owner;
typedef struct TimerClock TimerClock;

typedef struct Owned Owned;

/* Takes one that is ending out of whatever list of the world's it is in. */
typedef void OwnedEnding(World *world, Owned *owned);

/* The first member of a timer, listener, projectile or grip. Their memory is the script's, which
   must be in the arena and must stay until `script` is released. */
struct Owned {
    OwnedEnding *ending;
    bool active;
    Owner *owner; /* NULL if it is the world's */
    ScriptRef script;
    Owned *previous, *next;
};

struct Owner {
    int64_t start_tick;
    Entity *entity; /* NULL for the rules */
    ScriptRef instance;
    ClassKind kind;
    bool running;
    bool ending; /* its last hook is under way */
    bool had_last_hook;
    Name class_name; /* NULL for the kind's defaults */
    const struct cJSON *params;
    TimerClock *clock; /* of its timers */
    Owned *owned;
};

/* It does not run yet. Its script instance is made on first use. */
Owner *owner_create(World *world, ClassKind kind, Behaviour behaviour, Entity *entity);

/* It must have stopped. `owner` may be NULL. */
void owner_destroy(World *world, Owner *owner);

/* After a reload: takes the new parameters, and the new class if that changed. */
void owner_rebind(World *world, Owner *owner, Behaviour behaviour);

void owner_start(World *world, Owner *owner);

/* Closes its windows, runs the hook `last` (a Hook, or -1 for none), and ends its montages,
   overrides, timers, tasks, listeners, projectiles and grips. If one of those hooks removes the
   actor and so comes back here, the inner call does whatever is left. */
void owner_stop(World *world, Owner *owner, int last, const Value *arguments, int count);

/* Makes `owned` active. `owner` may be NULL. */
void owned_begin(Owned *owned, OwnedEnding *ending, Owner *owner, ScriptRef script);

/* Does nothing to one that has ended. */
void owned_end(World *world, Owned *owned);
