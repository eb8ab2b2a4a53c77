/* All that changes the log: playing, branching, saves and console lines. */
#include "timeline/history/timeline_private.h"
#include <stdlib.h>

#define DEFAULT_BUDGET ((size_t)256 << 20)

/* The first keyframe and the present may share nothing, and those between need room too. */
enum { DEFAULT_LEAST_HEAPS = 3 };

Timeline *timeline_open(Game *game, InputLog *log, const LogCursor *cursor) {
    Timeline *timeline = memory_alloc(sizeof *timeline);
    *timeline =
        (Timeline){.game = game,
                   .log = *log,
                   .cursor = *cursor,
                   .keyframes = {.budget = DEFAULT_BUDGET, .least_heaps = DEFAULT_LEAST_HEAPS},
                   .survives_errors = input_log_start(log).survives_errors,
                   .newest = generation_retain(game->generation),
                   .failed_tick = -1};
    *log = (InputLog){0};
    keyframes_add(&timeline->keyframes, game, &timeline->cursor);
    return timeline;
}

Timeline *timeline_create(Game *game) {
    InputLog log = {0};
    rerun_begin_log(&log, game, false);
    LogCursor start = log.end;
    return timeline_open(game, &log, &start);
}

void timeline_destroy(Timeline *timeline) {
    if (timeline->recorder)
        recorder_leave(timeline->recorder, &timeline->cursor, timeline->game);
    free(timeline->failure);
    timeline_end_loop(timeline);
    travel_forget_moments(timeline, -1);
    free(timeline->moments);
    keyframes_free(&timeline->keyframes);
    input_log_free(&timeline->log);
    generation_release(timeline->newest);
    generation_release(timeline->pristine);
    free(timeline);
}

void timeline_set_budget(Timeline *timeline, size_t bytes) {
    timeline->keyframes.budget = bytes;
    timeline->keyframes.least_heaps = 0;
}

size_t timeline_snapshot_bytes(const Timeline *timeline) {
    return keyframes_bytes(&timeline->keyframes, timeline->game->generation);
}

void timeline_set_stepper(Timeline *timeline, Stepper *stepper, void *context) {
    timeline->stepper = stepper;
    timeline->stepper_context = context;
}

void timeline_set_recorder(Timeline *timeline, Recorder *recorder) {
    timeline->recorder = recorder;
}

const InputLog *timeline_log(const Timeline *timeline) {
    return &timeline->log;
}

int64_t timeline_first_tick(const Timeline *timeline) {
    return timeline->keyframes.list.items[0].cursor.tick;
}

int64_t timeline_last_tick(const Timeline *timeline) {
    return timeline->log.end.tick;
}

bool timeline_in_past(const Timeline *timeline) {
    return timeline->cursor.offset < timeline->log.end.offset;
}

int timeline_jump_count(const Timeline *timeline) {
    return timeline->jump_count;
}

Generation *timeline_newest_files(const Timeline *timeline) {
    return timeline->newest;
}

static void drop_future(Timeline *timeline) {
    if (!timeline_in_past(timeline))
        return;
    if (timeline->recorder)
        recorder_cut(timeline->recorder, &timeline->cursor);
    input_log_cut(&timeline->log, &timeline->cursor);
    keyframes_cut(&timeline->keyframes, timeline->cursor.offset);
    travel_forget_moments(timeline, timeline->cursor.tick - 1);
    timeline->failed_tick = -1;
}

static void note_added(Timeline *timeline, EntryKind kind) {
    timeline->cursor = timeline->log.end;
    travel_note(timeline, kind);
}

/* Whatever was ahead is dropped only if the files are taken. */
static bool reload_here(Timeline *timeline, Generation *generation, Problems *problems) {
    Generation *old = generation_retain(timeline->game->generation);
    bool loaded = game_reload(timeline->game, generation, problems);
    if (loaded) {
        drop_future(timeline);
        input_log_add_files(&timeline->log, &old->sources, &generation->sources,
                            &generation->content->controls);
        note_added(timeline, ENTRY_FILES);
    }
    generation_release(old);
    return loaded;
}

static bool catch_up(Timeline *timeline, Generation *generation, Problems *problems) {
    return sources_equal(&generation->sources, &timeline->game->generation->sources) ||
           reload_here(timeline, generation, problems);
}

bool timeline_resume(Timeline *timeline, Problems *problems) {
    if (!timeline_in_past(timeline) && !timeline->loop && !timeline->newest_waits)
        return true;
    timeline_end_loop(timeline);
    drop_future(timeline);
    timeline->newest_waits = false;
    return catch_up(timeline, timeline->newest, problems);
}

static void resume_regardless(Timeline *timeline) {
    Problems problems = {0};
    timeline_resume(timeline, &problems);
    problems_clear(&problems);
}

const char *timeline_failure(const Timeline *timeline) {
    return timeline->failed_tick == timeline->cursor.tick ? timeline->failure : NULL;
}

TickInput timeline_failed_input(const Timeline *timeline) {
    ControlNames names = control_names(&timeline->game->generation->content->controls);
    TickInput input = timeline->failed_input;
    tick_input_translate(&input, &timeline->failed_names, &names);
    return input;
}

