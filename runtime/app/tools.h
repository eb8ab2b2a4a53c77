/* The live tools of a window: they do what the view reports was asked, and tell it what to show.
   docs/guides/live-editing.md is their manual. */
#pragma once
#include "app/test_show.h"
#include "app/time_control.h"

typedef struct {
    TimeControl time;
    const char *recording_name;    /* of the one being shown; or NULL */
    TestShow *tests;               /* or NULL */
    int start_count, reload_count; /* the session's, as last seen */
    bool was_at_end;
    bool is_touched; /* a tool was used or a file saved, so the next test waits to be asked for */
    double end_time; /* when the test that is shown came to its end */

    ActorId inspected; /* 0 while the inspector is closed */
    ActorId visited;   /* whom the camera follows while play is not live; or 0 */
    int64_t lane_first, lane_ticks;
    ToolFrame frame;
} Tools;

/* `recording_name` and `tests` may be NULL. */
Tools *tools_create(Session *session, View *view, TickHooks hooks, const char *recording_name,
                    TestShow *tests);
void tools_destroy(Tools *tools);

/* Call it each frame after the session has taken its saves, with or without a game. */
void tools_update(Tools *tools, const ToolRequests *requests);

/* Adds the tools to a frame. What it adds lasts until the next call. */
void tools_dress_frame(Tools *tools, ViewFrame *frame);
