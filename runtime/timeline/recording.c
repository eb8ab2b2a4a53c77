#include "timeline/recording.h"
#include "platform/files.h"
#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <zstd.h>

/* Of the file, and of all that it unpacks to. */
#define MOST_BYTES ((size_t)2 << 30)

typedef struct {
    Bytes outcomes;
    int64_t first_tick, tick_count; /* a branch may have cut the count */
} Block;

struct Recording {
    InputLog log;
    LIST(Block) blocks;
    bool hashes_compare;
};

/* What is known part of the way through a file. */
typedef struct {
    Recording *recording;
    Bytes entries;
    int64_t tick_count;
    size_t unpacked;
    bool too_large;
} RecordingReading;

static bool outcomes_are_sound(ByteReader reader, int64_t count) {
    Outcome previous = {0}, outcome = {0};
    for (; count > 0 && !reader.failed; count--) {
        outcome_decode(&reader, &previous, &outcome);
        outcome_swap(&previous, &outcome);
    }
    outcome_free(&previous);
    outcome_free(&outcome);
    return !reader.failed && reader.at == reader.size;
}

static void drop_ticks_from(Recording *recording, int64_t tick) {
    while (recording->blocks.count) {
        Block *last = &recording->blocks.items[recording->blocks.count - 1];
        if (last->first_tick < tick) {
            last->tick_count = tick - last->first_tick;
            return;
        }
        free(last->outcomes.data);
        recording->blocks.count--;
    }
}

static bool take_block(RecordingReading *reading, ByteReader reader) {
    size_t kept = bytes_read_unsigned(&reader, reading->entries.size);
    size_t size = bytes_read_unsigned(&reader, SIZE_MAX);
    const uint8_t *entries = bytes_read(&reader, size);
    uint64_t hash_version = bytes_read_unsigned(&reader, UINT32_MAX);
    Block block = {0};
    block.first_tick = (int64_t)bytes_read_unsigned(&reader, (uint64_t)reading->tick_count);
    block.tick_count = (int64_t)bytes_read_unsigned(&reader, INT32_MAX);
    if (!outcomes_are_sound(reader, block.tick_count))
        return false;
    reading->entries.size = kept;
    bytes_add(&reading->entries, entries, size);
    bytes_add(&block.outcomes, reader.data + reader.at, reader.size - reader.at);
    drop_ticks_from(reading->recording, block.first_tick);
    list_push(&reading->recording->blocks, block);
    reading->recording->hashes_compare = hash_version == WORLD_HASH_VERSION;
    reading->tick_count = block.first_tick + block.tick_count;
    return true;
}

/* The size of the frame, or 0 if it is not sound. */
static size_t take_frame(RecordingReading *reading, const char *frame, size_t room) {
    size_t packed_size = ZSTD_findFrameCompressedSize(frame, room);
    unsigned long long size = ZSTD_getFrameContentSize(frame, room);
    if (ZSTD_isError(packed_size) || size >= ZSTD_CONTENTSIZE_ERROR)
        return 0;
    reading->too_large = size > MOST_BYTES - reading->unpacked;
    if (reading->too_large)
        return 0;
    reading->unpacked += size;
    uint8_t *block = memory_alloc(size + 1);
    bool sound = ZSTD_decompress(block, size, frame, packed_size) == size &&
                 take_block(reading, (ByteReader){.data = block, .size = size});
    free(block);
    return sound ? packed_size : 0;
}

/* The length of the first line, or 0 with a problem added. */
static size_t check_title(const char *path, const char *bytes, Problems *problems) {
    char *end = NULL;
    long format = 0;
    if (text_starts_with(bytes, RECORDING_TITLE))
        format = strtol(bytes + strlen(RECORDING_TITLE), &end, 10);
    if (format < 1 || *end != '\n')
        problems_add(problems,
                     "%s: this is not a recording; `riposte play --record FILE` makes one", path);
    else if (format > RECORDING_FORMAT)
        problems_add(problems,
                     "%s: this recording has format %ld, and this Riposte reads up to format %d; "
                     "use a newer one",
                     path, format, RECORDING_FORMAT);
    else
        return (size_t)(end + 1 - bytes);
    return 0;
}

static Recording *read_blocks(const char *path, const char *bytes, size_t size, size_t at,
                              Problems *problems) {
    Recording *recording = memory_alloc(sizeof *recording);
    RecordingReading reading = {.recording = recording};
    for (size_t taken = 1; at < size && taken; at += taken)
        taken = take_frame(&reading, bytes + at, size - at);
    InputLog *log = &recording->log;
    bool plays = input_log_add_encoded(log, reading.entries.data, reading.entries.size) &&
                 log->end.started && log->end.tick == reading.tick_count - 1;
    free(reading.entries.data);
    const char *fault =
        reading.too_large ? "unpacks to more than the limit of 2 GB" : "is damaged or cut short";
    if (!plays) {
        problems_add(problems, "%s: this recording %s, and none of it can be played", path, fault);
        recording_destroy(recording);
        return NULL;
    }
    if (at < size)
        problems_add(problems,
                     "%s: this recording %s from byte %zu; it is sound up to tick %" PRId64, path,
                     fault, at, log->end.tick);
    return recording;
}

Recording *recording_read(const char *path, Problems *problems) {
    char *bytes;
    size_t size;
    if (!file_read(path, MOST_BYTES, &bytes, &size)) {
        problems_add(problems, "%s: cannot read this recording: %s", path,
                     errno == EFBIG ? "it is larger than the limit of 2 GB" : strerror(errno));
        return NULL;
    }
    size_t start = check_title(path, bytes, problems);
    Recording *recording = start ? read_blocks(path, bytes, size, start, problems) : NULL;
    free(bytes);
    return recording;
}

void recording_destroy(Recording *recording) {
    drop_ticks_from(recording, 0);
    free(recording->blocks.items);
    input_log_free(&recording->log);
    free(recording);
}

const InputLog *recording_log(const Recording *recording) {
    return &recording->log;
}

bool recording_hashes_compare(const Recording *recording) {
    return recording->hashes_compare;
}

const Outcome *outcome_reader_next(OutcomeReader *reader) {
    outcome_swap(&reader->previous, &reader->outcome);
    while (reader->ticks_left == 0) {
        if (reader->next_block == reader->recording->blocks.count)
            return NULL;
        const Block *block = &reader->recording->blocks.items[reader->next_block++];
        reader->ticks_left = block->tick_count;
        reader->bytes = (ByteReader){.data = block->outcomes.data, .size = block->outcomes.size};
        reader->previous.actors.count = 0;
    }
    reader->ticks_left--;
    outcome_decode(&reader->bytes, &reader->previous, &reader->outcome);
    return &reader->outcome;
}

void outcome_reader_free(OutcomeReader *reader) {
    outcome_free(&reader->previous);
    outcome_free(&reader->outcome);
}
