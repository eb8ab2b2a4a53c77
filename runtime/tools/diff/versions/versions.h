/* Two versions of a game, the changes between them, and the games that lie between the two. */
#pragma once
#include "base/sources/sources.h"
#include <cjson/cJSON.h>

/* One step into JSON: to a key, or else to an item of a list. */
typedef struct {
    const char *key;
    int old_index, index; /* an added item's `old_index` is that of the item that it comes before */
} JsonStep;

/* One key or item of a content file, or else one whole file. */
typedef struct {
    const Source *old, *now; /* NULL if it was added, or removed; of two paths if it was renamed */
    const JsonStep *steps;   /* the way to it */
    int depth;               /* how many they are; 0 for a whole file */
    const cJSON *old_value, *value; /* NULL if the key was added, or removed */
} Change;

typedef struct {
    Sources old, now;
    LIST(Change) changes; /* the same in every process; tests are not among them */
    Region region;
} Versions;

/* Takes over both sets. Only `now` should have tests. */
Versions versions_compare(Sources old, Sources now);
void versions_free(Versions *versions);

/* The old game with some changes made, and the new tests. `chosen` lists their numbers, from 1. */
Sources versions_mix(const Versions *versions, const cJSON *chosen);

/* The changes, as causes.lua describes them. */
cJSON *versions_describe(const Versions *versions);
