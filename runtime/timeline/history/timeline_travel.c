/* Moving the game along its log, which nothing here changes. */
#include "timeline/game/level_load.h"
#include "timeline/history/timeline_private.h"
#include <stdlib.h>

/* With no budget for history, keyframes serve only to step back before an error. */
enum { KEYFRAME_INTERVAL = 30, INTERVAL_WITH_NO_BUDGET = 300 };

/* While they weigh less than this, each costs as much as a few ticks, and they come more often. */
enum { LIGHT_BYTES = 1 << 20, LIGHT_INTERVAL = 5 };

bool travel_step(Timeline *timeline, const TickInput *input, ScriptError *error) {
    ScriptOutcome outcome = timeline->stepper
                                ? timeline->stepper(timeline->stepper_context, input, error)
                                : game_step(timeline->game, input, error);
    return outcome == SCRIPT_OK || (outcome == SCRIPT_FAULT && timeline->survives_errors);
}

static Moment *moment_place(const Timeline *timeline, int64_t tick) {
    return &timeline->moments[tick % MOST_MOMENTS];
}

static void record_failure(const Timeline *timeline) {
    if (!timeline->recorder || !timeline_failure(timeline))
        return;
    TickInput input = timeline_failed_input(timeline);
    recorder_fail(timeline->recorder, &timeline->cursor, &input, timeline->failure);
}

void travel_note_failure(Timeline *timeline, const LogEntry *entry, const ScriptError *error) {
    timeline->failed_tick = timeline->cursor.tick;
    free(timeline->failure);
    timeline->failure = NULL;
    if (entry->kind != ENTRY_INPUT)
        return;
    timeline->failure = script_error_text(error);
    timeline->failed_input = entry->input;
    timeline->failed_names = control_names(&timeline->game->generation->content->controls);
    record_failure(timeline);
}

static bool is_keyframe_due(const Keyframes *keyframes, const LogCursor *cursor) {
    if (!keyframes->budget)
        return cursor->tick % INTERVAL_WITH_NO_BUDGET == 0;
    return cursor->tick % KEYFRAME_INTERVAL == 0 ||
           (cursor->tick % LIGHT_INTERVAL == 0 &&
            keyframes_find(keyframes, cursor->tick, cursor->offset)->bytes < LIGHT_BYTES);
}

void travel_note(Timeline *timeline, EntryKind kind) {
    const LogCursor *cursor = &timeline->cursor;
    const World *world = timeline->game->world;
    if (kind == ENTRY_FILES ||
        (kind == ENTRY_INPUT && is_keyframe_due(&timeline->keyframes, cursor)))
        keyframes_add(&timeline->keyframes, timeline->game, cursor);
    if (kind == ENTRY_INPUT && timeline->failed_tick == cursor->tick - 1)
        timeline->failed_tick = -1;
    if (timeline->recorder)
        recorder_reach(timeline->recorder, cursor, timeline->game);
    record_failure(timeline); /* a save or a console line does not show that it is mended */
    if (timeline->moments)
        moment_take(moment_place(timeline, cursor->tick), world, timeline->recalled);
}

/* False, with the cursor before the entry that failed and the game to be restored. A console line
   that fails, as it may under other files, has changed nothing and is passed over. */
static bool go_forward(Timeline *timeline, int64_t tick, size_t offset, ScriptError *error) {
    LogCursor next = timeline->cursor;
    LogEntry entry;
    while (input_log_read(&timeline->log, &next, &entry) && next.tick <= tick &&
           next.offset <= offset) {
        bool stands = entry.kind == ENTRY_INPUT
                          ? travel_step(timeline, &entry.input, error)
                          : rerun_entry(timeline->game, &timeline->log, &entry, error) == SCRIPT_OK;
        if (!stands && entry.kind != ENTRY_CONSOLE) {
            travel_note_failure(timeline, &entry, error);
            return false;
        }
        timeline->cursor = next;
        travel_note(timeline, entry.kind);
    }
    return true;
}

/* Debug marks and events are made only by stepping, so a keyframe from just before is the better
   start. */
static const Keyframe *best_start(const Timeline *timeline, int64_t tick, size_t offset) {
    const Keyframe *nearest = keyframes_find(&timeline->keyframes, tick, offset);
    const Keyframe *earlier = keyframes_find(&timeline->keyframes, tick - 1, offset);
    bool as_good = earlier->cursor.tick >= tick - KEYFRAME_INTERVAL &&
                   earlier->snapshot.generation == nearest->snapshot.generation;
    return as_good ? earlier : nearest;
}

static void restore(Timeline *timeline, const Keyframe *keyframe) {
    game_restore(timeline->game, &keyframe->snapshot);
    debug_clear(&timeline->game->host.debug);
    timeline->cursor = keyframe->cursor;
}

/* A test reads every event so far, which a leap forward would lose. */
static void go_near(Timeline *timeline, int64_t tick, size_t offset, bool trusted) {
    const LogCursor *cursor = &timeline->cursor;
    if (timeline->game->host.events.keeps_all && offset > cursor->offset)
        offset = cursor->offset;
    const Keyframe *start = best_start(timeline, tick, offset);
    if (!trusted || cursor->tick > tick || cursor->offset > offset ||
        cursor->offset < start->cursor.offset)
        restore(timeline, start);
}

