/* Scripts that listen to a kind of event. dispatch.h says when they hear. */
#pragma once
#include "sim/world/owner.h"

typedef struct {
    Owned owned;
    Name kind;
    int64_t first_event; /* it hears none that came before it */
    struct Audience *audience;
    int index; /* in that */
} Listener;

/* All who listen to one kind of event: the oldest first, and NULL where one has ended. */
typedef struct Audience {
    Name kind;
    LIST(Listener *) listeners;
} Audience;

/* Makes a listener, whose `kind` is set, active. */
void listener_begin(World *world, Listener *listener, Owner *owner, ScriptRef script);

/* Tells the log's event `number` to all who were listening when it happened. */
void listeners_tell(World *world, int64_t number);

/* Closes the gaps that ended listeners left. No hook may be running. */
void listeners_compact(World *world);
