/* Looks at a game between ticks, and writes what it sees in a journal. It changes no result. */
#pragma once
#include "timeline/game/game.h"
#include "tools/diff/journal/journal.h"

/* The limits on the script data that one look takes in. */
enum { MOST_WATCHED_VALUES = 200000, DEEPEST_WATCHED_TABLE = 32 };

/* One look at the fields of every entity and at the scripts' data; at that of files too, if
   `with_files`. `tick` is the game's, or GIVEN. */
void observer_look(Journal *journal, Game *game, int64_t tick, bool with_files);

/* For observer_look: the part that reads Lua. `entity_topic` is that of an entity's being there. */
void observer_note_data(Journal *journal, Game *game, bool with_files);
int observer_entity_topic(Journal *journal, const Entity *entity);
