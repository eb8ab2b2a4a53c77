/* What the files behind debugger.h share. */
#pragma once
#include "script/bind/bindings.h"
#include "tools/debug/debugger.h"
#include "tools/debug/file_versions.h"

enum { MOST_BREAKPOINTS = 1000, MOST_WATCHES = 16, LONGEST_VALUE = 200 };

/* A place in time: a step, and how many points and phases came before it in that step. */
typedef struct {
    int64_t step, count;
} PlaceInTime;

static inline bool place_is_before(PlaceInTime a, PlaceInTime b) {
    return a.step != b.step ? a.step < b.step : a.count < b.count;
}

static inline bool place_equal(PlaceInTime a, PlaceInTime b) {
    return a.step == b.step && a.count == b.count;
}

/* Before every place. */
#define NOWHERE ((PlaceInTime){-2, 0})

typedef enum { WHY_STEP, WHY_PAUSE, WHY_ENTRY, WHY_BREAKPOINT, WHY_CHANGE, WHY_ERROR } StopReason;

typedef struct {
    PlaceInTime place;
    StopReason reason;
    int breakpoint;                              /* its id, or 0 */
    char text[sizeof((ScriptError){0}.message)]; /* or "" */
} DebugStop;

typedef struct {
    const FileVersion *version;
    int line; /* 0 if it has none there */
} PlacedLine;

typedef struct {
    int id;
    FileVersion *version; /* in which it was set */
    int line;
    bool is_on_disk;           /* and not in an older text that the debugger gave the editor */
    char *condition, *message; /* either may be NULL */
    LIST(PlacedLine) placed;   /* in each version that has been asked about */
    FileVersion *loaded;       /* in the game; or NULL */
    int told_line;             /* what the editor has been told; 0 for unverified */
} Breakpoint;

/* A data breakpoint. */
typedef struct {
    int id;
    cJSON *what; /* see watches.c */
    const cJSON *keys;
    EntityId entity;        /* or 0 */
    uint64_t table;         /* a serial, or 0 */
    int64_t level_tick;     /* of the level load that its table belongs to */
    const EntityKind *kind; /* once its entity has been met */
    EntityField field;
    bool is_searched; /* for its table, since the last jump */
    bool is_present;
    Hash value;
    char shown[LONGEST_VALUE];
} Watchpoint;

typedef enum {
    /* Going forward, and stopping at what is met. */
    MODE_RUN,
    MODE_STEP_IN,   /* at the next line */
    MODE_STEP_OVER, /* at the next line of `thread` that is no deeper than `depth` */
    MODE_RUN_TICK,  /* to the end of the step of `origin` */
    MODE_STOPPED,
    /* Passing through. */
    MODE_FINISH, /* to the end of the step, after which `journey` is made */
    MODE_SCAN,   /* to `limit`, noting the last place to stop at */
    MODE_SEEK,   /* to `stop` */
} DebugMode;

typedef enum { JOURNEY_SEEK, JOURNEY_STEP_BACK, JOURNEY_REVERSE, JOURNEY_FIX } Journey;

/* What a scan has found. */
typedef struct {
    PlaceInTime limit;
    bool has_hit;
    DebugStop hit;
    /* For a step back: the last line of the stop's own thread, and of any outermost function. */
    bool has_own, has_outermost, was_resumed;
    PlaceInTime own, outermost;
} PastScan;

struct Debugger {
    Connection *editor; /* NULL until one attaches */
    Connection attached;
    ChannelDoor *door;
    char *folder;
    bool is_launched, is_configured, ignores_stops, ends_game;
    DebugSubject subject;
    Game *game; /* or NULL */

    FileVersions versions;
    const Generation *generation; /* only to compare */
    Hash files_hash;
    LIST(Breakpoint) breakpoints;
    LIST(Watchpoint) watches;
    LIST(int64_t) dead_watches; /* the numbers of those that a branch in time has undone */
    int last_id;
    bool stops_on_errors;

    bool is_listening;
    PlaceInTime place;
    TickPhase phase;
    /* At the last place; kept only at a stop, and while there are watches. */
    bool was_in_script;
    TickPhase last_phase;
    Hash told_error;      /* in this step, so that an error that is passed on stops only once */
    bool has_branched;    /* under a fix, and no step has been played since */
    bool is_behind_fatal; /* the fatal error of this step has been shown */

