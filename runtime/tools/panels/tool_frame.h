/* Between the live tools and their pictures: what the window is to show of them, and what the
   person has asked of them. The view changes nothing itself. */
#pragma once
#include "timeline/history/timeline.h"
#include "tools/inspect/inspect.h"

typedef enum {
    TOOL_NONE,
    TOOL_PAUSE,      /* or go on */
    TOOL_RESTART,    /* the level, under the newest files */
    TOOL_OTHER_WAY,  /* go on, by watching where TOOL_PAUSE would play, and the reverse */
    TOOL_STEP,       /* by `amount` ticks, either way */
    TOOL_SCRUB,      /* to tick `amount`, with more to come */
    TOOL_SEEK,       /* to tick `amount` */
    TOOL_SEEK_MARK,  /* `amount` is 1 for the next, and -1 for the one before; as it is for: */
    TOOL_SLOWER,     /* a speed */
    TOOL_ZOOM,       /* a scale of the lanes */
    TOOL_NEXT_ACTOR, /* an actor or object to inspect */
    TOOL_NEXT_TEST,  /* a test to show */
    TOOL_LOOP,       /* mark its start, mark its end, or end it */
    TOOL_LOOP_FROM,  /* end any loop, and mark tick `amount` as the start of the next */
    TOOL_WRITE_TEST,
    TOOL_INSPECTOR, /* open or close it */
    TOOL_INSPECT,   /* the actor or object `amount` */
    TOOL_CONSOLE,   /* it has been opened, if `amount` is 1, or else closed */
    TOOL_RUN_LINE,  /* `text` */
} Tool;

typedef struct {
    Tool tool;
    int64_t amount;
    char *text; /* or NULL */
} ToolRequest;

typedef LIST(ToolRequest) ToolRequests;

/* Whose line it is, in the console. */
typedef enum { VOICE_TYPED, VOICE_ANSWER, VOICE_ERROR, VOICE_LOG } Voice;

typedef enum { MARK_DAMAGE, MARK_CONSOLE, MARK_RELOAD, MARK_ERROR, MARK_KIND_COUNT } MarkKind;

/* In order. */
typedef LIST(int64_t) Ticks;

/* Something that a key does, on the time bar. */
typedef struct {
    Tool tool;
    int amount;
    const char *label;
    bool lit;
} ToolButton;

enum { MOST_TOOL_BUTTONS = 10 };

typedef enum { PLAY_LIVE, PLAY_PAUSED, PLAY_WATCHING, PLAY_LOOPING, PLAY_HALTED } PlayMode;

/* All of it is borrowed for one view_draw. */
typedef struct {
    const Timeline *timeline;
    int64_t tick;
    PlayMode mode;
    bool shows_bar;
    ToolButton buttons[MOST_TOOL_BUTTONS];
    int button_count;
    const Ticks *marks; /* one list for each MarkKind */
    int64_t loop_start; /* one that awaits its end; or -1 */

    const Path *ghost; /* or NULL */
    int64_t ghost_first_tick;
    ActorId ghost_actor; /* whose earlier path it is */

    EntityId inspected;            /* 0 while the inspector is closed */
    int64_t lane_first, lane_last; /* the timeline has recalled these */
    bool inspects_object;
    LiveFields fields;

    const char *title; /* of the test or recording that is shown; or NULL */
    bool has_verdict, passes;
} ToolFrame;
