/* What the window shows of the live tools. */
#include "tools/live/live_tools.h"

static void add_button(ToolFrame *frame, Tool tool, int amount, const char *label, bool lit) {
    frame->buttons[frame->button_count++] = (ToolButton){tool, amount, label, lit};
}

static void add_ways_on(const LiveTools *tools, ToolFrame *frame) {
    const TimeControl *time = &tools->time;
    const char *play = timeline_in_past(frame->timeline) ? "Play from here" : "Play";
    const char *watch = time->loop_last ? "Go on" : "Watch";
    bool watches = time->only_watches || time->loop_last;
    if (frame->mode != PLAY_HALTED)
        add_button(frame, TOOL_PAUSE, 0, !time->paused ? "Pause" : watches ? watch : play, false);
    if (!tools->tests)
        add_button(frame, TOOL_OTHER_WAY, 0, watches ? play : watch, false);
}

static void add_buttons(const LiveTools *tools, ToolFrame *frame) {
    const TimeControl *time = &tools->time;
    bool marks_end = time->loop_start >= 0;
    add_ways_on(tools, frame);
    add_button(frame, TOOL_STEP, -1, "Back", false);
    add_button(frame, TOOL_STEP, 1, "Step", false);
    add_button(frame, TOOL_SLOWER, 1, time_control_speed_name(time), time->slowness > 0);
    add_button(frame, TOOL_LOOP, 0,
               time->loop_last ? "End loop"
               : marks_end     ? "Loop to here"
                               : "Loop from here",
               time->loop_last || marks_end);
    if (tools->tests)
        add_button(frame, TOOL_NEXT_TEST, 1, "Next test", false);
    else
        add_button(frame, TOOL_WRITE_TEST, 0, "Save test", false);
    add_button(frame, TOOL_INSPECTOR, 0, "Inspect", tools->inspected);
    add_button(frame, TOOL_CONSOLE, 0, "Console", false);
}

/* Live play runs in at the right. Otherwise the lanes keep still until the playhead leaves them. */
static void place_lanes(LiveTools *tools, const ToolFrame *frame) {
    int64_t span = tools->lane_ticks, first = tools->lane_first, tick = frame->tick;
    int64_t latest = timeline_last_tick(frame->timeline) - span * 7 / 8;
    if (frame->mode == PLAY_LIVE)
        first = latest;
    else if (tick < first || tick >= first + span)
        first = tick - span / (frame->mode == PLAY_PAUSED ? 2 : 8);
    else
        return;
    tools->lane_first = (int64_t)greater(lesser((double)first, (double)latest), 0);
}

static void add_inspector(LiveTools *tools, ToolFrame *frame) {
    const Session *session = tools->time.session;
    place_lanes(tools, frame);
    frame->inspected = tools->inspected;
    frame->inspects_object = tools->inspects_object;
    frame->lane_first = tools->lane_first;
    frame->lane_last = tools->lane_first + tools->lane_ticks - 1;
    timeline_recall(session->timeline, tools->inspected, frame->lane_first, frame->lane_last);
    frame->fields = inspect_entity(session->game, tools->inspected);
}

static void add_test(const LiveTools *tools, ToolFrame *frame, ViewFrame *picture) {
    ShownProblem failure = test_show_failure(tools->tests);
    frame->title = test_show_title(tools->tests);
    frame->has_verdict = true;
    frame->passes = !failure.text;
    frame->ghost = test_show_ghost(tools->tests);
    frame->ghost_first_tick = 0;
    int64_t differs = test_show_difference_tick(tools->tests);
    bool is_there = differs >= 0 ? time_control_tick(&tools->time) == differs : tools->was_at_end;
    if (failure.text && !picture->problem.text && frame->mode == PLAY_PAUSED && is_there)
        picture->problem = failure;
}

void live_tools_dress_frame(LiveTools *tools, ViewFrame *picture) {
    TimeControl *time = &tools->time;
    const Session *session = time->session;
    ToolFrame *frame = &tools->frame;
    tools->dock.tools = session->game ? frame : NULL;
    if (!session->game)
        return;
    const Loop *loop = timeline_current_loop(session->timeline);
    marks_read_log(&time->marks, timeline_log(session->timeline));
    live_fields_free(&frame->fields);
    *frame = (ToolFrame){.timeline = session->timeline,
                         .tick = time_control_tick(time),
                         .mode = time_control_mode(time),
                         .marks = time->marks.ticks,
                         .loop_start = time->loop_start,
                         .ghost = loop ? &loop->ghost : NULL,
                         .ghost_first_tick = loop ? loop->first_tick : 0,
                         .ghost_actor = picture->actor,
                         .title = time->only_watches ? tools->recording_name : NULL};
    if (tools->highlight && time->only_watches && !loop) {
        frame->ghost = tools->highlight->ghost;
        frame->ghost_first_tick = tools->highlight->ghost_first_tick;
        frame->ghost_actor = tools->highlight->actor;
    }
    frame->shows_bar =
        frame->mode != PLAY_LIVE || tools->inspected || time->slowness > 0 || time->loop_start >= 0;
    add_buttons(tools, frame);
    if (tools->inspected)
        add_inspector(tools, frame);
    if (tools->tests)
        add_test(tools, frame, picture);
    if (frame->mode == PLAY_LIVE)
        tools->visited = 0;
    if (entity_find(session->game->world, tools->visited))
        picture->actor = tools->visited;
}
