/* The server's game: the one that writes the input log, and the only judge of a hook that runs for
   too long. It knows nothing of connections. */
#pragma once
#include "net/shared/match.h"
#include "net/shared/protocol.h"

/* For how many ticks clients are told of a change to `deep`. */
enum { DEEP_NEWS_TICKS = 15 };

/* The game since its last level load, which is all that one who joins needs. */
typedef struct {
    Generation *files; /* in force at the load */
    Bytes start;       /* its ENTRY_START */
    LogCursor cursor;  /* just after it */
} MatchRound;

/* Start from `{.match.setup = ..., .script_seconds = ...}`, and do not move it. */
typedef struct {
    Match match;
    double script_seconds;
    MatchRound round;
    LIST(Hash) manifests; /* of every set of files that has been in force */
    TickHash last;
    DeepHash hashing;
    TickHash deep;     /* what clients are told of that; the hash is 0 while it is under way */
    int64_t deep_news; /* the tick at which that last changed */
    Snapshot snapshot;
    LogCursor snapshot_cursor;
} Authority;

/* With no players; `progress` may be NULL. False, with problems added, if the game does not load.
 */
bool authority_start(Authority *authority, Generation *generation, const char *level, uint64_t seed,
                     const char *progress, Problems *problems);

typedef enum {
    TICK_PLAYED,
    TICK_AGAIN,      /* a hook ran away and is now skipped; the tick has not happened */
    TICK_IMPOSSIBLE, /* nor can it, whatever is skipped */
} TickOutcome;

/* Unless the tick is played, `*problem` says why, and is the caller's to free. */
TickOutcome authority_step(Authority *authority, const TickInput *input, char **problem);

/* The two entries that open a log of the round, of which the first is `*files_size` bytes. The
   match's log goes on from them at the round's cursor. */
Bytes authority_opening(const Authority *authority, size_t *files_size);

/* Takes the whole deep hash of this tick now. By itself it begins one each second, or as soon as
   the last has been taken and told. */
void authority_hash_deeply(Authority *authority);

/* As game_reload and rerun_console; what succeeds is logged. */
bool authority_reload(Authority *authority, Generation *generation, Problems *problems);
bool authority_console(Authority *authority, const ConsoleLine *line, char **answer);

/* Logs a sound ENTRY_COMMAND or ENTRY_NAME, unless the game has no memory for it. */
void authority_tell(Authority *authority, const LogEntry *entry);

/* As match_free. */
bool authority_free(Authority *authority);
