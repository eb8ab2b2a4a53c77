#include "timeline/recording/recorder.h"
#include "platform/clock.h"
#include "platform/files/files.h"
#include "platform/files/output.h"
#include "script/bind/runaway.h"
#include "timeline/recording/recording.h"
#include "timeline/recording/rerun.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <zstd.h>

#define LONGEST_WAIT 0.5

/* Past this much memory, hashing the scripts' data between two ticks would be felt. It is then
   hashed only when play ends. */
#define MOST_HASHED_IN_PLAY ((size_t)2 << 20)

struct Recorder {
    char *path;
    FILE *file;
    ZSTD_CCtx *compressor;
    const InputLog *log;
    size_t reached; /* in the log */
    int failure;    /* an errno, after which nothing more is written */
    bool failure_told;
    int64_t last_tick_written;
    Bytes failed_tick; /* its input and its error, if the play ends in one */
    bool is_closing;

    /* The block that is being gathered. */
    bool waiting;
    double waiting_since;
    Bytes entries, data_hashes, outcomes;
    int64_t first_tick, tick_count;
    Outcome previous, latest;
};

static void begin_waiting(Recorder *recorder) {
    if (!recorder->waiting)
        recorder->waiting_since = clock_seconds();
    recorder->waiting = true;
}

static void add_part(Bytes *block, const Bytes *part) {
    bytes_add_unsigned(block, part->size);
    bytes_add(block, part->data, part->size);
}

/* Adds the gathered block to `out`, compressed, and begins the next. */
static void pack_block(Recorder *recorder, Bytes *out) {
    Bytes block = {0};
    bytes_add_unsigned(&block, recorder->reached - recorder->entries.size);
    add_part(&block, &recorder->entries);
    bytes_add_unsigned(&block, WORLD_HASH_VERSION);
    bytes_add_unsigned(&block, (uint64_t)recorder->first_tick);
    bytes_add_unsigned(&block, (uint64_t)recorder->tick_count);
    add_part(&block, &recorder->data_hashes);
    add_part(&block, &recorder->failed_tick);
    bytes_add_unsigned(&block, recorder->is_closing);
    bytes_add(&block, recorder->outcomes.data, recorder->outcomes.size);
    size_t room = ZSTD_compressBound(block.size);
    size_t size =
        ZSTD_compress2(recorder->compressor, bytes_extend(out, room), room, block.data, block.size);
    if (ZSTD_isError(size))
        recorder->failure = ENOMEM;
    else
        out->size -= room - size;
    free(block.data);
    free(recorder->entries.data);
    recorder->entries = (Bytes){0};
    recorder->data_hashes.size = recorder->outcomes.size = 0;
    recorder->previous.entities.count = 0;
    recorder->first_tick += recorder->tick_count;
    recorder->tick_count = 0;
    recorder->waiting = false;
}

static void flush(Recorder *recorder) {
    if (!recorder->waiting)
        return;
    Bytes out = {0};
    pack_block(recorder, &out);
    if (!recorder->failure && !file_append(recorder->file, out.data, out.size))
        recorder->failure = errno;
    if (!recorder->failure)
        recorder->last_tick_written = recorder->first_tick - 1;
    free(out.data);
}

static void note_data(Recorder *recorder, Game *game) {
    Hash hash;
    if (!recording_hash_data(game, &hash))
        return;
    bytes_add_unsigned(&recorder->data_hashes, recorder->reached);
    bytes_add_unsigned(&recorder->data_hashes, hash);
    begin_waiting(recorder);
}

void recorder_reach(Recorder *recorder, const LogCursor *cursor, Game *game) {
    if (cursor->offset <= recorder->reached)
        return;
    if (recorder->tick_count == TICK_RATE)
        flush(recorder);
    bytes_add(&recorder->entries, input_log_bytes_at(recorder->log, recorder->reached),
              cursor->offset - recorder->reached);
    recorder->reached = cursor->offset;
    recorder->failed_tick.size = 0;
    begin_waiting(recorder);
    /* Otherwise it was a reload or a console line, after a tick that has its outcome. */
    bool is_tick = cursor->tick >= recorder->first_tick + recorder->tick_count;
    if (is_tick) {
        outcome_take(&recorder->latest, game->world);
        outcome_encode(&recorder->outcomes, &recorder->previous, &recorder->latest);
        outcome_swap(&recorder->previous, &recorder->latest);
        recorder->tick_count++;
    }
    bool is_cheap = arena_used(game->host.arena) <= MOST_HASHED_IN_PLAY;
    if (is_cheap && (is_tick ? cursor->tick % TICK_RATE == 0 : !game->world->commands.count))
        note_data(recorder, game);
}

void recorder_fail(Recorder *recorder, const LogCursor *cursor, const TickInput *input,
                   const char *error) {
    if (cursor->offset != recorder->reached || recorder->failed_tick.size)
        return;
    tick_input_encode(&recorder->failed_tick, &(TickInput){0}, input);
    bytes_add_text(&recorder->failed_tick, error);
    begin_waiting(recorder);
    flush(recorder);
}

void recorder_leave(Recorder *recorder, const LogCursor *cursor, Game *game) {
    if (cursor->offset == recorder->reached && game->world->tick == cursor->tick)
        note_data(recorder, game);
}

void recorder_cut(Recorder *recorder, const LogCursor *cursor) {
    if (cursor->offset >= recorder->reached)
        return;
    flush(recorder);
    recorder->reached = cursor->offset;
    recorder->first_tick = cursor->tick + 1;
    recorder->failed_tick.size = 0;
    begin_waiting(recorder);
}

