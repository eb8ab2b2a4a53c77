/* Lua values as text for the console and the inspector. No script runs, not even a metamethod. Use
   these inside script_run. */
#pragma once
#include "script/bind/script.h"

typedef void FieldVisitor(void *context, const char *group, const char *name, const char *value);

/* The `self` of each script that the actor or object has, and its `data`. */
void describe_entity(Script *script, const Entity *entity, FieldVisitor *visit, void *context);

/* The `self` of the rules, world.shared and world.progress. */
void describe_rules(Script *script, FieldVisitor *visit, void *context);
