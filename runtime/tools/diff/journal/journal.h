/* What happened in one window of one version of a game: its events, and each change of every value
   that is watched. Such a value, as "dummy's health" or "the rules' score", is a topic. */
#pragma once
#include "tools/diff/journal/cast.h"
#include <cjson/cJSON.h>

typedef enum {
    TOPIC_FIELD,    /* of an entity or the world; seen on every tick */
    TOPIC_DATA,     /* what play's scripts keep; seen on every tick */
    TOPIC_FILE_DATA /* what files keep in their locals and tables; seen at a window's two ends */
} TopicKind;

typedef struct {
    Hash hash;
    TopicKind kind;
    int root;         /* it is compared only while both versions have this topic; may be itself */
    const char *who;  /* an entity's name, a file, or NULL */
    const char *name; /* "health", "data.coins" */
} Topic;

/* Those of one window, shared by its journals. Their numbers may differ between processes. */
typedef struct {
    Names *texts;
    LIST(Topic) list;
    int *slots, slot_count; /* by hash: a topic's number, plus 1 */
} Topics;

Topics topics_create(void);
void topics_free(Topics *topics);

/* -1 if there is none. */
int topics_find(const Topics *topics, Hash hash);

/* Copies its texts. A negative `root` is the topic itself. */
int topics_add(Topics *topics, Topic topic);

/* The tick of what was so before the window began. */
enum { GIVEN = -1 };

/* A value is nil, a flag, a number, a vector or a text; two are equal if their hashes are. */
typedef struct {
    int64_t tick;
    int topic;
    Hash hash;
    Value value;
} Reading;

typedef struct {
    Hash hash; /* 0 while it is nil */
    int look;  /* the last that met it */
} Latest;

/* Start from `{topics, cast}`. */
typedef struct {
    Topics *topics;
    Cast *cast;
    LIST(Reading) readings; /* in order of tick */
    cJSON *events;          /* likewise; or NULL */
    LIST(Hash) chance;      /* the state of math.random after each look */
    int64_t tick;           /* of the latest look */
    char *error;            /* the first, or NULL */
    int64_t error_tick;
    bool is_partial; /* some script data was past the limits on what is watched */

    int look;
    LIST(Latest) latest; /* by topic */
    LIST(int) held[2];   /* the topics that are not nil: files' data, second, and the rest */
} Journal;

void journal_free(Journal *journal);

/* A look is a call of journal_note for each value that there is. What it leaves out is nil, but for
   files' data unless it is `with_files`. */
void journal_begin_look(Journal *journal, int64_t tick);
void journal_end_look(Journal *journal, bool with_files);

/* Vectors count to 0.01, other numbers to a millionth, and entities by their names. */
void journal_note(Journal *journal, int topic, Value value);

/* For a topic that only holds others, and has no value to compare. */
void journal_note_holder(Journal *journal, int topic);

/* Whether this look has noted the topic. */
bool journal_has_noted(const Journal *journal, int topic);

void journal_add_event(Journal *journal, const Event *event);

/* How `now` differs from `was` up to the last tick of both, as account.lua describes a window; NULL
   if it does not. A value counts from when play changes it in either, so an edit is not its own
   effect. `*is_visible` is whether more than script data differs. */
cJSON *journals_compare(const Journal *was, const Journal *now, bool *is_visible);

/* A value as JSON, with entities by their names. */
cJSON *journal_describe(const Journal *journal, Value value);