InputLog timeline_copy_play(const Timeline *timeline) {
    InputLog log = input_log_copy(&timeline->log);
    input_log_cut(&log, &timeline->cursor);
    if (timeline_failure(timeline))
        input_log_add(&log, &(LogEntry){ENTRY_INPUT, .input = timeline_failed_input(timeline)});
    return log;
}

bool timeline_send(Timeline *timeline, const Command *command) {
    resume_regardless(timeline);
    LogEntry entry = {ENTRY_COMMAND, .command = *command};
    if (rerun_entry(timeline->game, &timeline->log, &entry, &(ScriptError){0}) != SCRIPT_OK) {
        travel_back(timeline, &timeline->cursor);
        return false;
    }
    input_log_add(&timeline->log, &entry);
    note_added(timeline, ENTRY_COMMAND);
    return true;
}

static void send_commands(Timeline *timeline) {
    Presentation *presentation = timeline->stepper ? NULL : timeline->game->presentation;
    Command command = {0};
    while (presentation &&
           command_queue_take(presentation_commands(presentation), timeline->cursor.tick, &command))
        timeline_send(timeline, &command);
}

bool timeline_step(Timeline *timeline, const TickInput *input, ScriptError *error) {
    resume_regardless(timeline);
    send_commands(timeline);
    LogEntry entry = {ENTRY_INPUT, .input = timeline_failure(timeline)
                                                ? timeline_failed_input(timeline)
                                                : *input};
    tick_input_tidy(&entry.input);
    timeline->failed_tick = -1;
    if (!travel_step(timeline, &entry.input, error)) {
        travel_note_failure(timeline, &entry, error);
        travel_back(timeline, &timeline->cursor);
        return false;
    }
    input_log_add(&timeline->log, &entry);
    note_added(timeline, ENTRY_INPUT);
    return true;
}

InputLog timeline_take_tape(const Timeline *timeline, int64_t last_tick) {
    const Controls *controls = &timeline->newest->content->controls;
    InputLog tape = {0};
    input_log_add_files(&tape, &(Sources){0}, &(Sources){0}, controls);
    input_log_add_play(&tape, controls, &timeline->log, &timeline->cursor, last_tick);
    return tape;
}

bool timeline_lay_tape(Timeline *timeline, Generation *generation, const InputLog *tape,
                       Problems *problems) {
    if (!catch_up(timeline, generation, problems))
        return false;
    drop_future(timeline);
    timeline->newest_waits = false;
    timeline->failed_tick = -1;
    input_log_add_play(&timeline->log, &generation->content->controls, tape, &(LogCursor){0},
                       tape->end.tick);
    return true;
}

static bool reload_under_future(Timeline *timeline, Generation *generation, Problems *problems) {
    InputLog tape = timeline_take_tape(timeline, timeline->log.end.tick);
    bool loaded = timeline_lay_tape(timeline, generation, &tape, problems);
    input_log_free(&tape);
    return loaded;
}

bool timeline_apply_newest(Timeline *timeline, Problems *problems) {
    return !timeline->newest_waits || reload_under_future(timeline, timeline->newest, problems);
}

/* So that a mistake is shown when it is saved, and not when play resumes. */
static bool try_files(Timeline *timeline, Generation *generation, Problems *problems) {
    if (!game_reload(timeline->game, generation, problems))
        return false;
    travel_back(timeline, &timeline->cursor);
    travel_arrive(timeline);
    return true;
}

bool timeline_reload(Timeline *timeline, Generation *generation, Problems *problems) {
    bool in_past = timeline_in_past(timeline);
    bool waits = in_past && !timeline->loop && timeline->failed_tick != timeline->cursor.tick;
    bool accepted = timeline->loop ? loop_reload(timeline, generation, problems)
                    : waits        ? try_files(timeline, generation, problems)
                    : in_past      ? reload_under_future(timeline, generation, problems)
                                   : reload_here(timeline, generation, problems);
    if (accepted) {
        generation_retain(generation);
        generation_release(timeline->newest);
        timeline->newest = generation;
        timeline->newest_waits = waits;
    }
    return accepted;
}

/* The deep hash covers neither listeners nor which function is where. */
static Hash data_hash(Game *game) {
    return hash_integer(game_deep_hash(game) ^ game_code_hash(game), game->world->listeners_begun);
}

/* Runs a line and undoes it. */
static bool try_line(Game *game, const ConsoleLine *line, char **answer, bool *changes) {
    Snapshot before = {0};
    game_save(game, &before);
    Hash hash = data_hash(game);
    bool succeeded = rerun_console(game, line, answer);
    *changes = succeeded && data_hash(game) != hash;
    game_restore(game, &before);
    snapshot_free(&before);
    return succeeded;
}

bool timeline_console(Timeline *timeline, const ConsoleLine *line, char **answer) {
    Game *game = timeline->game;
    bool tried = timeline_in_past(timeline) || timeline->loop, changes = true;
    if (tried) {
        bool succeeded = try_line(game, line, answer, &changes);
        if (!changes)
            return succeeded;
        free(*answer);
    }
    resume_regardless(timeline);
    game->quiet = tried;
    bool succeeded = rerun_console(game, line, answer);
    game->quiet = false;
    if (succeeded) {
        input_log_add(&timeline->log, &(LogEntry){ENTRY_CONSOLE, .console = *line});
        note_added(timeline, ENTRY_CONSOLE);
    }
    return succeeded;
}
