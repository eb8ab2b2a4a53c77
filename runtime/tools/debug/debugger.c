/* The debugger's life, and its stops. */
#include "platform/clock.h"
#include "platform/files/files.h"
#include "platform/interrupt.h"
#include "platform/watchdog.h"
#include "tools/debug/debugger_private.h"
#include "tools/debug/handshake.h"
#include "tools/test/testing.h"
#include <stdlib.h>

/* At a stop, the window is drawn when the editor has been silent this long, or has kept it waiting
   for the second. */
#define SILENCE 0.015
#define LONGEST_UNDRAWN 0.1

static Debugger *create(const char *folder) {
    Debugger *debugger = memory_alloc(sizeof *debugger);
    char *real = folder[0] == '/' ? NULL : file_real_path(folder);
    debugger->folder = real ? real : text_copy(folder);
    return debugger;
}

static void greet(Debugger *debugger, Connection *editor) {
    debugger->editor = editor;
    debugger->versions = (FileVersions){.folder = text_copy(debugger->folder)};
    debugger->stops_on_errors = true;
    debugger->origin = debugger->stop.place = debugger->place = NOWHERE;
}

Debugger *debugger_launch(Connection *editor, const char *folder, bool ignores_stops) {
    Debugger *debugger = create(folder);
    debugger->is_launched = true;
    debugger->ignores_stops = ignores_stops;
    greet(debugger, editor);
    connection_announce(editor, "initialized", NULL);
    while (debugger_serve(debugger), debugger->editor && !debugger->is_configured)
        connection_await(editor, LONGEST_UNDRAWN);
    return debugger;
}

Debugger *debugger_offer(const char *folder) {
    Debugger *debugger = create(folder);
    char *name = handshake_door_name(folder);
    debugger->door = channel_door_open(name);
    free(name);
    return debugger;
}

void debugger_set_subject(Debugger *debugger, DebugSubject subject) {
    debugger->subject = subject;
}

bool debugger_is_attached(const Debugger *debugger) {
    return debugger->editor && debugger->is_configured && !debugger->ignores_stops;
}

void debugger_join(void *context, Game *game) {
    Debugger *debugger = context;
    debugger->game = game;
    debugger->generation = NULL;
    debugger->is_listening = false;
    if (!game)
        return;
    game->host.phases =
        (PhaseWatcher){debugger_is_attached(debugger) ? follow_phase : NULL, debugger};
    vm_watch_points(game->script->vm, (VmPointWatcher){0});
}

void debugger_rejoin(Debugger *debugger) {
    Game *game = debugger->subject.game(debugger->subject.context);
    if (game != debugger->game ||
        (game && !game->host.phases.see != !debugger_is_attached(debugger)))
        debugger_join(debugger, game);
}

void debugger_begin_test(Debugger *debugger, bool again) {
    debugger_rejoin(debugger);
    if (!again)
        watches_drop(debugger, false);
    if (!again && !debugger->has_branched) {
        debugger->origin = debugger->stop.place = NOWHERE;
        debugger->mode =
            debugger->mode == MODE_RUN || debugger->mode == MODE_RUN_TICK ? MODE_RUN : MODE_STEP_IN;
    }
    if (debugger_is_attached(debugger))
        follow_step(debugger, 0, PHASE_START);
}

void debugger_hang_up(Debugger *debugger) {
    if (!debugger->editor)
        return;
    breakpoints_free(debugger);
    watches_free(debugger);
    file_versions_free(&debugger->versions);
    if (!debugger->is_launched)
        connection_close(debugger->editor);
    debugger->editor = NULL;
    debugger->ends_game |= debugger->is_launched;
    debugger->is_configured = debugger->is_listening = debugger->wants_pause = false;
    debugger->files_hash = 0;
    debugger->mode = MODE_RUN;
}

void debugger_destroy(Debugger *debugger) {
    debugger_hang_up(debugger);
    if (debugger->door)
        channel_door_close(debugger->door);
    free(debugger->frames.items);
    free(debugger->handles.items);
    free(debugger->folder);
    free(debugger);
}

static void answer_door(Debugger *debugger) {
    ByteChannel channel;
    if (!debugger->door || !channel_accept(debugger->door, &channel))
        return;
    if (debugger->editor) {
        channel_close(&channel);
        return;
    }
    debugger->attached = (Connection){channel, .longest = SIZE_MAX}; /* the relay has the limit */
    greet(debugger, &debugger->attached);
}

/* A request that follows one to go on is for the next stop, or for the run up to it. */
bool debugger_serve(Debugger *debugger) {
    bool has_served = false;
    DebugMode mode = debugger->mode;
    answer_door(debugger);
    for (cJSON *request; debugger->editor && debugger->mode == mode &&
                         (request = connection_receive_request(debugger->editor));) {
        requests_answer(debugger, request);
        cJSON_Delete(request);
        has_served = true;
    }
    if (debugger->editor)
        connection_forward_printing(debugger->editor);
    if (debugger->editor && (debugger->editor->is_closed || interrupt_requested()))
        debugger_hang_up(debugger);
    return has_served;
}