/* Even a tick that once passed may fail, if it was close to the time limit. */
static bool travel(Timeline *timeline, int64_t tick, size_t offset, bool trusted,
                   ScriptError *error) {
    Game *game = timeline->game;
    bool was_quiet = game->quiet, arrived = true;
    game->quiet = true;
    go_near(timeline, tick, offset, trusted);
    while (!go_forward(timeline, tick, offset, error)) {
        arrived = false;
        tick = timeline->cursor.tick;
        offset = timeline->cursor.offset;
        go_near(timeline, tick, offset, false);
    }
    game->quiet = was_quiet;
    game->events_presented = game->world->event_count;
    return arrived;
}

bool travel_to(Timeline *timeline, int64_t tick, size_t offset, ScriptError *error) {
    return travel(timeline, tick, offset, true, error);
}

void travel_back(Timeline *timeline, const LogCursor *cursor) {
    ScriptError error;
    travel(timeline, cursor->tick, cursor->offset, false, &error);
}

void travel_arrive(Timeline *timeline) {
    Game *game = timeline->game;
    timeline->jump_count++;
    if (!game->presentation)
        return;
    if (timeline->pristine &&
        sources_equal(&timeline->pristine->sources, &game->generation->sources)) {
        presentation_restore(game->presentation);
        return;
    }
    game_renew_presentation(game);
    presentation_save(game->presentation);
    generation_release(timeline->pristine);
    timeline->pristine = generation_retain(game->generation);
}

bool timeline_seek(Timeline *timeline, int64_t tick, ScriptError *error) {
    tick = (int64_t)clamp((double)tick, (double)timeline_first_tick(timeline),
                          (double)timeline->log.end.tick);
    if (tick == timeline->cursor.tick)
        return true;
    bool arrived = travel_to(timeline, tick, SIZE_MAX, error);
    travel_arrive(timeline);
    return arrived;
}

void timeline_replay_start(Timeline *timeline) {
    Game *game = timeline->game;
    LogStart start = input_log_start(&timeline->log);
    Problems problems = {0};
    ScriptError error;
    restore(timeline, keyframes_find(&timeline->keyframes, 0, 0));
    if (level_load_restore_scripts(game, &error)) {
        event_log_cut(&game->host.events, 0);
        game_start_from(game, start.level, start.players, &start.carried, &problems);
    }
    problems_clear(&problems);
    travel(timeline, timeline_first_tick(timeline), SIZE_MAX, false, &error);
    travel_arrive(timeline);
}

bool timeline_advance(Timeline *timeline, ScriptError *error) {
    if (timeline->game->presentation && !timeline->stepper) /* the log has those that count */
        command_queue_free(presentation_commands(timeline->game->presentation));
    if (timeline->loop && !timeline_in_past(timeline)) {
        loop_begin_pass(timeline);
        return true;
    }
    if (!go_forward(timeline, timeline->cursor.tick + 1, SIZE_MAX, error)) {
        travel_back(timeline, &timeline->cursor);
        return false;
    }
    if (timeline->loop)
        loop_note_tick(timeline);
    return true;
}

void travel_forget_moments(Timeline *timeline, int64_t tick) {
    for (int i = 0; timeline->moments && i < MOST_MOMENTS; i++) {
        if (timeline->moments[i].tick > tick) {
            moment_free(&timeline->moments[i]);
            timeline->moments[i].tick = -1;
        }
    }
}

const Moment *timeline_moment(const Timeline *timeline, int64_t tick) {
    const Moment *moment = timeline->moments && tick >= 0 ? moment_place(timeline, tick) : NULL;
    return moment && moment->tick == tick ? moment : NULL;
}

/* Steps through the stretch and comes back. No moments are taken on the way there or back, since
   they could push those of the stretch out of the ring. */
static void find_moments(Timeline *timeline, int64_t first, int64_t last) {
    LogCursor here = timeline->cursor;
    Moment *moments = timeline->moments;
    Game *game = timeline->game;
    int64_t presented = game->events_presented;
    ScriptError error;
    bool reached = true;
    timeline->moments = NULL;
    if (first == timeline_first_tick(timeline)) {
        restore(timeline, keyframes_find(&timeline->keyframes, 0, 0));
        moment_take(&moments[first % MOST_MOMENTS], game->world, timeline->recalled);
    } else {
        reached = travel_to(timeline, first - 1, SIZE_MAX, &error);
    }
    timeline->moments = moments;
    game->quiet = true;
    if (reached)
        go_forward(timeline, last, SIZE_MAX, &error);
    game->quiet = false;
    timeline->moments = NULL;
    travel_back(timeline, &here);
    timeline->moments = moments;
    game->events_presented =
        presented < game->world->event_count ? presented : game->world->event_count;
}

void timeline_recall(Timeline *timeline, ActorId actor, int64_t first, int64_t last) {
    if (!timeline->moments || actor != timeline->recalled) {
        if (!timeline->moments)
            timeline->moments = memory_alloc(MOST_MOMENTS * sizeof *timeline->moments);
        travel_forget_moments(timeline, -1);
        timeline->recalled = actor;
    }
    int64_t end = timeline->failed_tick >= 0 ? timeline->failed_tick : timeline->log.end.tick;
    last = (int64_t)lesser((double)last, (double)end);
    first = (int64_t)greater(greater((double)timeline_first_tick(timeline), (double)first),
                             (double)last - (MOST_MOMENTS - 1));
    while (first <= last && timeline_moment(timeline, first))
        first++;
    while (first <= last && timeline_moment(timeline, last))
        last--;
    if (first <= last)
        find_moments(timeline, first, last);
}
