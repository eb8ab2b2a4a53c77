#include "tools/live/live_tools.h"
#include "platform/clock.h"
#include <inttypes.h>
#include <stdlib.h>

#define SECONDS_BETWEEN_TESTS 0.8
#define ZOOM_FACTOR 1.5

enum { USUAL_LANE_TICKS = 4 * TICK_RATE, FEWEST_LANE_TICKS = 20, MOST_LANE_TICKS = 60 * TICK_RATE };

LiveTools *live_tools_create(Session *session, View *view, TickHooks hooks,
                             const char *recording_name, TestShow *tests) {
    LiveTools *tools = memory_alloc(sizeof *tools);
    bool watches = recording_name || tests;
    *tools = (LiveTools){.time = {session, view, hooks, .only_watches = watches,
                                  .watching = watches, .loop_start = -1},
                         .recording_name = recording_name,
                         .tests = tests,
                         .lane_ticks = USUAL_LANE_TICKS};
    view_plug_in(view, dock_plugin(&tools->dock));
    return tools;
}

void live_tools_destroy(LiveTools *tools) {
    view_plug_in(tools->time.view, (ViewPlugin){0});
    dock_free(&tools->dock);
    live_fields_free(&tools->frame.fields);
    marks_free(&tools->time.marks);
    free(tools);
}

static void announce(LiveTools *tools, const char *text) {
    puts(text);
    dock_notify(&tools->dock, text);
}

static const World *world_of(const LiveTools *tools) {
    return tools->time.session->game->world;
}

static ActorId hero_of(const LiveTools *tools) {
    return tools->tests ? test_show_viewer(tools->tests).actor
                        : world_of(tools)->players[tools->time.session->game->viewer].actor;
}

static void inspect(LiveTools *tools, EntityId id) {
    const Entity *entity = entity_find(world_of(tools), id);
    tools->inspected = entity ? id : 0;
    tools->inspects_object = entity && !entity->kind->is_actor;
    tools->visited = 0;
    if (entity)
        printf("Inspecting %s %" PRIu32 ".\n", inspect_label(entity), id);
    else
        puts("The inspector is closed.");
}

/* The actors by id and then the objects, going round. 0 if there are none. */
static EntityId entity_after(const World *world, EntityId from, bool is_object, int direction) {
    int actors = world->actors.count, count = actors + world->objects.count;
    EntityId first = 0;
    for (int i = 0; i < count; i++) {
        int at = direction < 0 ? count - 1 - i : i;
        const Entity *entity = at < actors ? &world->actors.items[at]->entity
                                           : &world->objects.items[at - actors]->entity;
        int64_t order = (at >= actors) == is_object ? (int64_t)entity->id - from
                        : is_object                 ? -1
                                                    : 1;
        if (!entity->removed && order * direction > 0)
            return entity->id;
        first = first || entity->removed ? first : entity->id;
    }
    return first;
}

static void toggle_inspector(LiveTools *tools) {
    ActorId hero = actor_find(world_of(tools), hero_of(tools))
                       ? hero_of(tools)
                       : entity_after(world_of(tools), 0, false, 1);
    inspect(tools, tools->inspected ? 0 : hero);
}

/* One that was picked by key may be out of sight, so the camera goes to it. */
static void inspect_next(LiveTools *tools, int direction) {
    inspect(tools,
            entity_after(world_of(tools), tools->inspected ? tools->inspected : hero_of(tools),
                         tools->inspected && tools->inspects_object, direction));
    tools->visited = tools->inspected;
}

/* About the playhead. */
static void zoom_lanes(LiveTools *tools, int direction) {
    double before = (double)tools->lane_ticks, tick = (double)world_of(tools)->tick;
    double after = round(clamp(direction > 0 ? before / ZOOM_FACTOR : before * ZOOM_FACTOR,
                               FEWEST_LANE_TICKS, MOST_LANE_TICKS));
    tools->lane_first =
        llround(greater(tick - (tick - (double)tools->lane_first) * after / before, 0));
    tools->lane_ticks = (int64_t)after;
}

static void fit_lanes(LiveTools *tools, int64_t first, int64_t last) {
    tools->lane_first = first;
    tools->lane_ticks =
        (int64_t)clamp((double)(last - first + 1), FEWEST_LANE_TICKS, MOST_LANE_TICKS);
}

static void mark_loop(LiveTools *tools) {
    TimeControl *time = &tools->time;
    time_control_mark_loop(time);
    if (time->loop_last)
        fit_lanes(tools, time->loop_first, time->loop_last);
}

