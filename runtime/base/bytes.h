/* Building and reading binary data that is the same on every machine. */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Grows as it is written. All zero is empty; release it with free(bytes.data). */
typedef struct {
    uint8_t *data;
    size_t size, capacity;
} Bytes;

/* Adds `size` bytes that are not yet set, and returns them. */
uint8_t *bytes_extend(Bytes *bytes, size_t size);
void bytes_add(Bytes *bytes, const void *data, size_t size);

/* LEB128: seven bits a byte, the lowest first. A signed number is zigzagged to make it small. */
void bytes_add_unsigned(Bytes *bytes, uint64_t value);
void bytes_add_signed(Bytes *bytes, int64_t value);

/* With its zero byte. */
void bytes_add_text(Bytes *bytes, const char *text);

/* The first place in `data` that holds `part`, or NULL. */
const void *bytes_find(const void *data, size_t size, const void *part, size_t part_size);

/* Safe on any data. A read that runs past the end or its limit sets `failed`, and it and all later
   ones give 0, "" or NULL, so one check at the end is enough. */
typedef struct {
    const uint8_t *data;
    size_t size, at;
    bool failed;
} ByteReader;

const uint8_t *bytes_read(ByteReader *reader, size_t size);
uint64_t bytes_read_unsigned(ByteReader *reader, uint64_t most);
int64_t bytes_read_signed(ByteReader *reader);

/* Borrowed from the data. */
const char *bytes_read_text(ByteReader *reader, size_t longest);
