/* The live fields of an actor or an object, and of the rules, as text. */
#pragma once
#include "timeline/game/game.h"

typedef struct {
    char *group; /* "actor", "properties", "data", or a script object: "State Attack" */
    char *name;
    char *value; /* on one line, as Lua would write it; cut short if it is long */
} LiveField;

/* In the order to show them, with each group's together. */
typedef LIST(LiveField) LiveFields;

/* Empty if there is no such entity. No script runs and nothing in the game changes, so it may be
   called every frame. */
LiveFields inspect_entity(Game *game, EntityId id);
void live_fields_free(LiveFields *fields);

/* What to call it, before its id. */
const char *inspect_label(const Entity *entity);
