#include "net/shared/protocol.h"
#include "base/maths/maths.h"
#include "base/text.h"
#include <stdlib.h>

enum { LONGEST_PATH = 4096, LAST_TICK = INT32_MAX, CLOCK_STEPS = 16, LONGEST_AGE = 60000 };

static void add_fixed(Bytes *bytes, uint64_t value, int size) {
    for (int i = 0; i < size; i++)
        *bytes_extend(bytes, 1) = (uint8_t)(value >> 8 * i);
}

static uint64_t read_fixed(ByteReader *reader, int size) {
    const uint8_t *data = bytes_read(reader, (size_t)size);
    uint64_t value = 0;
    for (int i = 0; data && i < size; i++)
        value |= (uint64_t)data[i] << 8 * i;
    return value;
}

/* What a peer says reaches a terminal, which would obey these. */
static bool is_control(char character) {
    return ((uint8_t)character < ' ' && character != '\n' && character != '\t') || character == 127;
}

static void add_text(Bytes *bytes, const char *text, size_t longest) {
    size_t length = text_length_within(text, longest);
    while (length > 0 && (text[length] & 0xc0) == 0x80)
        length--;
    for (size_t i = 0; i < length; i++)
        *bytes_extend(bytes, 1) = is_control(text[i]) ? '?' : (uint8_t)text[i];
    *bytes_extend(bytes, 1) = 0;
}

static const char *read_text(ByteReader *reader, size_t longest) {
    const char *text = bytes_read_text(reader, longest);
    for (const char *at = text; *at; at++)
        reader->failed |= is_control(*at);
    return text;
}

/* A tick near `base` is written as its distance from there. */
static int64_t read_near(ByteReader *reader, int64_t base, int64_t most) {
    int64_t distance = bytes_read_signed(reader);
    reader->failed |= distance < -base || distance > most - base;
    return reader->failed ? 0 : base + distance;
}

static void write_input(Bytes *bytes, const InputPacket *input) {
    bytes_add_unsigned(bytes, input->serial);
    bytes_add_unsigned(bytes, input->received);
    bytes_add_unsigned(bytes,
                       (uint64_t)input->frame_count << 2 | input->lacking << 1 | input->ready);
    TimedFrame previous = {0};
    for (int i = 0; i < input->frame_count; previous = input->frames[i++]) {
        bytes_add_unsigned(bytes, (uint64_t)(input->frames[i].tick - previous.tick - 1));
        input_frame_encode(bytes, &previous.frame, &input->frames[i].frame);
    }
}

static void read_input(ByteReader *reader, InputPacket *input) {
    input->serial = (uint32_t)bytes_read_unsigned(reader, UINT32_MAX);
    input->received = bytes_read_unsigned(reader, LARGEST_LOG);
    uint64_t flags = bytes_read_unsigned(reader, MOST_SENT_FRAMES << 2 | 3);
    input->frame_count = (int)(flags >> 2);
    input->lacking = flags & 2;
    input->ready = flags & 1;
    TimedFrame timed = {0};
    for (int i = 0; i < input->frame_count; i++) {
        timed.tick += 1 + (int64_t)bytes_read_unsigned(reader, LAST_TICK);
        reader->failed |= timed.tick > LAST_TICK;
        input_frame_decode(reader, &timed.frame);
        input->frames[i] = timed;
    }
}

/* A piece is the last thing in its packet. */
static void write_piece(Bytes *bytes, const LogPiece *piece) {
    bytes_add_unsigned(bytes, piece->offset << 1 | piece->ends_entry);
    bytes_add(bytes, piece->data, piece->size);
}

static void read_piece(ByteReader *reader, LogPiece *piece) {
    uint64_t place = bytes_read_unsigned(reader, 2 * (uint64_t)LARGEST_LOG + 1);
    *piece = (LogPiece){place >> 1, reader->size - reader->at, .ends_entry = place & 1};
    piece->data = bytes_read(reader, piece->size);
    reader->failed |= piece->offset + piece->size > LARGEST_LOG;
}

static void write_update(Bytes *bytes, const UpdatePacket *update) {
    int64_t tick = update->last.tick;
    bytes_add_unsigned(bytes, update->serial);
    bytes_add_unsigned(bytes, (uint64_t)tick);
    add_fixed(bytes, update->last.hash, 4);
    bytes_add_unsigned(bytes, update->deep.tick ? (uint64_t)(tick - update->deep.tick + 1) : 0);
    add_fixed(bytes, update->deep.hash, update->deep.tick ? 8 : 0);
    bytes_add_signed(bytes, update->newest_frame - tick);
    bytes_add_unsigned(bytes, update->echo);
    bytes_add_signed(bytes, (int64_t)round(update->echo_clock * CLOCK_STEPS) - tick * CLOCK_STEPS);
    bytes_add_unsigned(bytes, (uint64_t)round(clamp(update->echo_age * 1000, 0, LONGEST_AGE)));
    write_piece(bytes, &update->tail);
}

