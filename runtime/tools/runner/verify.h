/* `test --verify`: a test must give the same deep hash after every tick when it runs again in a
   second process, and with a snapshot, a restore and a no-change reload every so many ticks. */
#pragma once
#include "tools/runner/child_game.h"

/* Start from `{game}`. */
typedef struct {
    const ChildGame *game;
    Child twin; /* started on first use */
} Verifier;

/* For a test that has passed, in the file at `path`. NULL, or for the caller to free, which run
   differs and at what tick. */
char *verify_test(Verifier *verifier, ScenarioFile *file, const char *path, int index, int seed);
void verifier_close(Verifier *verifier);
