/* Recorded play as an input log, whether it is kept as a recording or as a test. */
#pragma once
#include "timeline/recording/rerun.h"
#include "tools/diff/jobs/job.h"

typedef struct {
    InputLog log;
    /* For a test: play_digest at a tick, to show that the log is all of it. */
    int64_t checked_tick; /* 0 for none */
    Hash digest;
} Play;

/* Tells two plays apart. Unlike the world's hash, it is alike for a test and a game. */
Hash play_digest(const World *world);

/* The order's `play`, which lasts as long as the job. NULL, with problems added, if it cannot be
   had. What is wrong with one that can is the answer's `damage`; or its `cut`, if a test
   fails before its input ends. If the order lists all changes as `newest`, the answer's
   `stale_tick` is where the old game stops playing it as it was recorded. */
const Play *play_read(Job *job);

/* The play for `files`, to be begun by rerun_start_on: it does not hold the files themselves. */
InputLog play_for_files(const Play *play, const Generation *files);

/* A whole log of the order's moment: the play under `base` up to the tick `from`, and then under
   `changes` up to `to`; with no `from`, under `changes` from the start. With `is_old` it is under
   `base` all the way. False, with problems added, if there is none. */
bool play_moment(Job *job, bool is_old, InputLog *log);
