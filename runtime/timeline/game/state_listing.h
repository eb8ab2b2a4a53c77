/* A game's state as named values, to the last digit, so that two machines whose hashes differ can
   say in what. It is pairs of texts: the events since some tick, then each entity's hashed fields,
   then the scripts' data. */
#pragma once
#include "base/bytes.h"
#include "timeline/game/game.h"

/* A listing stops soon after this many bytes. */
enum { FULL_LISTING = 4 << 20 };

/* Between ticks; it leaves the game as it was. The caller frees the data. */
Bytes state_listing_take(Game *game, int64_t first_event_tick);

/* Safe on any data. The first event and the first field that differ, a line each, for the caller to
   free; NULL if none does. */
char *state_listing_difference(ByteReader clients, ByteReader servers);
