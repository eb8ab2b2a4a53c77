#include "timeline/recording/replay.h"
#include <inttypes.h>
#include <stdlib.h>

typedef struct {
    Names *names;
    InputLog log;
    LogCursor cursor;
    Game *game; /* NULL if it did not start */
    bool survives_errors;
    char *failure, *survived; /* the error that stopped it, and one that did not; or NULL */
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
    free(run->failure);
    free(run->survived);
}

/* Online, play goes on past an error. The first is kept. */
static void note_survived(LogRun *run, const LogEntry *entry, const ScriptError *fault) {
    if (run->survived)
        return;
    if (entry->kind == ENTRY_SKIP) {
        run->survived = text_format("a hook was skipped from tick %" PRId64 "\n%s:%" PRIu32
                                    ": this ran out of time, memory or stack",
                                    run->cursor.tick + 1, entry->skip.hook, entry->skip.call);
    } else if (fault) {
        char *text = script_error_text(fault);
        run->survived = text_format("a script fails at tick %" PRId64 ", and the game plays on\n%s",
                                    run->cursor.tick, text);
        free(text);
    }
}

/* Plays the next entry, unless that is past `last_tick`. False if there is none, or if it stops the
   play, which sets `failure`. */
static bool play_entry(LogRun *run, int64_t last_tick) {
    LogCursor next = run->cursor;
    LogEntry entry;
    if (!input_log_read(&run->log, &next, &entry) || next.tick > last_tick)
        return false;
    ScriptError error;
    ScriptOutcome outcome = rerun_entry(run->game, &run->log, &entry, &error);
    run->cursor = next;
    if (outcome == SCRIPT_FATAL || (outcome == SCRIPT_FAULT && !run->survives_errors))
        run->failure = script_error_text(&error);
    else
        note_survived(run, &entry, outcome == SCRIPT_FAULT ? &error : NULL);
    return !run->failure;
}

typedef struct {
    LogRun run;
    const Recording *recording;
    const RecordingFacts *facts;
    size_t alike;  /* how many bytes the two logs start with alike */
    int next_hash; /* of the facts' */
    /* The last ticks at which the world's hash and the scripts' data agreed, or -1. */
    int64_t world_tick, data_tick;
} Comparison;

static size_t bytes_alike(const Bytes *a, const Bytes *b) {
    size_t count = 0;
    while (count < a->size && count < b->size && a->data[count] == b->data[count])
        count++;
    return count;
}

static bool hashes_apply(const Comparison *comparison) {
    return comparison->facts->hashes_compare && comparison->run.cursor.offset <= comparison->alike;
}

static char *compare_outcome(Comparison *comparison, const Outcome *recorded, Outcome *now) {
    outcome_take(now, comparison->run.game->world);
    char *difference = outcome_difference(recorded, now);
    if (difference || !hashes_apply(comparison))
        return difference;
    if (recorded->hash != now->hash)
        return text_copy("the world's hash differs, although the files, the named fields and the "
                         "events do not");
    comparison->world_tick = comparison->run.cursor.tick;
    return NULL;
}

static char *compare_data(Comparison *comparison) {
    const LogCursor *cursor = &comparison->run.cursor;
    const DataHash *recorded = NULL, *hashes = comparison->facts->data_hashes.items;
    while (comparison->next_hash < comparison->facts->data_hashes.count &&
           hashes[comparison->next_hash].offset <= cursor->offset)
        recorded = &hashes[comparison->next_hash++];
    Hash hash;
    if (!recorded || recorded->offset != cursor->offset || !hashes_apply(comparison) ||
        !recording_hash_data(comparison->run.game, &hash))
        return NULL;
    if (hash == recorded->hash) {
        comparison->data_tick = cursor->tick;
        return NULL;
    }
    char *text = text_copy("the scripts' data differs, although the files and the world do not");
    if (comparison->data_tick >= 0)
        text_append(&text, "; it last agreed at tick %" PRId64, comparison->data_tick);
    return text;
}

/* Up to `last_tick`, which is the last that has an outcome. */
static char *compare_ticks(Comparison *comparison, int64_t last_tick) {
    LogRun *run = &comparison->run;
    OutcomeReader reader = {.recording = comparison->recording};
    Outcome now = {0};
    char *difference = NULL;
    int64_t compared = -1;
    do {
        if (run->cursor.tick > compared)
            difference = compare_outcome(comparison, outcome_reader_next(&reader), &now);
        compared = run->cursor.tick;
        if (!difference)
            difference = compare_data(comparison);
    } while (!difference && play_entry(run, last_tick));
    outcome_free(&now);
    outcome_reader_free(&reader);
    return run->failure ? text_copy(run->failure) : difference;
}

static bool ends_on_files(const InputLog *log, const Sources *files) {
    Sources sources = {0};
    Problems problems = {0};
    LogEntry entry;
    for (LogCursor at = {0}; problems.count == 0 && input_log_read(log, &at, &entry);)
        if (entry.kind == ENTRY_FILES)
            input_log_apply_files(log, &entry, &sources, &problems);
    bool is_same = sources_equal(&sources, files);
    sources_free(&sources);
    problems_clear(&problems);
    return is_same;
}

