/* Random play that looks for trouble. Every play is run as the very test that would be written for
   it, so what the monkey finds is sure to fail under `riposte test`. */
#pragma once
#include "timeline/game/generation.h"

typedef struct {
    const Generation *generation; /* with its tests */
    const Level *level;
    uint64_t seed;
    int64_t ticks;
    const char *test_path; /* within the game: where a failing test would be put */
    /* Takes the find as soon as it is made, and a line of progress every few seconds. */
    void (*tell)(const char *news);
} MonkeySetup;

/* The texts are the caller's to free, and NULL if nothing was found. */
typedef struct {
    int64_t ticks_played;
    int plays;
    char *test, *failure;
    int moves_at_first, moves, ticks; /* of the failing play, before and after shrinking */
    bool is_minimal;                  /* false if shrinking was given up as too slow */
} MonkeyResult;

/* Stops at the first trouble. Problems are added if the game does not load. */
MonkeyResult monkey_run(MonkeySetup setup, Problems *problems);
