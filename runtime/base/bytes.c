#include "base/bytes.h"
#include "base/memory.h"
#include "base/text.h"

uint8_t *bytes_extend(Bytes *bytes, size_t size) {
    if (!bytes->data || bytes->capacity - bytes->size < size) {
        bytes->capacity = bytes->size + bytes->size / 4 + size + 64;
        bytes->data = memory_resize(bytes->data, bytes->capacity);
    }
    bytes->size += size;
    return bytes->data + bytes->size - size;
}

void bytes_add(Bytes *bytes, const void *data, size_t size) {
    if (size)
        memcpy(bytes_extend(bytes, size), data, size);
}

void bytes_add_unsigned(Bytes *bytes, uint64_t value) {
    for (; value >= 0x80; value >>= 7)
        *bytes_extend(bytes, 1) = (uint8_t)(value | 0x80);
    *bytes_extend(bytes, 1) = (uint8_t)value;
}

void bytes_add_signed(Bytes *bytes, int64_t value) {
    uint64_t doubled = (uint64_t)value << 1;
    bytes_add_unsigned(bytes, value < 0 ? ~doubled : doubled);
}

void bytes_add_text(Bytes *bytes, const char *text) {
    bytes_add(bytes, text, strlen(text) + 1);
}

const void *bytes_find(const void *data, size_t size, const void *part, size_t part_size) {
    for (size_t at = 0; at + part_size <= size; at++)
        if (memcmp((const uint8_t *)data + at, part, part_size) == 0)
            return (const uint8_t *)data + at;
    return NULL;
}

const uint8_t *bytes_read(ByteReader *reader, size_t size) {
    reader->failed |= size > reader->size - reader->at;
    if (reader->failed || !reader->data)
        return NULL;
    reader->at += size;
    return reader->data + reader->at - size;
}

uint64_t bytes_read_unsigned(ByteReader *reader, uint64_t most) {
    uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const uint8_t *byte = bytes_read(reader, 1);
        if (!byte || (shift == 63 && *byte > 1))
            break;
        value |= (uint64_t)(*byte & 0x7f) << shift;
        if (value > most)
            break;
        if (*byte < 0x80)
            return value;
    }
    reader->failed = true;
    return 0;
}

int64_t bytes_read_signed(ByteReader *reader) {
    uint64_t bits = bytes_read_unsigned(reader, UINT64_MAX);
    return (int64_t)(bits & 1 ? ~(bits >> 1) : bits >> 1);
}

const char *bytes_read_text(ByteReader *reader, size_t longest) {
    size_t left = reader->size - reader->at;
    size_t length = left ? text_length_within((const char *)reader->data + reader->at, left) : 0;
    reader->failed |= length > longest;
    const uint8_t *text = bytes_read(reader, length + 1);
    return text ? (const char *)text : "";
}
