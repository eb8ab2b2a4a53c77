/* Following a game as it runs: counting places, and knowing at which of them to stop.

   A change of a watched value is seen at the first point after it, and so belongs to the point
   before. To stop there is to go back by one place. */
#include "platform/watchdog.h"
#include "tools/debug/debugger_private.h"
#include <stdio.h>

/* Within a step, the editor is heard after this many points. */
enum { POINTS_BETWEEN_POLLS = 1 << 12 };

#define PHASE_NAME(constant, name) name,

const char *phase_name(TickPhase phase) {
    static const char *const NAMES[] = {PHASES(PHASE_NAME)};
    return NAMES[phase];
}

static void stop_here(Debugger *debugger, const VmPoint *point, StopReason reason) {
    debugger_stop(debugger, point, &(DebugStop){debugger->place, .reason = reason});
}

/* One that the runtime passes on, as from a hook to a test, starts as it did. */
static bool is_new_error(Debugger *debugger, const VmPoint *point, DebugStop *stop) {
    if (!point || point->kind != POINT_ERROR)
        return false;
    const char *message = point->error->message;
    Hash hash = hash_bytes(0, message, strcspn(message, "\n"));
    bool is_new = hash != debugger->told_error;
    debugger->told_error = hash;
    *stop = (DebugStop){debugger->place, .reason = WHY_ERROR};
    snprintf(stop->text, sizeof stop->text, "%s", message);
    return is_new && debugger->stops_on_errors;
}

/* Whether a step over or out ends here. When its function is done, any line will do. */
static bool ends_step_over(Debugger *debugger, const VmPoint *point) {
    if (point->ends_thread && vm_thread_serial(point->left) == debugger->thread)
        debugger->mode = MODE_STEP_IN;
    if (vm_thread_serial(point->thread) != debugger->thread)
        return false;
    int depth = vm_depth_at(point);
    if (point->kind == POINT_LINE)
        return depth <= debugger->depth;
    if (depth == 0)
        debugger->mode = MODE_STEP_IN;
    else if (depth < debugger->depth)
        debugger->depth = depth;
    return false;
}

/* The line of the last stop has been seen already, unless play was only told to go on from it. */
static bool is_change_to_show(const Debugger *debugger, PlaceInTime place) {
    if (place_equal(place, debugger->stop.place))
        return debugger->mode == MODE_RUN && debugger->stop.reason != WHY_CHANGE;
    return !place_is_before(place, debugger->origin);
}

static void go_forward(Debugger *debugger, const VmPoint *point, PlaceInTime previous) {
    static DebugStop stop; /* too large to clear at every line */
    bool is_line = point && point->kind == POINT_LINE;
    bool ends_tick = !point && debugger->phase == PHASE_BETWEEN;
    bool is_shown = !place_is_before(debugger->place, debugger->origin);
    bool ends_step = debugger->subject.is_test
                         ? debugger->place.step > debugger->origin.step /* the body comes last */
                         : ends_tick;
    if (watches_changed(debugger, &stop) && is_change_to_show(debugger, previous)) {
        stop.place = previous;
        debugger->stop = stop;
        journey_plan(debugger, JOURNEY_SEEK);
    } else if (is_new_error(debugger, point, &stop) ||
               (is_line && is_shown && breakpoints_hit(debugger, point, true, &stop))) {
        debugger_stop(debugger, point, &stop);
    } else if (debugger->wants_pause && (is_line || ends_tick)) {
        stop_here(debugger, point, WHY_PAUSE);
    } else if ((debugger->mode == MODE_STEP_OVER && point && ends_step_over(debugger, point)) ||
               (debugger->mode == MODE_STEP_IN && is_line) ||
               (debugger->mode == MODE_RUN_TICK && ends_step)) {
        stop_here(debugger, point, WHY_STEP);
    }
}

static void scan(Debugger *debugger, const VmPoint *point, PlaceInTime previous) {
    static DebugStop stop;
    PastScan *found = &debugger->scan;
    bool reverses = debugger->journey == JOURNEY_REVERSE;
    if (reverses && watches_changed(debugger, &stop)) {
        found->has_hit = true;
        found->hit = stop;
        found->hit.place = previous;
    }
    if (!place_is_before(debugger->place, found->limit)) {
        debugger->mode = MODE_FINISH;
    } else if (point && !reverses) {
        journey_note_point(debugger, point);
    } else if (point &&
               (is_new_error(debugger, point, &stop) ||
                (point->kind == POINT_LINE && breakpoints_hit(debugger, point, false, &stop)))) {
        found->has_hit = true;
        found->hit = stop;
    }
}

