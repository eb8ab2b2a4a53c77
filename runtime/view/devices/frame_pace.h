/* How long a frame waits at its end. The display paces the frames that it shows, and any wait of
   ours that is longer than its period would make it repeat some of them. */
#pragma once
#include <stdbool.h>

/* The seconds between frames that nobody sees, which only play ticks and serve the network. */
#define UNSEEN_FRAME (1.0 / 144)

/* Shorter than any display's period. It only keeps a window with no vsync from spinning. */
#define SHORTEST_SHOWN_FRAME (1.0 / 600)

/* `taken` is how long the frame has been, with its swap. The result is not negative. */
static inline double frame_pace_wait(double taken, bool is_shown) {
    double shortest = is_shown ? SHORTEST_SHOWN_FRAME : UNSEEN_FRAME;
    return taken < shortest ? shortest - taken : 0;
}
