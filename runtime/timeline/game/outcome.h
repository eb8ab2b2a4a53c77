/* What came of one tick, in terms that a designer knows: each entity's named fields, and the
   events. Recordings keep it, so that a replay can say what differs. */
#pragma once
#include "base/bytes.h"
#include "sim/play/play.h"

enum { OUTCOME_TEXTS = 8, OUTCOME_NUMBERS = 24 };

/* One of the fields that are FOR_OUTCOME. A recording names its own, so one that was made before a
   field was added is compared by the fields that it has. */
typedef struct {
    const char *key; /* borrowed */
    int width;       /* how many numbers it is; 0 for a text */
    int first;       /* among an entity's texts, or its numbers */
} OutcomeColumn;

typedef struct {
    OutcomeColumn items[OUTCOME_TEXTS + OUTCOME_NUMBERS];
    int count, text_count, number_count;
} OutcomeColumns;

typedef struct {
    EntityId id;
    const char *texts[OUTCOME_TEXTS]; /* borrowed; "" for none */
    int64_t numbers[OUTCOME_NUMBERS]; /* in hundredths */
} EntityOutcome;

/* All zero is empty. */
typedef struct {
    uint32_t hash; /* the low half of the world's */
    OutcomeColumns columns;
    LIST(EntityOutcome) entities; /* by id */
    Bytes events;                 /* each described, and ended by a zero */
} Outcome;

/* Overwrites `outcome`. It is to be taken straight after the tick. */
void outcome_take(Outcome *outcome, const World *world);

/* As its difference from `previous`, which may be empty. */
void outcome_encode(Bytes *bytes, const Outcome *previous, const Outcome *outcome);

/* Overwrites `outcome`, which then borrows from the reader's data. `format` is the recording's. */
void outcome_decode(ByteReader *reader, int format, const Outcome *previous, Outcome *outcome);

/* The first field and the first event that differ, a line each, for the caller to free; NULL if
   none does. The hash is not compared. */
char *outcome_difference(const Outcome *recorded, const Outcome *now);

/* Exchanges the two, to make the latest the previous. */
void outcome_swap(Outcome *a, Outcome *b);
void outcome_free(Outcome *outcome);
