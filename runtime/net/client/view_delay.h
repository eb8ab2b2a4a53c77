/* How far in the past a client draws the others, when its game has them "delayed": just far enough
   that it draws only confirmed ticks. It changes by a few percent of a tick at a time, so that
   nobody is seen to jump. Past the game's limit, the rest of the way is predicted. */
#pragma once
#include "content/kinds/content.h"
#include "sim/data/input.h"

enum { REMEMBERED_GAPS = 120 };

/* All zero has drawn nothing. */
typedef struct {
    uint8_t gaps[REMEMBERED_GAPS]; /* how many ticks each recent one was past the confirmed one */
    int next_gap;
    int delay;           /* as in an InputFrame */
    double drawn_moment; /* of the others in the last picture, in ticks; or 0 */
} ViewDelay;

/* Sets the `delay` and `age` of the player's frame for a tick. */
void view_delay_mark(ViewDelay *view, const NetworkSettings *settings, int64_t confirmed_tick,
                     int64_t tick, InputFrame *frame);
