/* Makes a failing play as short and as plain as it can be while it still fails. */
#pragma once
#include "tools/monkey/moves.h"

typedef enum { TRIAL_DIFFERS, TRIAL_FAILS_ALIKE, TRIAL_GIVE_UP } TrialOutcome;

/* Plays a candidate. If it fails alike, this may cut it where it failed. */
typedef TrialOutcome Trial(void *context, Moves *candidate);

/* Ends when no move can be dropped, made plainer or brought forward, or when a trial gives up. */
void shrink(Moves *moves, Trial *trial, void *context);
