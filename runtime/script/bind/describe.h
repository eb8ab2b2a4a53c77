/* Lua values as text for the console and the inspector. No script runs, not even a metamethod. Use
   these inside script_run. */
#pragma once
#include "script/bind/script.h"

typedef void FieldVisitor(void *context, const char *group, const char *name, const char *value);

/* The fields of the actor's state, action, equipment and brain, its `data`, and its movement. */
void describe_actor(Script *script, const Actor *actor, FieldVisitor *visit, void *context);
