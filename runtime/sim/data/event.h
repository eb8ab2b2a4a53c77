/* The log of everything that happens. It is outside the arena: a restore cuts it back. */
#pragma once
#include "base/memory.h"
#include "base/names.h"
#include "sim/data/value.h"

typedef struct {
    int64_t tick;
    Name kind;
    ActorId actor;
    Value fields; /* a table */
} Event;

/* A copy in one block, for the caller to free. */
Event *event_copy(const Event *event);

/* Whether the entity is its `actor`, or its field "object". */
bool event_is_of(const Event *event, EntityId id);

/* Adds one line to `*text`: `tick 12: actor 1 state { from = "Idle", to = "Run" }`. */
void event_describe(char **text, const Event *event);

/* Events are numbered from 0 for as long as the world lasts. All zero is empty. */
typedef struct {
    LIST(Event *) kept;
    int64_t first; /* the number of kept.items[0] */
    size_t bytes;  /* that the kept events take */
    bool keeps_all;
} EventLog;

/* The number that the next event will have. */
int64_t event_log_end(const EventLog *log);

/* NULL if it has been forgotten, or has not happened. */
const Event *event_log_at(const EventLog *log, int64_t number);

/* The number of the first kept event of `tick` or later. */
int64_t event_log_first_since(const EventLog *log, int64_t tick);

/* Keeps a copy. */
void event_log_add(EventLog *log, const Event *event);

/* Makes `end` the next number, dropping every event from there on. */
void event_log_cut(EventLog *log, int64_t end);

/* The same, but gives them as a log of their own. */
EventLog event_log_split(EventLog *log, int64_t end);

/* Moves to `log` those of `rest` that follow its end, and frees the others. */
void event_log_join(EventLog *log, EventLog *rest);

/* Forgets the oldest when there are many, unless it `keeps_all`. The last 16,384 stay, or as many
   of them as fit in 32 MB. */
void event_log_trim(EventLog *log);

void event_log_free(EventLog *log);