static void write_test(LiveTools *tools) {
    TimeControl *time = &tools->time;
    int64_t tick = time_control_tick(time);
    if (time->loop_last)
        time_control_go_to(time, time->loop_last);
    char *message;
    bool written =
        session_write_test(time->session, tools->inspects_object ? 0 : tools->inspected, &message);
    fprintf(written ? stdout : stderr, "%s\n", message);
    dock_notify(&tools->dock, message);
    free(message);
    if (!time->session->halted)
        time_control_go_to(time, tick);
}

static void run_line(LiveTools *tools, const char *line) {
    TimeControl *time = &tools->time;
    char *answer;
    printf("> %s\n", line);
    console_panel_add(&tools->dock.console, VOICE_TYPED, line);
    bool succeeded = session_console(time->session, line, tools->inspected, &answer);
    if (answer[0]) {
        printf("%s %s\n", succeeded ? "=" : "!", answer);
        console_panel_add(&tools->dock.console, succeeded ? VOICE_ANSWER : VOICE_ERROR, answer);
    }
    free(answer);
    time_control_note_change(time);
}

static void go_on(LiveTools *tools, bool other_way) {
    TimeControl *time = &tools->time;
    PlayMode mode = time_control_mode(time);
    bool watches = time->only_watches || time->loop_last ? !other_way : other_way;
    if (mode == PLAY_HALTED && !other_way)
        announce(tools, "The next tick fails. Save a fix, go back, or restart with Shift+F5.");
    else if (mode != PLAY_PAUSED && !other_way)
        time_control_pause(time);
    else if (watches || tools->tests)
        time_control_watch(time);
    else
        time_control_play(time);
}

static void seek(TimeControl *time, int64_t tick, bool is_final) {
    time_control_pause(time);
    time_control_go_to(time, tick);
    if (is_final)
        time_control_say_tick(time);
}

static void seek_mark(TimeControl *time, int direction) {
    int64_t end =
        (direction < 0 ? timeline_first_tick : timeline_last_tick)(time->session->timeline);
    seek(time, marks_next(&time->marks, time_control_tick(time), direction, end), true);
}

static void begin_loop_at(TimeControl *time, int64_t tick) {
    time_control_end_loop(time);
    seek(time, tick, false);
    time->loop_start = -1;
    time_control_mark_loop(time);
}

static void show_next_test(LiveTools *tools, int direction) {
    TimeControl *time = &tools->time;
    if (!tools->tests || !test_show_move(tools->tests, direction))
        return;
    time->loop_first = time->loop_last = 0;
    time->paused = false;
    tools->visited = 0;
    session_restart(time->session);
}

/* The new game plays from its first tick, wherever the old one stood. */
static void restart(LiveTools *tools) {
    TimeControl *time = &tools->time;
    if (!session_start_over(time->session))
        return;
    time->loop_first = time->loop_last = 0;
    time->paused = false;
    time->watching = time->only_watches;
    time->shown_tick = 0;
    tools->inspected = tools->visited = 0;
    tools->lane_first = 0;
}

static void serve(LiveTools *tools, const ToolRequest *request) {
    TimeControl *time = &tools->time;
    int direction = request->amount < 0 ? -1 : 1;
    switch (request->tool) {
    case TOOL_PAUSE: go_on(tools, false); break;
    case TOOL_OTHER_WAY: go_on(tools, true); break;
    case TOOL_STEP: time_control_step(time, request->amount); break;
    case TOOL_SCRUB: seek(time, request->amount, false); break;
    case TOOL_SEEK: seek(time, request->amount, true); break;
    case TOOL_SEEK_MARK: seek_mark(time, direction); break;
    case TOOL_SLOWER: time_control_slow_down(time, direction); break;
    case TOOL_ZOOM: zoom_lanes(tools, direction); break;
    case TOOL_NEXT_ACTOR: inspect_next(tools, direction); break;
    case TOOL_LOOP: mark_loop(tools); break;
    case TOOL_LOOP_FROM: begin_loop_at(time, request->amount); break;
    case TOOL_WRITE_TEST: write_test(tools); break;
    case TOOL_INSPECTOR: toggle_inspector(tools); break;
    case TOOL_INSPECT: inspect(tools, (EntityId)request->amount); break;
    case TOOL_CONSOLE: printf("The console is %s.\n", request->amount ? "open" : "closed"); break;
    case TOOL_RUN_LINE: run_line(tools, request->text); break;
    case TOOL_RESTART:
    case TOOL_NEXT_TEST:
    case TOOL_NONE: break;
    }
}

/* A loop or a console line drops what was ahead, but a test has its own way of going on. */
static void complete_test(LiveTools *tools) {
    TimeControl *time = &tools->time;
    int64_t tick = time_control_tick(time);
    session_seek(time->session, timeline_last_tick(time->session->timeline));
    test_show_run_out(tools->tests, time->session, &time->marks);
    time_control_go_to(time, tick);
}

