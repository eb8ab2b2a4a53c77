/* Which item of an old JSON list has become which of a new one. */
#pragma once
#include "base/memory.h"
#include <cjson/cJSON.h>

/* `old` is NULL for an item that was added, and `now` for one that was removed. */
typedef struct {
    const cJSON *old, *now;
} ItemPair;

typedef LIST(ItemPair) ItemPairs;

/* Every item of both lists, in order; the caller frees `items`. There are none if the list is
   better taken as one value: it holds something other than objects, an item has only moved, or it
   has changed too widely to be paired quickly. */
ItemPairs list_pair_items(const cJSON *old, const cJSON *now);