static void seek(Debugger *debugger, const VmPoint *point) {
    static DebugStop stop;
    is_new_error(debugger, point, &stop);
    if (!place_equal(debugger->place, debugger->stop.place))
        return;
    stop = debugger->stop;
    debugger->is_behind_fatal = stop.reason == WHY_ERROR && (!point || point->kind != POINT_ERROR);
    watches_begin(debugger);
    debugger_stop(debugger, point, &stop);
}

/* A task that has just ended may have been started by a line that goes on. */
static bool is_in_script(Debugger *debugger, const VmPoint *point) {
    if (point->kind == POINT_LINE)
        return true;
    vm_add_frames_at(&debugger->frames, point);
    bool has_frames = debugger->frames.count > 0;
    debugger->frames.count = 0;
    return has_frames;
}

static void serve(void *context) {
    debugger_serve(context);
}

/* What has been played once is not to run out of time on the way to a place in it. */
static void arrive(Debugger *debugger, const VmPoint *point, PlaceInTime previous) {
    if (debugger->mode == MODE_SCAN || debugger->mode == MODE_SEEK)
        vm_renew_time(debugger->game->script->vm);
    if (debugger->mode == MODE_SCAN)
        scan(debugger, point, previous);
    else if (debugger->mode == MODE_SEEK)
        seek(debugger, point);
    else if (is_going_forward(debugger))
        go_forward(debugger, point, previous);
    if (debugger->watches.count) {
        debugger->was_in_script = point && is_in_script(debugger, point);
        debugger->last_phase = debugger->phase;
    }
    if (debugger->place.count % POINTS_BETWEEN_POLLS == POINTS_BETWEEN_POLLS - 1)
        watchdog_unwatched(serve, debugger);
}

static void listen(Debugger *debugger, bool listens) {
    debugger->is_listening = listens;
    vm_watch_points(debugger->game->script->vm,
                    (VmPointWatcher){listens ? follow_point : NULL, debugger});
}

/* The state cannot be looked into now, so the stop is at the last place before. */
static void note_fatal(Debugger *debugger, const ScriptError *error) {
    listen(debugger, false);
    if (!is_going_forward(debugger) || !debugger->stops_on_errors || debugger->is_behind_fatal)
        return;
    debugger->stop = (DebugStop){debugger->place, .reason = WHY_ERROR};
    memcpy(debugger->stop.text, error->message, sizeof error->message);
    journey_plan(debugger, JOURNEY_SEEK);
}

void follow_point(void *context, const VmPoint *point) {
    Debugger *debugger = context;
    PlaceInTime previous = debugger->place;
    if (!debugger->is_listening)
        return;
    if (point->kind == POINT_FATAL) {
        note_fatal(debugger, point->error);
        return;
    }
    if (debugger->game->generation != debugger->generation) /* a test has reloaded */
        breakpoints_follow_files(debugger);
    debugger->place.count++;
    arrive(debugger, point, previous);
}

void follow_step(Debugger *debugger, int64_t step, TickPhase phase) {
    const DebugSubject *subject = &debugger->subject;
    PlaceInTime previous = debugger->place;
    bool follows_on = step == previous.step + 1 && phase != PHASE_START;
    debugger->phase = phase;
    debugger->place = (PlaceInTime){step, 0};
    debugger->told_error = 0;
    debugger->is_behind_fatal = false;
    listen(debugger, true);
    breakpoints_follow_files(debugger);
    if (debugger->has_branched ||
        (subject->is_new && subject->is_new(subject->context, phase == PHASE_START)))
        watches_drop(debugger, phase != PHASE_START);
    if (!debugger->has_branched && is_going_forward(debugger) && !subject->is_test)
        debugger->origin = NOWHERE;
    debugger->has_branched = false;
    if (!follows_on)
        watches_begin(debugger);
    arrive(debugger, NULL, previous);
}

/* Ticks that are played only to get somewhere are not followed. */
void follow_phase(void *context, TickPhase phase) {
    Debugger *debugger = context;
    const Game *game = debugger->game;
    const DebugSubject *subject = &debugger->subject;
    bool begins_step = phase == PHASE_START || phase == PHASE_INPUT;
    if (!debugger_is_attached(debugger))
        return;
    if (begins_step &&
        (game->quiet || (subject->is_hushed && subject->is_hushed(subject->context)))) {
        listen(debugger, false);
        debugger->place = NOWHERE;
    } else if (begins_step) {
        follow_step(debugger, subject->is_test ? debugger->place.step + 1 : game->world->tick,
                    phase);
    } else if (debugger->is_listening) {
        PlaceInTime previous = debugger->place;
        debugger->place.count++;
        debugger->phase = phase;
        arrive(debugger, NULL, previous);
        if (phase == PHASE_BETWEEN && !subject->is_test)
            listen(debugger, false);
    }
}
