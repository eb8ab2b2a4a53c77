#include "timeline/replay.h"
#include <stdlib.h>

typedef struct {
    Names *names;
    InputLog log;
    LogCursor cursor;
    Game *game; /* NULL if it did not start */
    bool survives_errors;
} LogRun;

static LogRun begin_run(const InputLog *log, const Generation *files, GameSetup setup,
                        Problems *problems) {
    LogRun run = {.names = names_create(),
                  .log = files ? rerun_on_files(log, files) : input_log_copy(log),
                  .survives_errors = input_log_start(log).survives_errors};
    run.game = rerun_start(&run.log, &run.cursor, setup, run.names, problems);
    return run;
}

static void end_run(LogRun *run) {
    if (run->game)
        game_destroy(run->game);
    input_log_free(&run->log);
    names_destroy(run->names);
}

/* Through the next input, unless that is past `last_tick`. Gives what failed, or NULL. */
static char *play_on(LogRun *run, int64_t last_tick) {
    LogEntry entry;
    for (LogCursor next = run->cursor;
         input_log_read(&run->log, &next, &entry) && next.tick <= last_tick;) {
        ScriptError error;
        ScriptOutcome outcome = rerun_entry(run->game, &run->log, &entry, &error);
        run->cursor = next;
        if (outcome == SCRIPT_FATAL || (outcome == SCRIPT_FAULT && !run->survives_errors))
            return script_error_text(&error);
        if (entry.kind == ENTRY_INPUT)
            break;
    }
    return NULL;
}

static char *compare_ticks(LogRun *run, const Recording *recording) {
    const Bytes *ours = &run->log.bytes, *theirs = &recording_log(recording)->bytes;
    bool by_hash = recording_hashes_compare(recording) && ours->size == theirs->size &&
                   memcmp(ours->data, theirs->data, ours->size) == 0;
    OutcomeReader reader = {.recording = recording};
    Outcome now = {0};
    char *difference = NULL;
    for (const Outcome *recorded; !difference && (recorded = outcome_reader_next(&reader));) {
        outcome_take(&now, run->game->world);
        difference = outcome_difference(recorded, &now);
        if (!difference && by_hash && recorded->hash != now.hash)
            difference = text_copy("the world's hash differs, although the files, the named fields "
                                   "and the events do not");
        if (!difference)
            difference = play_on(run, run->log.end.tick);
    }
    outcome_free(&now);
    outcome_reader_free(&reader);
    return difference;
}

bool replay_recording(const Recording *recording, const Generation *files, GameSetup setup,
                      ReplayResult *result, Problems *problems) {
    LogRun run = begin_run(recording_log(recording), files, setup, problems);
    bool started = run.game != NULL;
    if (started) {
        char *difference = compare_ticks(&run, recording);
        *result =
            (ReplayResult){run.cursor.tick, difference ? 0 : game_deep_hash(run.game), difference};
    }
    end_run(&run);
    return started;
}

static char *compare_worlds(const World *played, const World *fresh) {
    Outcome old = {0}, now = {0};
    outcome_take(&old, played);
    outcome_take(&now, fresh);
    old.events.size = now.events.size = 0; /* a seek may have dropped them */
    char *difference = outcome_difference(&old, &now);
    if (!difference && played->event_digest != fresh->event_digest)
        difference = text_copy("the events on the way differ");
    outcome_free(&old);
    outcome_free(&now);
    return difference;
}

static char *compare_ends(LogRun *run, const World *played) {
    const World *fresh = run->game->world;
    char *failure = NULL;
    for (int64_t tick = 0; tick <= played->tick && !failure; tick++)
        failure = play_on(run, played->tick);
    return failure ? failure : compare_worlds(played, fresh);
}

char *replay_against_world(const InputLog *log, const Generation *files, const World *played) {
    Problems problems = {0};
    LogRun run = begin_run(log, files, (GameSetup){0}, &problems);
    char *difference = run.game ? compare_ends(&run, played) : problems_text(&problems);
    problems_clear(&problems);
    end_run(&run);
    return difference;
}
