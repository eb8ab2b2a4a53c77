/* When a client should play each tick: just early enough that its input reaches the server in time.
   The server says when each packet came by its own clock, so the estimate needs no feedback, and
   follows a drifting clock or a changing route by running a few percent fast or slow. */
#pragma once
#include <stdbool.h>

enum { PACE_SAMPLES = 120 };

/* All zero knows nothing. */
typedef struct {
    double samples[PACE_SAMPLES]; /* of the server's clock at arrival, less ours at sending */
    int count, next;
    bool started;
    double offset, time; /* in use, and when that was last moved */
} ServerClock;

/* What was due at our `time` reached the server when its clock, in ticks, read `clock`. */
void server_clock_add(ServerClock *pace, double time, double clock);

/* The reading by which to play now. `margin` is how many ticks early inputs should come.
   It jumps only when it is far out. It needs a sample. */
double server_clock_advance(ServerClock *pace, double now, double margin);
