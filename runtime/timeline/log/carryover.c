#include "timeline/log/carryover.h"
#include "sim/data/command.h"
#include "sim/data/plain_data.h"

enum { LONGEST_MARKER = 4096 };
#define LONGEST_PLAY_TIME 1e12

typedef union {
    double number;
    uint64_t bits;
} DoubleBits;

bool carryover_is_empty(const Carryover *carried) {
    bool has_names = false;
    for (int i = 0; i < MOST_PLAYERS; i++)
        has_names |= carried->names[i] != NULL;
    return !carried->tick && !carried->marker && !carried->progress && !has_names;
}

static void add_optional(Bytes *bytes, const char *text) {
    bytes_add_text(bytes, text ? text : "");
}

static const char *read_optional(ByteReader *reader, size_t longest) {
    const char *text = bytes_read_text(reader, longest);
    return *text ? text : NULL;
}

void carryover_encode(Bytes *bytes, const Carryover *carried) {
    bytes_add_unsigned(bytes, (uint64_t)carried->tick);
    add_optional(bytes, carried->marker);
    add_optional(bytes, carried->progress);
    for (int i = 0; i < MOST_PLAYERS; i++)
        add_optional(bytes, carried->names[i]);
    tick_input_encode(bytes, &(TickInput){0}, &carried->input);
    bytes_add_unsigned(bytes, carried->last_entity);
    bytes_add_unsigned(bytes, carried->last_projectile);
    bytes_add_unsigned(bytes, carried->event_digest);
    bytes_add_unsigned(bytes, (DoubleBits){carried->play_time}.bits);
}

Carryover carryover_decode(ByteReader *reader) {
    Carryover carried = {.tick = (int64_t)bytes_read_unsigned(reader, INT32_MAX)};
    carried.marker = read_optional(reader, LONGEST_MARKER);
    carried.progress = read_optional(reader, LARGEST_PROGRESS);
    reader->failed |= carried.progress && !plain_data_is_sound(carried.progress);
    for (int i = 0; i < MOST_PLAYERS; i++) {
        const char *name = carried.names[i] = read_optional(reader, LONGEST_PLAYER_NAME);
        reader->failed |= name && !label_is_sound(name, LONGEST_PLAYER_NAME);
    }
    tick_input_decode(reader, &carried.input);
    carried.last_entity = (EntityId)bytes_read_unsigned(reader, INT32_MAX);
    carried.last_projectile = (uint32_t)bytes_read_unsigned(reader, UINT32_MAX);
    carried.event_digest = bytes_read_unsigned(reader, UINT64_MAX);
    carried.play_time = (DoubleBits){.bits = bytes_read_unsigned(reader, UINT64_MAX)}.number;
    reader->failed |= !(carried.play_time >= 0 && carried.play_time <= LONGEST_PLAY_TIME);
    return carried;
}
