/* Lua values as text for the console and the inspector. No script runs, not even a metamethod. Use
   these inside script_run. */
#pragma once
#include "script/bind/script.h"

/* Adds the value to the text in `buffer`, as Lua would write it; what does not fit becomes "...".
 */
void describe_value(lua_State *L, int index, char *buffer, size_t capacity);

typedef void FieldVisitor(void *context, const char *group, const char *name, const char *value);

/* The fields of the actor's state, action, equipment and brain, its `data`, and its movement. */
void describe_actor(Script *script, const Actor *actor, FieldVisitor *visit, void *context);
