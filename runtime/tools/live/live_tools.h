/* The live tools of a window: they do what their dock reports was asked, and tell it what to show.
   docs/guides/live-editing.md is their manual. */
#pragma once
#include "tools/live/highlight.h"
#include "tools/live/test_show.h"
#include "tools/live/time_control.h"
#include "tools/panels/dock.h"

typedef struct {
    TimeControl time;
    Dock dock;                     /* plugged into the view */
    const char *recording_name;    /* of the one being shown; or NULL */
    TestShow *tests;               /* or NULL */
    const Highlight *highlight;    /* or NULL; for the caller to set before the first update */
    int start_count, reload_count; /* the session's, as last seen */
    bool was_at_end, has_highlighted;
    bool is_touched; /* a tool was used or a file saved, so the next test waits to be asked for */
    double end_time; /* when the test that is shown came to its end */

    EntityId inspected; /* 0 while the inspector is closed */
    bool inspects_object;
    EntityId visited; /* what the camera follows while play is not live; or 0 */
    int64_t lane_first, lane_ticks;
    ToolFrame frame;
} LiveTools;

/* `recording_name` and `tests` may be NULL. */
LiveTools *live_tools_create(Session *session, View *view, TickHooks hooks,
                             const char *recording_name, TestShow *tests);
void live_tools_destroy(LiveTools *tools);

/* Call it each frame after the session has taken its saves, with or without a game. */
void live_tools_update(LiveTools *tools);

/* Call it before each view_draw. It may change whom the frame follows, and its problem. */
void live_tools_dress_frame(LiveTools *tools, ViewFrame *frame);
