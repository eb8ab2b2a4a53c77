/* Going back. A scan plays a stretch of the past again to find a place, and a seek plays up to that
   place and stops there. Stretches double in length until one has what is wanted. */
#include "platform/clock.h"
#include "tools/debug/debugger_private.h"
#include <stdio.h>

#define SECONDS_BETWEEN_POLLS 0.02

void journey_plan(Debugger *debugger, Journey journey) {
    debugger->journey = journey;
    debugger->mode = MODE_FINISH;
}

void journey_stop_between_steps(Debugger *debugger, StopReason reason, const char *text) {
    const DebugSubject *subject = &debugger->subject;
    debugger_rejoin(debugger);
    int64_t step = subject->is_test ? debugger->place.step
                   : debugger->game ? debugger->game->world->tick
                                    : subject->first_step(subject->context);
    DebugStop stop = {{step, INT64_MAX}, .reason = reason};
    snprintf(stop.text, sizeof stop.text, "%s", text);
    debugger->phase = PHASE_BETWEEN;
    debugger->is_listening = false;
    debugger_stop(debugger, NULL, &stop);
    debugger->is_listening = subject->is_test && debugger->editor;
}

/* Plays from `first` or earlier to `last`, for as long as the mode lasts. Gives the step at which
   it began. */
static int64_t play(Debugger *debugger, DebugMode mode, int64_t first, int64_t last) {
    const DebugSubject *subject = &debugger->subject;
    subject->go_before(subject->context, first);
    debugger->mode = mode;
    debugger->place = NOWHERE;
    int64_t began = INT64_MAX;
    double polled = clock_seconds();
    for (bool goes_on = true; goes_on && debugger->mode == mode && debugger->place.step < last;) {
        int64_t stop_count = debugger->stop_count;
        goes_on = subject->play_again(subject->context) && debugger->stop_count == stop_count;
        debugger_rejoin(debugger);
        began = began == INT64_MAX ? debugger->place.step : began;
        if (goes_on && clock_seconds() > polled + SECONDS_BETWEEN_POLLS) {
            debugger_serve(debugger);
            polled = clock_seconds();
            goes_on = mode == MODE_SEEK || !debugger->wants_pause;
        }
    }
    return began;
}

static void seek(Debugger *debugger) {
    DebugStop stop = debugger->stop;
    play(debugger, MODE_SEEK, stop.place.step, stop.place.step);
    if (debugger->mode != MODE_SEEK)
        return;
    journey_stop_between_steps(debugger, WHY_PAUSE,
                               stop.place.count == INT64_MAX
                                   ? stop.text
                                   : "That moment did not come again when the game was played "
                                     "again, so this is the nearest one.");
}

/* Before the first line of a hook or a task comes the last of whichever ran before it. */
void journey_note_point(Debugger *debugger, const VmPoint *point) {
    PastScan *scan = &debugger->scan;
    int depth = vm_depth_at(point);
    bool is_own = debugger->depth > 0 && vm_thread_serial(point->thread) == debugger->thread;
    if (point->kind == POINT_LINE && depth == 1) {
        scan->has_outermost = true;
        scan->outermost = debugger->place;
    }
    if (is_own && point->kind == POINT_LINE && depth <= debugger->depth) {
        scan->has_own = true;
        scan->own = debugger->place;
    } else if (is_own && depth == 0) {
        scan->has_own = false;
    }
    scan->was_resumed |= is_own && point->kind == POINT_RESUME;
}

/* A task that was waiting has its last line further back. */
static bool choose_step_back(PastScan *scan) {
    scan->hit = (DebugStop){scan->has_own ? scan->own : scan->outermost, .reason = WHY_STEP};
    return scan->has_own || (scan->has_outermost && !scan->was_resumed);
}

static void go_back(Debugger *debugger) {
    const DebugSubject *subject = &debugger->subject;
    int64_t first_step = subject->first_step(subject->context);
    PastScan *scan = &debugger->scan;
    *scan = (PastScan){.limit = debugger->stop.place};
    for (int64_t steps = 0; debugger->editor; steps = 2 * steps + 1) {
        int64_t from =
            scan->limit.step - steps > first_step ? scan->limit.step - steps : first_step;
        from = play(debugger, MODE_SCAN, from, scan->limit.step);
        if (debugger->wants_pause) {
            debugger->stop =
                (DebugStop){debugger->stop.place, WHY_PAUSE,
                            .text = "The search was given up, and this is where it began."};
        } else if (debugger->journey == JOURNEY_REVERSE ? scan->has_hit : choose_step_back(scan)) {
            debugger->stop = scan->hit;
        } else if (from <= first_step) {
            debugger->stop =
                (DebugStop){{first_step, 0},
                            WHY_ENTRY,
                            .text = "Nothing before this stops it: this is the start."};
        } else {
            *scan = (PastScan){{from, 0}, .was_resumed = scan->was_resumed};
            continue;
        }
        if (debugger->editor)
            seek(debugger);
        return;
    }
}

/* From an error, the fixed game plays on. From any other stop it goes no further than this tick. */
static void fix(Debugger *debugger) {
    const DebugSubject *subject = &debugger->subject;
    DebugStop stop = debugger->stop;
    bool is_in_step = stop.place.count != INT64_MAX;
    debugger->origin = (PlaceInTime){stop.place.step + !is_in_step, 0};
    debugger->stop.place = NOWHERE;
    debugger->mode = stop.reason == WHY_ERROR ? MODE_RUN : MODE_RUN_TICK;
    debugger->has_branched = true;
    if (subject->apply_save(subject->context, debugger->origin.step) || !debugger->editor ||
        !is_going_forward(debugger))
        return;
    debugger->has_branched = false;
    debugger->mode = MODE_FINISH;
    debugger_rejoin(debugger);
    debugger->stop = stop;
    seek(debugger);
}

void journey_make(Debugger *debugger) {
    if (debugger->journey == JOURNEY_FIX)
        fix(debugger);
    else if (debugger->journey == JOURNEY_SEEK)
        seek(debugger);
    else
        go_back(debugger);
}
