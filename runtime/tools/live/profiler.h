/* The profiler that a designer turns on in play. It counts from when it was turned on, or from the
   last reload, so that the cost of an edit shows by itself. */
#pragma once
#include "script/bind/profile.h"
#include "timeline/game/game.h"

/* All zero is off. */
typedef struct {
    bool on;
    Profile profile;
    Generation *generation; /* the files that it has been measuring */
    char *table;            /* for the screen; NULL while it is off */
    double table_time;
} Profiler;

/* Call it every frame, before stepping. `game` may be NULL. */
void profiler_follow(Profiler *profiler, Game *game);

/* Brings `table` up to date, but no faster than it can be read, unless `at_once`. */
const char *profiler_table(Profiler *profiler, bool at_once);

/* Prints the whole table if it is on, and releases everything. */
void profiler_finish(Profiler *profiler, Game *game);
