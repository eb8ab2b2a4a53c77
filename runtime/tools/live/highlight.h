/* The moment of a replay that a window is opened to show. */
#pragma once
#include "timeline/history/timeline.h"

typedef struct {
    int64_t tick;
    ActorId actor;     /* to inspect; or 0 */
    const Path *ghost; /* where that actor went in another play */
    int64_t ghost_first_tick;
} Highlight;