static void announce_stop(Debugger *debugger) {
    static const char *const REASONS[] = {[WHY_STEP] = "step",
                                          [WHY_PAUSE] = "pause",
                                          [WHY_BREAKPOINT] = "breakpoint",
                                          [WHY_ENTRY] = "entry",
                                          [WHY_CHANGE] = "data breakpoint",
                                          [WHY_ERROR] = "exception"};
    const DebugStop *stop = &debugger->stop;
    cJSON *body = cJSON_CreateObject();
    cJSON_AddStringToObject(body, "reason", REASONS[stop->reason]);
    cJSON_AddNumberToObject(body, "threadId", 1);
    cJSON_AddTrueToObject(body, "allThreadsStopped");
    if (stop->breakpoint)
        cJSON_AddItemToObject(body, "hitBreakpointIds", cJSON_CreateIntArray(&stop->breakpoint, 1));
    if (stop->text[0])
        message_add_text(body, "text", stop->text);
    if (stop->text[0] && stop->reason != WHY_ERROR) {
        message_add_text(body, "description", stop->text);
        connection_print(debugger->editor, "console", "%s", stop->text);
    }
    connection_announce(debugger->editor, "stopped", body);
}

static void begin_showing(const Debugger *debugger) {
    const DebugSubject *subject = &debugger->subject;
    if (!subject->begin_stop)
        return;
    char *caption = text_copy(debugger->stop.text);
    lua_Debug frame;
    if (!caption[0] && debugger->frames.count &&
        lua_getstack(debugger->frames.items[0].thread, debugger->frames.items[0].level, &frame) &&
        lua_getinfo(debugger->frames.items[0].thread, "Sl", &frame))
        text_append(&caption, "%s:%d", frame.source + 1, frame.currentline);
    else if (!caption[0])
        text_append(&caption, "%s", phase_name(debugger->phase));
    subject->begin_stop(subject->context, debugger->game, caption);
    free(caption);
}

static void attend_stop(Debugger *debugger) {
    const DebugSubject *subject = &debugger->subject;
    if (subject->show_stop && !subject->show_stop(subject->context)) {
        debugger->ends_game = true;
        debugger_hang_up(debugger);
    } else if (subject->notice_save(subject->context)) {
        cJSON *body = cJSON_CreateObject();
        cJSON_AddNumberToObject(body, "threadId", 1);
        connection_announce(debugger->editor, "continued", body);
        journey_plan(debugger, JOURNEY_FIX);
    }
}

static void hold(void *context) {
    Debugger *debugger = context;
    announce_stop(debugger);
    begin_showing(debugger);
    for (double shown = clock_seconds(); debugger->mode == MODE_STOPPED;) {
        bool is_busy = debugger_serve(debugger);
        if (!is_busy && debugger->mode == MODE_STOPPED) {
            connection_await(debugger->editor, SILENCE);
            is_busy = debugger_serve(debugger);
        }
        if (debugger->mode == MODE_STOPPED &&
            (!is_busy || clock_seconds() > shown + LONGEST_UNDRAWN)) {
            attend_stop(debugger);
            shown = clock_seconds();
        }
    }
    if (debugger->subject.end_stop)
        debugger->subject.end_stop(debugger->subject.context);
}

void debugger_stop(Debugger *debugger, const VmPoint *point, const DebugStop *stop) {
    debugger->stop = *stop;
    debugger->stop_count++;
    debugger->origin = stop->place;
    debugger->mode = MODE_STOPPED;
    debugger->wants_pause = false;
    debugger->frames.count = 0;
    if (point)
        vm_add_frames_at(&debugger->frames, point);
    debugger->was_in_script = debugger->frames.count > 0;
    debugger->last_phase = debugger->phase;
    debugger->depth = point ? vm_depth_at(point) : 0;
    debugger->thread = point ? vm_thread_serial(point->thread) : 0;
    if (debugger->subject.is_test && debugger->is_listening && debugger->frames.count)
        vm_add_frames(&debugger->frames, testing_thread(debugger->game->script), 0);
    watchdog_unwatched(hold, debugger);
    while (debugger->handles.count)
        cJSON_Delete(debugger->handles.items[--debugger->handles.count]);
    debugger->frames.count = 0;
}

void debugger_attend(Debugger *debugger) {
    const DebugSubject *subject = &debugger->subject;
    do {
        debugger_rejoin(debugger);
        debugger_serve(debugger);
        debugger_rejoin(debugger);
        if (debugger->editor && debugger->game)
            breakpoints_follow_files(debugger);
        bool awaits_line =
            debugger->wants_pause || (is_going_forward(debugger) && debugger->mode != MODE_RUN);
        if (debugger->mode == MODE_FINISH)
            journey_make(debugger);
        else if (awaits_line && !subject->runs(subject->context))
            journey_stop_between_steps(
                debugger, WHY_PAUSE,
                "No script is running, since play is paused, has failed or has ended.");
    } while (debugger->mode == MODE_FINISH);
}

bool debugger_holds_play(const Debugger *debugger) {
    return debugger->mode == MODE_FINISH || debugger->ends_game;
}

bool debugger_ends_game(const Debugger *debugger) {
    return debugger->ends_game;
}

bool debugger_take_log(Debugger *debugger, const char *line) {
    bool is_passed = debugger->mode > MODE_STOPPED ||
                     (debugger->is_launched && debugger->ends_game) ||
                     (debugger->is_listening && debugger->mode != MODE_STOPPED &&
                      place_is_before(debugger->place, debugger->origin));
    if (!is_passed && debugger->editor && !debugger->is_launched)
        connection_print(debugger->editor, "stdout", "%s", line);
    return !is_passed;
}
