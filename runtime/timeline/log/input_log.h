/* The input log: all that came from outside a game, in order, so that the game can be made again
   from the log alone. It opens with ENTRY_FILES and ENTRY_START. Each ENTRY_INPUT is one tick, and
   any other entry takes effect between ticks, where it stands.

   A log is its own encoding: one run of bytes (docs/internals/recording-format.md) to be stored or
   sent as it is, in pieces that end where entries do. An idle tick takes one byte. */
#pragma once
#include "base/sources/sources.h"
#include "sim/data/command.h"
#include "timeline/log/carryover.h"

enum { LONGEST_CONSOLE_LINE = 65536 };

typedef enum {
    ENTRY_INPUT,
    ENTRY_FILES,
    ENTRY_START,
    ENTRY_CONSOLE,
    ENTRY_SKIP,
    ENTRY_COMMAND,
    ENTRY_NAME
} EntryKind;

typedef struct {
    uint64_t seed;
    const char *level;
    uint16_t players;     /* the mask of those present at the start */
    bool survives_errors; /* as online: a hook that fails is abandoned, and the tick stands */
    bool is_of_format_1;  /* and so follows an edited level as the first release did */
    Carryover carried;    /* the log's ticks go on from its tick */
} LogStart;

typedef struct {
    const char *text;
    int player;        /* from 0; `me` is their actor */
    ActorId inspected; /* `it`, or 0 */
} ConsoleLine;

/* A hook that ran out of time on the server, and is left out until the next reload: the arguments
   of script_skip_hook. */
typedef struct {
    ActorId actor;    /* 0 for all */
    const char *hook; /* its file; at most 255 bytes */
    uint32_t call;    /* its line */
} HookSkip;

/* Its text is the log's, and lasts until the log next changes. */
typedef struct {
    EntryKind kind;
    union {
        TickInput input;
        struct {
            ControlNames controls; /* what the inputs mean from here on */
            size_t changes;        /* where they are in the log; for input_log_apply_files */
        } files;
        LogStart start;
        ConsoleLine console;
        HookSkip skip;
        Command command; /* for the next tick */
        struct {
            int player; /* from 0, who is about to join */
            const char *text;
        } name;
    };
} LogEntry;

/* A place between entries. All zero is the beginning. */
typedef struct {
    size_t offset;
    bool started;    /* it is past ENTRY_START */
    int64_t tick;    /* the start's, and one for each input before it */
    TickInput input; /* the last of those, from which the next is coded */
} LogCursor;

typedef struct {
    Hash hash;
    size_t offset, size;
} StoredFile;

/* All zero is empty. Read `bytes` and `end` freely; change them only by the functions here. */
typedef struct {
    Bytes bytes;
    size_t forgotten; /* how many bytes came before those; offsets count them */
    bool is_streamed; /* no entry refers to earlier bytes, so its end may follow another opening */
    LogCursor end;
    LIST(StoredFile) stored; /* so that the same contents are never stored twice */
} InputLog;

/* Appends any kind of entry but ENTRY_FILES. It must not borrow from this log. */
void input_log_add(InputLog *log, const LogEntry *entry);

/* Appends what turns `old` (empty for a log's first entry) into `sources`. */
void input_log_add_files(InputLog *log, const Sources *old, const Sources *sources,
                         const Controls *controls);

/* The same, for a caller that has only the names of the controls. */
void input_log_add_named_files(InputLog *log, const Sources *old, const Sources *sources,
                               const ControlNames *controls);

/* Appends whole entries that follow on from this log's end in another log. Safe on any bytes:
   false, with nothing added, unless all are sound, in order and within the limits. */
bool input_log_add_encoded(InputLog *log, const void *bytes, size_t size);

/* Reads the entry at the cursor and moves past it. False at the end. */
bool input_log_read(const InputLog *log, LogCursor *cursor, LogEntry *entry);

/* Its ENTRY_START; with no players and the level "" if it has none. */
LogStart input_log_start(const InputLog *log);

/* Makes the changes of an ENTRY_FILES. False, with problems added, if a file is not one that a game
   could have, or if `sources` is already over 1 GB larger than the log. */
bool input_log_apply_files(const InputLog *log, const LogEntry *entry, Sources *sources,
                           Problems *problems);

/* For a log that `is_streamed`: drops the bytes before an entry. It can then be added to, and read
   from there on, and no more. */
void input_log_forget(InputLog *log, size_t offset);

static inline const uint8_t *input_log_bytes_at(const InputLog *log, size_t offset) {
    return log->bytes.data + (offset - log->forgotten);
}

/* Drops everything from the cursor on. */
void input_log_cut(InputLog *log, const LogCursor *cursor);

/* Appends the play of another log from `cursor` to `last_tick` for other files: its reloads are
   left out, and its inputs are translated to `controls`. */
void input_log_add_play(InputLog *log, const Controls *controls, const InputLog *from,
                        const LogCursor *cursor, int64_t last_tick);

InputLog input_log_copy(const InputLog *log);

/* Leaves it empty. */
void input_log_free(InputLog *log);