    DebugMode mode;
    Journey journey;
    PastScan scan;
    bool wants_pause;

    /* Of the last stop, or the one that is being sought. */
    DebugStop stop;
    int64_t stop_count;
    PlaceInTime origin; /* nothing before it is shown again */
    uint64_t thread;    /* its serial */
    int depth;
    VmFrames frames;
    LIST(cJSON *) handles; /* what each `variablesReference` stands for; see look.lua */
    bool has_told_undoing;
};

static inline bool is_going_forward(const Debugger *debugger) {
    return debugger->mode < MODE_STOPPED;
}

/* debugger.c */

/* Answers the requests that have come. Whether there were any. */
bool debugger_serve(Debugger *debugger);

/* Stops until the editor says to go on. `point` is NULL in a phase of the runtime's own. */
void debugger_stop(Debugger *debugger, const VmPoint *point, const DebugStop *stop);

/* Follows the subject's game, which may have been replaced. */
void debugger_rejoin(Debugger *debugger);

void debugger_hang_up(Debugger *debugger);

/* requests.c */
void requests_answer(Debugger *debugger, const cJSON *request);

/* following.c */
void follow_point(void *debugger, const VmPoint *point);
void follow_phase(void *debugger, TickPhase phase);
void follow_step(Debugger *debugger, int64_t step, TickPhase phase);
const char *phase_name(TickPhase phase);

/* journey.c */

/* Lets the step end unheard; journey_make then does the rest. */
void journey_plan(Debugger *debugger, Journey journey);
void journey_make(Debugger *debugger);

/* A stop outside any step. */
void journey_stop_between_steps(Debugger *debugger, StopReason reason, const char *text);

/* In a scan, at each point. */
void journey_note_point(Debugger *debugger, const VmPoint *point);

/* breakpoints.c */
void breakpoints_set(Debugger *debugger, const cJSON *request);
void breakpoints_free(Debugger *debugger);

/* Takes in the game's files, if they have changed, and tells the editor what has moved. */
void breakpoints_follow_files(Debugger *debugger);

/* Whether one stops at this line, with `stop` filled in. Log points print if `prints`. */
bool breakpoints_hit(Debugger *debugger, const VmPoint *point, bool prints, DebugStop *stop);

/* watches.c */
void watches_set(Debugger *debugger, const cJSON *request);
void watches_free(Debugger *debugger);

/* Reads them all. If one has changed since it was last read, fills in all of `stop` but its place.
 */
bool watches_changed(Debugger *debugger, DebugStop *stop);

/* After a jump in time: reads them afresh. */
void watches_begin(Debugger *debugger);

/* Ends those on what has yet to be made, or else all that are on one game's things. */
void watches_drop(Debugger *debugger, bool only_unborn);

/* evaluation.c */

/* Calls `body` with `context`, and undoes all that it does. NULL, or the error, for the caller to
   free. */
char *evaluate_undone(Debugger *debugger, lua_CFunction body, void *context);

/* Pushes an expression, or else statements if `may_be_statement`, as a function that sees the
   frame's variables; or raises. `frame` may be NULL. */
void evaluation_push(lua_State *L, const char *text, const VmFrame *frame, bool may_be_statement);

/* Pushes a list of the frame's locals or upvalues, as names and values in turn, and its length. */
void evaluation_push_variables(lua_State *L, const VmFrame *frame, bool upvalues);

/* At a line. NULL, or the error, for the caller to free. */
char *evaluate_condition(Debugger *debugger, lua_State *thread, const char *text, bool *holds);

/* The message with each {expression} filled in, for the caller to free. */
char *evaluate_message(Debugger *debugger, lua_State *thread, const char *message);

/* look.c: each answers the request of its name. */
void look_at_stack(Debugger *debugger, const cJSON *request);
void look_at_source(Debugger *debugger, const cJSON *request);
void look_at_scopes(Debugger *debugger, const cJSON *request);
void look_at_variables(Debugger *debugger, const cJSON *request);
void look_at_expression(Debugger *debugger, const cJSON *request);
void look_at_data(Debugger *debugger, const cJSON *request);

/* look_natives.c: pushes what look.lua is given. */
void look_push_natives(lua_State *L, Debugger *debugger);
