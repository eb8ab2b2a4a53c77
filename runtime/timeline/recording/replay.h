/* Playing a log straight through in a game of its own, to see whether it still comes out the same.
   Any text that these return is the caller's to free. */
#pragma once
#include "timeline/recording/recording.h"
#include "timeline/recording/rerun.h"

typedef struct {
    int64_t tick;     /* the last that was played */
    Hash hash;        /* the deep hash there, if nothing differed or stopped the play */
    char *difference; /* what differed or failed at that tick, on one or more lines; or NULL */
    /* Or NULL: an error that is no difference, since the recorded play met one too or played on. */
    char *error;
    /* Or NULL: what could not be compared, and all else that a clean result must not hide. */
    char *notes;
} ReplayResult;

void replay_result_free(ReplayResult *result);

/* Stops at the first tick that differs. It plays on `files` from tick 0, or as recorded if that is
   NULL. For as long as the files are the recorded ones, the hashes of the world and of the scripts'
   data must agree too. False, with problems added, if the game does not start. */
bool replay_recording(const Recording *recording, const Generation *files, GameSetup setup,
                      ReplayResult *result, Problems *problems);

/* NULL if a fresh run of `log` on `files` ends as `played` did, after the same events. Otherwise
   the tick at which it first differs, and how, for the caller to free. */
char *replay_against_world(const InputLog *log, const Generation *files, const World *played);

/* As rerun_from_last_load, by playing `log` as far as it goes on its own files. */
InputLog replay_from_last_load(const InputLog *log);