static void serve_in_game(LiveTools *tools, const ToolRequest *request) {
    const TimeControl *time = &tools->time;
    bool was_looping = time->loop_last;
    serve(tools, request);
    bool is_cut = was_looping ||
                  (request->tool == TOOL_RUN_LINE && !timeline_in_past(time->session->timeline));
    if (tools->tests && is_cut && !time->loop_last)
        complete_test(tools);
}

static void show_highlight(LiveTools *tools) {
    const Highlight *highlight = tools->highlight;
    tools->has_highlighted = tools->time.paused = true;
    seek(&tools->time, highlight->tick, true);
    inspect(tools, highlight->actor);
    tools->visited = tools->inspected;
    fit_lanes(tools, highlight->ghost_first_tick,
              timeline_last_tick(tools->time.session->timeline));
}

/* A save starts a test or a recording afresh. It comes back to its loop, and to the tick that was
   being looked at. */
static void take_up_game(LiveTools *tools) {
    TimeControl *time = &tools->time;
    bool starts_over = tools->was_at_end || (tools->tests && !time->paused);
    int64_t tick = starts_over ? 0 : time->shown_tick;
    marks_free(&time->marks);
    time->paused &= !starts_over;
    time->shown_tick = NOTHING_SHOWN;
    time->loop_start = -1;
    if (tools->tests)
        test_show_run_out(tools->tests, time->session, &time->marks);
    bool stops = tools->tests && starts_over && test_show_difference_tick(tools->tests) >= 0 &&
                 !time->loop_last;
    if (stops) {
        tick = test_show_difference_tick(tools->tests);
        time->paused = true;
    }
    if (time->loop_last && time_control_start_loop(time, time->loop_first, time->loop_last))
        tick = time->paused ? tick : time->loop_first;
    else
        time->loop_first = time->loop_last = 0;
    time_control_go_to(time, tick);
    if (stops)
        announce(tools, "Paused where the play first differs.");
    bool is_another_test = tools->tests && !test_show_ghost(tools->tests);
    if (is_another_test) {
        tools->inspected = tools->inspected ? hero_of(tools) : 0;
        tools->inspects_object = false;
        fit_lanes(tools, timeline_first_tick(time->session->timeline),
                  timeline_last_tick(time->session->timeline));
    }
}

static void follow_session(LiveTools *tools) {
    TimeControl *time = &tools->time;
    Session *session = time->session;
    if (session->game && session->start_count != tools->start_count) {
        view_begin_game(time->view);
        take_up_game(tools);
    } else if (session->game && session->reload_count != tools->reload_count) {
        time_control_note_save(time);
        if (!time->loop_last && time->paused && timeline_in_past(session->timeline))
            announce(tools, "This is the past. The save applies when you play on from here.");
    }
    tools->start_count = session->start_count;
    tools->reload_count = session->reload_count;
}

/* Left alone, the show goes from one passing test to the next. */
static void move_on_by_itself(LiveTools *tools) {
    if (!tools->was_at_end)
        tools->end_time = clock_seconds();
    else if (tools->tests && !tools->is_touched && !test_show_failure(tools->tests).text &&
             clock_seconds() > tools->end_time + SECONDS_BETWEEN_TESTS)
        show_next_test(tools, 1);
}

void live_tools_update(LiveTools *tools) {
    const ToolRequests *requests = &tools->dock.requests;
    TimeControl *time = &tools->time;
    Session *session = time->session;
    tools->is_touched |= tools->start_count && session->start_count != tools->start_count;
    move_on_by_itself(tools);
    follow_session(tools);
    if (tools->highlight && session->game && !tools->has_highlighted)
        show_highlight(tools);
    for (int i = 0; i < requests->count; i++) {
        const ToolRequest *request = &requests->items[i];
        tools->is_touched =
            request->tool != TOOL_NEXT_TEST && (tools->is_touched || request->tool != TOOL_SLOWER);
        if (request->tool == TOOL_NEXT_TEST)
            show_next_test(tools, (int)request->amount);
        else if (request->tool == TOOL_RESTART)
            restart(tools);
        else if (session->game)
            serve_in_game(tools, request);
        follow_session(tools);
    }
    dock_clear_requests(&tools->dock);
    session->saves_restart =
        tools->tests || (time->only_watches && !time->loop_last && !session->setup.as_recorded);
    if (session->game)
        tools->was_at_end =
            time->paused && !time->loop_last && !timeline_in_past(session->timeline);
}
