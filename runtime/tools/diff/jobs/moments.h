/* One moment of a comparison, played again to be looked at. plays.h says what a moment is. */
#pragma once
#include "timeline/history/timeline.h"
#include "tools/diff/jobs/job.h"

/* For a window: the new play, and where one actor went in the old. */
typedef struct {
    InputLog log;
    int64_t tick;  /* the one to stand at */
    ActorId actor; /* in the new play; or 0 */
    Path ghost;
    int64_t ghost_first_tick;
    char *title;
} DiffMoment;

/* From an order like that of a photograph. False, with problems added, if it cannot be played. */
bool diff_moment_make(Job *job, DiffMoment *moment);
void diff_moment_free(DiffMoment *moment);
