#include "timeline/recorder.h"
#include "platform/clock.h"
#include "platform/files.h"
#include "timeline/recording.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <zstd.h>

#define LONGEST_WAIT 0.5

struct Recorder {
    char *path;
    FILE *file;
    ZSTD_CCtx *compressor;
    const InputLog *log;
    size_t reached; /* in the log */
    int failure;    /* an errno, after which nothing more is written */
    bool failure_told;
    int64_t last_tick_written;

    /* The block that is being gathered. */
    bool waiting;
    double waiting_since;
    Bytes entries, outcomes;
    int64_t first_tick, tick_count;
    Outcome previous, latest;
};

static void begin_waiting(Recorder *recorder) {
    if (!recorder->waiting)
        recorder->waiting_since = clock_seconds();
    recorder->waiting = true;
}

/* Adds the gathered block to `out`, compressed, and begins the next. */
static void pack_block(Recorder *recorder, Bytes *out) {
    Bytes block = {0};
    bytes_add_unsigned(&block, recorder->reached - recorder->entries.size);
    bytes_add_unsigned(&block, recorder->entries.size);
    bytes_add(&block, recorder->entries.data, recorder->entries.size);
    bytes_add_unsigned(&block, WORLD_HASH_VERSION);
    bytes_add_unsigned(&block, (uint64_t)recorder->first_tick);
    bytes_add_unsigned(&block, (uint64_t)recorder->tick_count);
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
    recorder->outcomes.size = 0;
    recorder->previous.actors.count = 0;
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

void recorder_reach(Recorder *recorder, const LogCursor *cursor, const World *world) {
    if (cursor->offset <= recorder->reached)
        return;
    bytes_add(&recorder->entries, recorder->log->bytes.data + recorder->reached,
              cursor->offset - recorder->reached);
    recorder->reached = cursor->offset;
    begin_waiting(recorder);
    if (cursor->tick < recorder->first_tick + recorder->tick_count)
        return; /* it was a reload or a console line, after a tick that has its outcome */
    outcome_take(&recorder->latest, world);
    outcome_encode(&recorder->outcomes, &recorder->previous, &recorder->latest);
    outcome_swap(&recorder->previous, &recorder->latest);
    if (++recorder->tick_count == TICK_RATE)
        flush(recorder);
}

void recorder_cut(Recorder *recorder, const LogCursor *cursor) {
    if (cursor->offset >= recorder->reached)
        return;
    flush(recorder);
    recorder->reached = cursor->offset;
    recorder->first_tick = cursor->tick + 1;
    begin_waiting(recorder);
}

static void release(Recorder *recorder) {
    ZSTD_freeCCtx(recorder->compressor);
    outcome_free(&recorder->previous);
    outcome_free(&recorder->latest);
    free(recorder->entries.data);
    free(recorder->outcomes.data);
    free(recorder->path);
    free(recorder);
}

Recorder *recorder_create(const char *path, const InputLog *log, const LogCursor *cursor,
                          const World *world, Problems *problems) {
    LogEntry files;
    if (!input_log_read(log, &(LogCursor){0}, &files)) {
        problems_add(problems, "%s: a recording can hold at most 65536 files, or 1 GB of them",
                     path);
        return NULL;
    }
    Recorder *recorder = memory_alloc(sizeof *recorder);
    *recorder = (Recorder){.path = text_copy(path), .compressor = ZSTD_createCCtx(), .log = log};
    ZSTD_CCtx_setParameter(recorder->compressor, ZSTD_c_checksumFlag, 1);
    recorder_reach(recorder, cursor, world);
    Bytes opening = {0};
    char *title = text_format(RECORDING_TITLE "%d\n", RECORDING_FORMAT);
    bytes_add(&opening, title, strlen(title));
    free(title);
    pack_block(recorder, &opening);
    if (!recorder->failure && file_write(path, opening.data, opening.size))
        recorder->file = fopen(path, "abe");
    if (!recorder->file) {
        problems_add(problems, "%s: cannot write the recording: %m", path);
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
    flush(recorder);
    if (fclose(recorder->file) != 0 && !recorder->failure)
        recorder->failure = errno;
    tell_failure(recorder, problems);
    bool whole = !recorder->failure;
    release(recorder);
    return whole;
}