static void read_update(ByteReader *reader, UpdatePacket *update) {
    update->serial = (uint32_t)bytes_read_unsigned(reader, UINT32_MAX);
    int64_t tick = update->last.tick = (int64_t)bytes_read_unsigned(reader, LAST_TICK);
    update->last.hash = read_fixed(reader, 4);
    int64_t back = (int64_t)bytes_read_unsigned(reader, (uint64_t)tick);
    update->deep = (TickHash){back ? tick - back + 1 : 0, read_fixed(reader, back ? 8 : 0)};
    update->newest_frame = read_near(reader, tick, LAST_TICK);
    update->echo = (uint32_t)bytes_read_unsigned(reader, UINT32_MAX);
    update->echo_clock =
        (double)read_near(reader, tick * CLOCK_STEPS, (int64_t)LAST_TICK * CLOCK_STEPS) /
        CLOCK_STEPS;
    update->echo_age = (double)bytes_read_unsigned(reader, LONGEST_AGE) / 1000;
    read_piece(reader, &update->tail);
    reader->failed |= update->tail.size > LARGEST_TAIL;
}

void packet_write(Bytes *bytes, const Packet *packet) {
    bytes->size = 0;
    bytes_add_unsigned(bytes, packet->kind);
    switch (packet->kind) {
    case PACKET_HELLO:
        add_fixed(bytes, packet->hello.files, 8);
        bytes_add_text(bytes, packet->hello.name ? packet->hello.name : "");
        break;
    case PACKET_COMMAND: command_encode(bytes, &packet->command); break;
    case PACKET_INPUT: write_input(bytes, &packet->input); break;
    case PACKET_DESYNC: bytes_add_unsigned(bytes, (uint64_t)packet->desync_tick); break;
    case PACKET_WELCOME:
        bytes_add_unsigned(bytes, (uint64_t)packet->welcome.player);
        bytes_add_unsigned(bytes, packet->welcome.offset);
        break;
    case PACKET_FILES: bytes_add(bytes, packet->files.data, packet->files.size); break;
    case PACKET_LOG: write_piece(bytes, &packet->log); break;
    case PACKET_UPDATE: write_update(bytes, &packet->update); break;
    case PACKET_LISTING:
        bytes_add_unsigned(bytes, packet->listing.log_size);
        bytes_add_unsigned(bytes, (uint64_t)packet->listing.first_event_tick);
        bytes_add(bytes, packet->listing.state.data, packet->listing.state.size);
        break;
    case PACKET_VERDICT:
    case PACKET_NOTICE:
    case PACKET_REFUSAL: add_text(bytes, packet->text, LONGEST_NOTICE); break;
    case PACKET_END: break;
    }
}

static const char *read_name(ByteReader *reader) {
    const char *name = bytes_read_text(reader, LONGEST_PLAYER_NAME);
    reader->failed |= *name && !label_is_sound(name, LONGEST_PLAYER_NAME);
    return *name ? name : NULL;
}

static void read_files(ByteReader *reader, ByteReader *files) {
    *files = (ByteReader){.data = reader->data + reader->at, .size = reader->size - reader->at};
    const char *path;
    for (Hash hash; manifest_read(reader, &path, &hash);)
        continue;
}

bool packet_read(const uint8_t *data, size_t size, Packet *packet) {
    ByteReader reader = {.data = data, .size = size};
    packet->kind = (PacketKind)bytes_read_unsigned(&reader, PACKET_END);
    if (size > (packet->kind < PACKET_WELCOME ? LARGEST_CLIENT_PACKET : LARGEST_SERVER_PACKET))
        return false;
    switch (packet->kind) {
    case PACKET_HELLO:
        packet->hello.files = read_fixed(&reader, 8);
        packet->hello.name = read_name(&reader);
        break;
    case PACKET_COMMAND: command_decode(&reader, &packet->command); break;
    case PACKET_INPUT: read_input(&reader, &packet->input); break;
    case PACKET_DESYNC:
        packet->desync_tick = (int64_t)bytes_read_unsigned(&reader, LAST_TICK);
        break;
    case PACKET_WELCOME:
        packet->welcome.player = (int)bytes_read_unsigned(&reader, MOST_PLAYERS - 1);
        packet->welcome.offset = bytes_read_unsigned(&reader, LARGEST_LOG);
        break;
    case PACKET_FILES: read_files(&reader, &packet->files); break;
    case PACKET_LOG: read_piece(&reader, &packet->log); break;
    case PACKET_UPDATE: read_update(&reader, &packet->update); break;
    case PACKET_LISTING:
        packet->listing.log_size = bytes_read_unsigned(&reader, LARGEST_LOG);
        packet->listing.first_event_tick = (int64_t)bytes_read_unsigned(&reader, LAST_TICK);
        packet->listing.state = (ByteReader){.data = data + reader.at, .size = size - reader.at};
        reader.at = size;
        break;
    case PACKET_VERDICT:
    case PACKET_NOTICE:
    case PACKET_REFUSAL: packet->text = read_text(&reader, LONGEST_NOTICE); break;
    case PACKET_END: break;
    }
    return !reader.failed && reader.at == size;
}

void manifest_write(Bytes *bytes, const Sources *sources) {
    for (int i = 0; i < sources->count; i++) {
        add_text(bytes, sources->items[i]->path, LONGEST_PATH);
        add_fixed(bytes, sources->items[i]->hash, 8);
    }
}

bool manifest_read(ByteReader *reader, const char **path, Hash *hash) {
    if (reader->at == reader->size)
        return false;
    *path = read_text(reader, LONGEST_PATH);
    *hash = read_fixed(reader, 8);
    return !reader->failed;
}

Hash manifest_hash(const Sources *sources) {
    Bytes bytes = {0};
    manifest_write(&bytes, sources);
    Hash hash = hash_bytes(0, bytes.data, bytes.size);
    free(bytes.data);
    return hash;
}
