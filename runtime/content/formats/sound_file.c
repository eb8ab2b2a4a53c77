#include "content/formats/sound_file.h"

#define CUT_SHORT "it is cut short"

enum { LOWEST_RATE = 4000, HIGHEST_RATE = 768000, MOST_CHANNELS = 8 };

static uint32_t number_at(const uint8_t *bytes, int size) {
    uint32_t number = 0;
    for (int i = 0; i < size; i++)
        number |= (uint32_t)bytes[i] << 8 * i;
    return number;
}

static const char *format_fault(const uint8_t *format, size_t size) {
    enum { PCM = 1, ADPCM, FLOAT, A_LAW = 6, MU_LAW, IMA_ADPCM = 0x11, EXTENSIBLE = 0xfffe };
    if (size < 16)
        return "its format is cut short";
    uint32_t kind = number_at(format, 2), channels = number_at(format + 2, 2);
    uint32_t rate = number_at(format + 4, 4), bits = number_at(format + 14, 2);
    if (kind == EXTENSIBLE && size >= 40)
        kind = number_at(format + 24, 2);
    if (channels < 1 || channels > MOST_CHANNELS)
        return "it does not have from 1 to 8 channels";
    if (rate < LOWEST_RATE || rate > HIGHEST_RATE)
        return "its rate is not from 4000 to 768000 Hz";
    bool plays = (kind == PCM && bits >= 8 && bits <= 32 && bits % 8 == 0) ||
                 (kind == FLOAT && bits == 32) ||
                 ((kind == A_LAW || kind == MU_LAW) && bits == 8) ||
                 ((kind == ADPCM || kind == IMA_ADPCM) && bits == 4);
    return plays ? NULL : "its kind of sample cannot be played; save it as 16-bit PCM";
}

static const char *wav_fault(const uint8_t *bytes, size_t size) {
    enum { FILE_HEADER = 12, CHUNK_HEADER = 8 };
    const char *fault = "it has no format before its samples";
    for (size_t at = FILE_HEADER; at + CHUNK_HEADER <= size;) {
        const uint8_t *chunk = bytes + at;
        size_t length = number_at(chunk + 4, 4), left = size - at - CHUNK_HEADER;
        bool is_data = memcmp(chunk, "data", 4) == 0;
        /* What was written to a pipe has the largest length, or nearly. */
        if (length > left && !(is_data && length >= 0x7fff0000))
            break;
        if (is_data)
            return fault ? fault : length && left ? NULL : "it holds no samples";
        if (memcmp(chunk, "fmt ", 4) == 0)
            fault = format_fault(chunk + CHUNK_HEADER, length);
        at += CHUNK_HEADER + length + length % 2;
    }
    return CUT_SHORT;
}

/* Ogg's is not the checksum that zlib has. It counts its own four bytes as zero. */
static bool page_is_sound(const uint8_t *page, size_t size) {
    enum { CHECKSUM_AT = 22 };
    uint32_t sum = 0;
    for (size_t i = 0; i < size; i++) {
        sum ^= i >= CHECKSUM_AT && i < CHECKSUM_AT + 4 ? 0 : (uint32_t)page[i] << 24;
        for (int bit = 0; bit < 8; bit++)
            sum = sum << 1 ^ (sum >> 31) * 0x04c11db7;
    }
    return sum == number_at(page + CHECKSUM_AT, 4);
}

/* Tags may follow the last page. */
static const char *ogg_fault(const uint8_t *bytes, size_t size) {
    enum { PAGE_HEADER = 27, FLAGS_AT = 5, IS_LAST = 4 };
    for (size_t at = 0; at + PAGE_HEADER <= size;) {
        const uint8_t *page = bytes + at;
        size_t segments = page[PAGE_HEADER - 1], length = PAGE_HEADER + segments;
        for (size_t i = 0; i < segments && at + length <= size; i++)
            length += page[PAGE_HEADER + i];
        if (at + length > size)
            break;
        if (!page_is_sound(page, length))
            return "a part of it does not match its checksum";
        if (page[FLAGS_AT] & IS_LAST)
            return NULL;
        at += length;
    }
    return CUT_SHORT;
}

const char *sound_file_fault(const Source *file) {
    const uint8_t *bytes = (const uint8_t *)file->bytes;
    if (file->size == 0)
        return "it is empty";
    if (file->size >= 4 && memcmp(bytes, "OggS", 4) == 0)
        return ogg_fault(bytes, file->size);
    if (file->size >= 12 && memcmp(bytes, "RIFF", 4) == 0 && memcmp(bytes + 8, "WAVE", 4) == 0)
        return wav_fault(bytes, file->size);
    return "it is not a WAV or Ogg file";
}
