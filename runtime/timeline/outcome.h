/* What came of one tick, in terms that a designer knows: each actor's named fields, and the events.
   Recordings keep it, so that a replay can say what differs. */
#pragma once
#include "base/bytes.h"
#include "sim/world/world.h"

enum { OUTCOME_TEXTS = 5, OUTCOME_NUMBERS = 9 };

typedef struct {
    ActorId id;
    const char *texts[OUTCOME_TEXTS]; /* borrowed; "" for none */
    int64_t numbers[OUTCOME_NUMBERS]; /* in hundredths */
} ActorOutcome;

/* All zero is empty. */
typedef struct {
    uint32_t hash;             /* the low half of the world's */
    LIST(ActorOutcome) actors; /* by id */
    Bytes events;              /* each described, and ended by a zero */
} Outcome;

/* Overwrites `outcome`. It is to be taken straight after the tick. */
void outcome_take(Outcome *outcome, const World *world);

/* As its difference from `previous`, which may be empty. */
void outcome_encode(Bytes *bytes, const Outcome *previous, const Outcome *outcome);

/* Overwrites `outcome`, which then borrows from the reader's data. */
void outcome_decode(ByteReader *reader, const Outcome *previous, Outcome *outcome);

/* The first field and the first event that differ, a line each, for the caller to free; NULL if
   none does. The hash is not compared. */
char *outcome_difference(const Outcome *recorded, const Outcome *now);

/* Exchanges the two, to make the latest the previous. */
void outcome_swap(Outcome *a, Outcome *b);
void outcome_free(Outcome *outcome);
