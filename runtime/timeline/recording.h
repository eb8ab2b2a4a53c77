/* A recording read back: its input log with every branch resolved, and what came of each tick. */
#pragma once
#include "timeline/input_log.h"
#include "timeline/outcome.h"

/* A file's first line is the title and the format's number. */
#define RECORDING_TITLE "riposte recording "
enum { RECORDING_FORMAT = 1 };

typedef struct Recording Recording;

/* Safe on any file. NULL, with a problem added, if none of it can be played or its format is newer.
   One that is damaged further on adds a problem too, and gives its sound part. */
Recording *recording_read(const char *path, Problems *problems);
void recording_destroy(Recording *recording);

const InputLog *recording_log(const Recording *recording);

/* Whether its hashes are of the kind that world_hash now gives. */
bool recording_hashes_compare(const Recording *recording);

/* Reads the outcomes in order from tick 0. Start from `{recording}`. */
typedef struct {
    const Recording *recording;
    int next_block;
    int64_t ticks_left; /* in the block */
    ByteReader bytes;
    Outcome previous, outcome;
} OutcomeReader;

/* The next tick's, which lasts until the next call; NULL after the last. */
const Outcome *outcome_reader_next(OutcomeReader *reader);
void outcome_reader_free(OutcomeReader *reader);