static void release(Recorder *recorder) {
    ZSTD_freeCCtx(recorder->compressor);
    outcome_free(&recorder->previous);
    outcome_free(&recorder->latest);
    free(recorder->entries.data);
    free(recorder->data_hashes.data);
    free(recorder->outcomes.data);
    free(recorder->failed_tick.data);
    free(recorder->path);
    free(recorder);
}

Recorder *recorder_create(const char *path, const InputLog *log, const LogCursor *cursor,
                          Game *game, Problems *problems) {
    LogEntry files;
    if (!input_log_read(log, &(LogCursor){0}, &files)) {
        problems_add(problems, "%s: a recording can hold at most 65536 files, or 1 GB of them",
                     path);
        return NULL;
    }
    if (!output_may_replace(path, "a recording", RECORDING_TITLE, problems))
        return NULL;
    Recorder *recorder = memory_alloc(sizeof *recorder);
    *recorder = (Recorder){.path = text_copy(path),
                           .compressor = ZSTD_createCCtx(),
                           .log = log,
                           .first_tick = cursor->tick,
                           .last_tick_written = cursor->tick};
    ZSTD_CCtx_setParameter(recorder->compressor, ZSTD_c_checksumFlag, 1);
    recorder_reach(recorder, cursor, game);
    Bytes opening = {0};
    char *title = text_format(RECORDING_TITLE "%d\n", RECORDING_FORMAT);
    bytes_add(&opening, title, strlen(title));
    free(title);
    pack_block(recorder, &opening);
    if (!recorder->failure)
        recorder->file = output_claim(path, opening.data, opening.size);
    if (!recorder->file) {
        problems_add(problems, "%s: cannot write the recording: %s", path,
                     errno == EBUSY
                         ? "another game is recording into this file; choose another name"
                         : strerror(errno));
        release(recorder);
        recorder = NULL;
    }
    free(opening.data);
    return recorder;
}

static bool tell_failure(Recorder *recorder, Problems *problems) {
    bool is_news = recorder->failure && !recorder->failure_told;
    if (is_news)
        problems_add(problems, "%s: cannot write the recording past tick %" PRId64 ": %s",
                     recorder->path, recorder->last_tick_written, strerror(recorder->failure));
    recorder->failure_told |= is_news;
    return is_news;
}

bool recorder_poll(Recorder *recorder, Problems *problems) {
    if (clock_seconds() - recorder->waiting_since >= LONGEST_WAIT)
        flush(recorder);
    return !tell_failure(recorder, problems);
}

bool recorder_close(Recorder *recorder, Problems *problems) {
    recorder->is_closing = true;
    begin_waiting(recorder);
    flush(recorder);
    if (fclose(recorder->file) != 0 && !recorder->failure)
        recorder->failure = errno;
    tell_failure(recorder, problems);
    bool whole = !recorder->failure;
    release(recorder);
    return whole;
}

struct Retake {
    Names *names;
    Game *game;
    Recorder *recorder;
    LogCursor cursor;
    size_t end;
    bool is_over;
};

static void retake_free(Retake *retake) {
    if (retake->game)
        game_destroy(retake->game);
    names_destroy(retake->names);
    free(retake);
}

Retake *retake_begin(const char *path, const InputLog *log, size_t end, Problems *problems) {
    Retake *retake = memory_alloc(sizeof *retake);
    *retake = (Retake){names_create(), .end = end};
    retake->game = rerun_start(log, &retake->cursor, (GameSetup){0}, retake->names, problems);
    if (retake->game)
        retake->recorder = recorder_create(path, log, &retake->cursor, retake->game, problems);
    if (retake->recorder)
        return retake;
    retake_free(retake);
    return NULL;
}

/* False if that was the last. */
static bool retake_entry(Retake *retake, ScriptOutcome worst) {
    Recorder *recorder = retake->recorder;
    LogCursor next = retake->cursor;
    LogEntry entry;
    ScriptError error;
    if (next.offset >= retake->end || !input_log_read(recorder->log, &next, &entry)) {
        recorder_leave(recorder, &retake->cursor, retake->game);
        return false;
    }
    if (rerun_entry(retake->game, recorder->log, &entry, &error) > worst) {
        char *text = script_error_text(&error);
        if (entry.kind == ENTRY_INPUT)
            recorder_fail(recorder, &retake->cursor, &entry.input, text);
        free(text);
        return false;
    }
    recorder_reach(recorder, &next, retake->game);
    retake->cursor = next;
    return true;
}

bool retake_advance(Retake *retake, int64_t entries) {
    bool survives_errors = input_log_start(retake->recorder->log).survives_errors;
    if (survives_errors)
        script_set_time_limit(retake->game->script, REPLAY_SECONDS);
    while (!retake->is_over && entries-- > 0)
        retake->is_over = !retake_entry(retake, survives_errors ? SCRIPT_FAULT : SCRIPT_OK);
    return !retake->is_over;
}

bool retake_end(Retake *retake, Problems *problems) {
    retake_advance(retake, INT64_MAX);
    bool is_written = recorder_close(retake->recorder, problems);
    retake_free(retake);
    return is_written;
}

bool recorder_write_log(const char *path, const InputLog *log, size_t end, Problems *problems) {
    Retake *retake = retake_begin(path, log, end, problems);
    return retake && retake_end(retake, problems);
}