/* An error that goes away with no change to the files has not been mended. */
static void try_failed_tick(Comparison *comparison, ReplayResult *result) {
    LogRun *run = &comparison->run;
    const char *error = comparison->facts->error;
    int64_t tick = run->log.end.tick;
    if (result->difference) {
        text_append(&result->notes,
                    "The recorded play went on to stop at tick %" PRId64 " on an error:\n%s\n",
                    tick, error);
        return;
    }
    play_entry(run, tick);
    if (run->failure)
        result->error = text_format("the play stops at tick %" PRId64
                                    " on an error, as it did when it was recorded\n%s",
                                    tick, run->failure);
    else if (ends_on_files(recording_log(comparison->recording), &run->game->generation->sources))
        result->error =
            text_format("the recorded play stopped at tick %" PRId64 " on an error that "
                        "did not come again, although the files are the same\n%s",
                        tick, error);
    else
        text_append(&result->notes,
                    "Tick %" PRId64 " now plays. When it was recorded, it failed with:\n%s\n", tick,
                    error);
}

static void note_gaps(const Comparison *comparison, int64_t last_tick, char **notes) {
    const RecordingFacts *facts = comparison->facts;
    if (!facts->hashes_compare)
        text_append(notes, "Only events and named fields were compared, since the recording's "
                           "hashes are those of another version of Riposte.\n");
    else if (comparison->world_tick < 0)
        text_append(notes, "Only events and named fields were compared, since the files are not "
                           "those that the recording starts with.\n");
    else if (comparison->alike < recording_log(comparison->recording)->bytes.size)
        text_append(notes,
                    "After tick %" PRId64 " only events and named fields were compared, since the "
                    "recording has a reload there.\n",
                    comparison->world_tick);
    else if (comparison->data_tick < 0)
        text_append(notes, "The scripts' data was not compared, since the recording has no hash "
                           "of it.\n");
    else if (comparison->data_tick < last_tick)
        text_append(notes, "The scripts' data was compared only up to tick %" PRId64 ".\n",
                    comparison->data_tick);
}

static ReplayResult compare_play(Comparison *comparison) {
    LogRun *run = &comparison->run;
    int64_t last_tick = run->log.end.tick - (comparison->facts->error != NULL);
    ReplayResult result = {.difference = compare_ticks(comparison, last_tick)};
    if (!result.difference)
        note_gaps(comparison, last_tick, &result.notes);
    if (comparison->facts->error)
        try_failed_tick(comparison, &result);
    if (!result.error && run->survived)
        result.error = text_copy(run->survived);
    result.tick = run->cursor.tick;
    result.hash = result.difference || run->failure ? 0 : game_deep_hash(run->game);
    return result;
}

bool replay_recording(const Recording *recording, const Generation *files, GameSetup setup,
                      ReplayResult *result, Problems *problems) {
    const InputLog *log = recording_log(recording);
    Comparison comparison = {begin_run(log, files, setup, problems), recording,
                             recording_facts(recording), .world_tick = -1, .data_tick = -1};
    comparison.alike = bytes_alike(&log->bytes, &comparison.run.log.bytes);
    bool started = comparison.run.game != NULL;
    if (started)
        *result = compare_play(&comparison);
    end_run(&comparison.run);
    return started;
}

void replay_result_free(ReplayResult *result) {
    free(result->difference);
    free(result->error);
    free(result->notes);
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

/* Plays the log as it was beside the log on `files`, up to `last_tick`. NULL if they play alike. */
static char *first_difference(const InputLog *log, const Generation *files, int64_t last_tick) {
    Problems problems = {0};
    LogRun runs[] = {begin_run(log, NULL, (GameSetup){0}, &problems),
                     begin_run(log, files, (GameSetup){0}, &problems)};
    Outcome outcomes[2] = {0};
    char *text = NULL;
    for (int64_t tick = runs[0].cursor.tick; !problems.count && !text && tick <= last_tick;
         tick++) {
        for (int i = 0; i < COUNT_OF(runs); i++) {
            while (!runs[i].failure && play_entry(&runs[i], tick))
                continue;
            outcome_take(&outcomes[i], runs[i].game->world);
        }
        if (runs[0].failure || runs[1].failure)
            break;
        char *difference = outcome_difference(&outcomes[0], &outcomes[1]);
        text = difference ? text_format("at tick %" PRId64 ", %s", tick, difference) : NULL;
        free(difference);
    }
    for (int i = 0; i < COUNT_OF(runs); i++) {
        outcome_free(&outcomes[i]);
        end_run(&runs[i]);
    }
    problems_clear(&problems);
    return text;
}

static char *compare_ends(LogRun *run, const World *played) {
    while (play_entry(run, played->tick))
        continue;
    return run->failure ? text_copy(run->failure) : compare_worlds(played, run->game->world);
}

char *replay_against_world(const InputLog *log, const Generation *files, const World *played) {
    Problems problems = {0};
    LogRun run = begin_run(log, files, (GameSetup){0}, &problems);
    char *difference = run.game ? compare_ends(&run, played) : problems_text(&problems);
    int64_t tick = run.cursor.tick;
    problems_clear(&problems);
    end_run(&run);
    if (!difference)
        return NULL;
    char *first = first_difference(log, files, played->tick);
    if (!first)
        first = text_format("at tick %" PRId64 ", %s", tick, difference);
    free(difference);
    return first;
}

InputLog replay_from_last_load(const InputLog *log) {
    Problems problems = {0};
    LogRun run = begin_run(log, NULL, (GameSetup){0}, &problems);
    problems_clear(&problems);
    Snapshot loaded = {0};
    while (run.game && play_entry(&run, log->end.tick))
        if (run.game->world->start_tick == run.cursor.tick)
            game_save(run.game, &loaded);
    if (loaded.generation) /* the tick that stopped the play may have left the game in any state */
        game_restore(run.game, &loaded);
    InputLog cut = loaded.generation ? rerun_from_last_load(log, run.game) : input_log_copy(log);
    snapshot_free(&loaded);
    end_run(&run);
    return cut;
}
