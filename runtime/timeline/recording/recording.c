#include "timeline/recording/recording.h"
#include "platform/files/files.h"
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
    RecordingFacts facts;
};

/* What is known part of the way through a file. */
typedef struct {
    Recording *recording;
    Bytes entries;
    int64_t tick_count;
    TickInput failed_input;
    size_t unpacked;
    bool too_large;
} RecordingReading;

static bool outcomes_are_sound(ByteReader reader, int format, int64_t count) {
    Outcome previous = {0}, outcome = {0};
    for (; count > 0 && !reader.failed; count--) {
        outcome_decode(&reader, format, &previous, &outcome);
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

static ByteReader read_part(ByteReader *reader) {
    size_t size = bytes_read_unsigned(reader, SIZE_MAX);
    const uint8_t *data = bytes_read(reader, size);
    return (ByteReader){.data = data, .size = data ? size : 0};
}

/* What a block of format 2 has before its outcomes. */
typedef struct {
    ByteReader data_hashes;
    TickInput failed_input;
    const char *error; /* or NULL */
    bool is_unfinished;
} BlockNotes;

static DataHash read_data_hash(ByteReader *reader) {
    size_t offset = bytes_read_unsigned(reader, SIZE_MAX);
    return (DataHash){offset, bytes_read_unsigned(reader, UINT64_MAX)};
}

static BlockNotes read_notes(ByteReader *reader) {
    BlockNotes notes = {.data_hashes = read_part(reader)};
    ByteReader hashes = notes.data_hashes, failure = read_part(reader);
    while (hashes.at < hashes.size && !hashes.failed)
        read_data_hash(&hashes);
    if (failure.size) {
        tick_input_decode(&failure, &notes.failed_input);
        notes.error = bytes_read_text(&failure, failure.size);
    }
    notes.is_unfinished = !bytes_read_unsigned(reader, 1);
    reader->failed |= hashes.failed || failure.failed;
    return notes;
}

static void take_notes(RecordingReading *reading, BlockNotes notes, size_t kept) {
    RecordingFacts *facts = &reading->recording->facts;
    while (facts->data_hashes.count &&
           facts->data_hashes.items[facts->data_hashes.count - 1].offset > kept)
        facts->data_hashes.count--;
    while (notes.data_hashes.at < notes.data_hashes.size)
        list_push(&facts->data_hashes, read_data_hash(&notes.data_hashes));
    free(facts->error);
    facts->error = notes.error ? text_copy(notes.error) : NULL;
    facts->is_unfinished = notes.is_unfinished;
    reading->failed_input = notes.failed_input;
}

static bool take_block(RecordingReading *reading, ByteReader reader) {
    RecordingFacts *facts = &reading->recording->facts;
    size_t kept = bytes_read_unsigned(&reader, reading->entries.size);
    ByteReader entries = read_part(&reader);
    uint64_t hash_version = bytes_read_unsigned(&reader, UINT32_MAX);
    Block block = {0};
    block.first_tick = (int64_t)bytes_read_unsigned(
        &reader, reading->recording->blocks.count ? (uint64_t)reading->tick_count : INT32_MAX);
    block.tick_count = (int64_t)bytes_read_unsigned(&reader, INT32_MAX);
    BlockNotes notes = facts->format >= 2 ? read_notes(&reader) : (BlockNotes){0};
    if (!outcomes_are_sound(reader, facts->format, block.tick_count))
        return false;
    take_notes(reading, notes, kept);
    reading->entries.size = kept;
    bytes_add(&reading->entries, entries.data, entries.size);
    bytes_add(&block.outcomes, reader.data + reader.at, reader.size - reader.at);
    drop_ticks_from(reading->recording, block.first_tick);
    list_push(&reading->recording->blocks, block);
    facts->hashes_compare = hash_version == WORLD_HASH_VERSION;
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

/* A report is made while its game runs, so the recording in it is as whole as it could be. */
static size_t take_report(RecordingFacts *facts, const char *frame, size_t room) {
    PlaytestReport report;
    size_t size = playtest_report_decode(&report, frame, room);
    if (size) {
        facts->report = memory_alloc(sizeof report);
        *facts->report = report;
        facts->is_unfinished = false;
    }
    return size;
}

/* The length of the first line, or 0 with a problem added. */
static size_t check_title(const char *path, const char *bytes, int *known, Problems *problems) {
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
        *known = (int)format;
    return *known ? (size_t)(end + 1 - bytes) : 0;
}

static Recording *read_blocks(const char *path, const char *bytes, size_t size,
                              Problems *problems) {
    int format = 0;
    size_t at = check_title(path, bytes, &format, problems);
    if (!at)
        return NULL;
    Recording *recording = memory_alloc(sizeof *recording);
    recording->facts.format = format;
    RecordingReading reading = {.recording = recording};
    for (size_t taken = 1; at < size && taken; at += taken)
        taken = take_frame(&reading, bytes + at, size - at);
    at += take_report(&recording->facts, bytes + at, size - at);
    InputLog *log = &recording->log;
    bool plays = input_log_add_encoded(log, reading.entries.data, reading.entries.size) &&
                 log->end.started && log->end.tick == reading.tick_count - 1 &&
                 input_log_start(log).carried.tick == recording->blocks.items[0].first_tick;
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
    if (recording->facts.error)
        input_log_add(log, &(LogEntry){ENTRY_INPUT, .input = reading.failed_input});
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
    Recording *recording = read_blocks(path, bytes, size, problems);
    free(bytes);
    return recording;
}

void recording_destroy(Recording *recording) {
    drop_ticks_from(recording, 0);
    free(recording->blocks.items);
    free(recording->facts.data_hashes.items);
    free(recording->facts.error);
    if (recording->facts.report)
        playtest_report_free(recording->facts.report);
    free(recording->facts.report);
    input_log_free(&recording->log);
    free(recording);
}

const InputLog *recording_log(const Recording *recording) {
    return &recording->log;
}

const RecordingFacts *recording_facts(const Recording *recording) {
    return &recording->facts;
}

bool recording_hash_data(Game *game, Hash *hash) {
    *hash = game_deep_hash(game);
    return *hash != world_hash(game->world);
}

const Outcome *outcome_reader_next(OutcomeReader *reader) {
    outcome_swap(&reader->previous, &reader->outcome);
    while (reader->ticks_left == 0) {
        if (reader->next_block == reader->recording->blocks.count)
            return NULL;
        const Block *block = &reader->recording->blocks.items[reader->next_block++];
        reader->ticks_left = block->tick_count;
        reader->bytes = (ByteReader){.data = block->outcomes.data, .size = block->outcomes.size};
        reader->previous.entities.count = 0;
    }
    reader->ticks_left--;
    outcome_decode(&reader->bytes, reader->recording->facts.format, &reader->previous,
                   &reader->outcome);
    return &reader->outcome;
}

void outcome_reader_free(OutcomeReader *reader) {
    outcome_free(&reader->previous);
    outcome_free(&reader->outcome);
}
