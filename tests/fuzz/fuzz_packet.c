/* The packet parser, and the input log's behind it. An input is one packet. One that is accepted
   must be written and read again unchanged, and its piece of log is offered to a client's stream.
 */
#include "base/maths/random.h"
#include "fuzz/fuzz.h"
#include "net/shared/log_stream.h"
#include "support/game_rig.h"
#include "timeline/game/state_listing.h"
#include <stdlib.h>

static const Controls controls;

static void open_log(InputLog *log) {
    input_log_add_files(log, &(Sources){0}, &(Sources){0}, &controls);
    input_log_add(log, &(LogEntry){ENTRY_START, .start.level = "arena"});
}

/* Returns the ticks that it added. */
static int64_t take_piece(LogPiece piece) {
    InputLog log = {0};
    open_log(&log);
    LogCursor cursor = log.end;
    LogStream *stream = memory_alloc(sizeof *stream);
    log_stream_add(stream, &log, &piece);
    Sources sources = {0};
    Problems problems = {0};
    for (LogEntry entry; input_log_read(&log, &cursor, &entry);)
        if (entry.kind == ENTRY_FILES)
            input_log_apply_files(&log, &entry, &sources, &problems);
    if (cursor.offset != log.bytes.size)
        abort();
    problems_clear(&problems);
    sources_free(&sources);
    log_stream_free(stream);
    free(stream);
    input_log_free(&log);
    return cursor.tick;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    Packet packet, again;
    if (!packet_read(data, size, &packet))
        return 0;
    Bytes first = {0}, second = {0};
    packet_write(&first, &packet);
    if (!packet_read(first.data, first.size, &again))
        abort();
    packet_write(&second, &again);
    if (first.size != second.size || memcmp(first.data, second.data, first.size) != 0)
        abort();
    free(first.data);
    free(second.data);
    if (packet.kind == PACKET_LISTING)
        free(state_listing_difference((ByteReader){.data = (const uint8_t *)"a\0c", .size = 4},
                                      packet.listing.state));
    if (packet.kind == PACKET_LOG || packet.kind == PACKET_UPDATE)
        take_piece(packet.kind == PACKET_LOG ? packet.log : packet.update.tail);
    return 0;
}

static InputFrame any_frame(Random *random) {
    uint64_t bits = random_bits(random);
    return (InputFrame){
        bits & 0xff, bits >> 60, {(int16_t)(bits % AXIS_STEPS)}, .yaw = (int32_t)(bits % 180000)};
}

static void write_sound_packet(Bytes *bytes, Random *random) {
    Sources sources = {0};
    rig_put(&sources, "scripts/a.lua", "return 1");
    Bytes manifest = {0};
    manifest_write(&manifest, &sources);
    InputLog log = {0};
    open_log(&log);
    size_t start = log.bytes.size;
    input_log_add(&log, &(LogEntry){ENTRY_INPUT, .input = {3, 1, {any_frame(random)}}});
    input_log_add_files(&log, &(Sources){0}, &sources, &controls);
    input_log_add(&log, &(LogEntry){ENTRY_SKIP, .skip = {2, "scripts/a.lua", 1}});
    input_log_add(&log, &(LogEntry){ENTRY_CONSOLE, .console.text = "me.health"});
    LogPiece piece = {start, log.bytes.size - start, log.bytes.data + start, true};
    const Packet packets[] = {
        {PACKET_HELLO, .hello.files = 7},
        {PACKET_INPUT,
         .input = {5, 80, .frame_count = 2, .frames = {{9, any_frame(random)}, {.tick = 11}}}},
        {PACKET_DESYNC, .desync_tick = 300},
        {PACKET_COMMAND,
         .command = {0, "buy", "{\"at\":{\"$vec3\":[1,2,3]},\"items\":[\"a\",true]}"}},
        {PACKET_WELCOME, .welcome = {3, start}},
        {PACKET_FILES, .files = {.data = manifest.data, .size = manifest.size}},
        {PACKET_LOG, .log = piece},
        {PACKET_UPDATE, .update = {9, piece, {61, 5}, {60, 6}, 63, 4, 60.5, 0.01}},
        {PACKET_LISTING, .listing = {start, 5, {.data = (const uint8_t *)"a\0b", .size = 4}}},
        {PACKET_VERDICT, .text = "a differs"},
        {PACKET_NOTICE, .text = "scripts/a.lua:1: no"},
        {PACKET_REFUSAL, .text = "the game is full"},
        {.kind = PACKET_END}};
    packet_write(bytes, &packets[random_below(random, COUNT_OF(packets))]);
    /* A seed that was refused would keep its mutations from the log's parser. */
    Packet read;
    if (!packet_read(bytes->data, bytes->size, &read) || take_piece(piece) != 1)
        abort();
    input_log_free(&log);
    free(manifest.data);
    sources_free(&sources);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Random random = {seed};
    if (size > 0 && random_below(&random, 64))
        return LLVMFuzzerMutate(data, size, room);
    Bytes bytes = {0};
    write_sound_packet(&bytes, &random);
    size = bytes.size < room ? bytes.size : room;
    memcpy(data, bytes.data, size);
    free(bytes.data);
    return size;
}
