/* What a client has guessed for the ticks that are not yet confirmed, and whether the server's word
   is near enough to that for its predicted world to stand. Playing those ticks again is most of
   what a client does, and most of the time the others have only gone on turning a little. */
#pragma once
#include "net/shared/protocol.h"
#include "sim/world/world.h"
#include "timeline/log/input_log.h"

/* All zero has guessed nothing. */
typedef struct {
    struct {
        int64_t tick;
        TickInput input;
        int64_t event_count;         /* the world's, after it */
        double speeds[MOST_PLAYERS]; /* likewise, of the players' actors */
    } ticks[MOST_PREDICTED + 1];
    int64_t first_inexact; /* the first confirmed tick that the predicted world had wrong; or 0 */
} Guesses;

void guesses_note(Guesses *guesses, const TickInput *input, const World *after);

/* Whether a predicted world may stand through all that the log has after `cursor`. The player's own
   input and every press must have been right. Unless it `must_be_exact`, the others' aim and axes
   may have been slightly out for a few ticks, and they may have let go of buttons. */
bool guesses_hold(Guesses *guesses, const InputLog *log, LogCursor cursor, int player,
                  bool must_be_exact);

/* Whether the guess of a tick that is now confirmed had as many events, and the players at about
   their speeds. This is how letting go of a button shows, if it has done anything. */
bool guesses_came_true(const Guesses *guesses, const World *confirmed);
