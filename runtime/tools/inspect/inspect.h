/* An actor's live fields, as text. */
#pragma once
#include "timeline/game.h"

typedef struct {
    char *group; /* "actor", "movement", "data", or a script object: "State Attack" */
    char *name;
    char *value; /* on one line, as Lua would write it; cut short if it is long */
} LiveField;

/* In the order to show them, with each group's together. */
typedef LIST(LiveField) LiveFields;

/* Empty if there is no such actor. No script runs and nothing in the game changes, so it may be
   called every frame. */
LiveFields inspect_actor(Game *game, ActorId actor);
void live_fields_free(LiveFields *fields);
