/* A recording read back: its input log with every branch resolved, and what came of each tick. */
#pragma once
#include "timeline/game/game.h"
#include "timeline/game/outcome.h"
#include "timeline/log/input_log.h"
#include "timeline/recording/playtest_report.h"

/* A file's first line is the title and the format's number. */
#define RECORDING_TITLE "riposte recording "
enum { RECORDING_FORMAT = 2 };

typedef struct Recording Recording;

/* Safe on any file. NULL, with a problem added, if none of it can be played or its format is newer.
   One that is damaged further on adds a problem too, and gives its sound part. */
Recording *recording_read(const char *path, Problems *problems);
void recording_destroy(Recording *recording);

/* If the play stopped on an error, the tick that failed is the log's last, and has no outcome. */
const InputLog *recording_log(const Recording *recording);

/* The scripts' data, when the log had been played up to `offset`. */
typedef struct {
    size_t offset;
    Hash hash;
} DataHash;

typedef struct {
    int format;
    bool hashes_compare;        /* they are of the kind that this Riposte takes */
    LIST(DataHash) data_hashes; /* by offset; format 1 has none */
    char *error;                /* on which the play stopped, or NULL */
    bool is_unfinished;         /* its writer never closed it; format 1 cannot tell */
    PlaytestReport *report;     /* or NULL */
} RecordingFacts;

const RecordingFacts *recording_facts(const Recording *recording);

/* Takes the hash of a DataHash. False if there is not the time or the memory for it. */
bool recording_hash_data(Game *game, Hash *hash);

/* Reads the outcomes in order from the log's start. Start from `{recording}`. */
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
