#include "timeline/recording/playtest_report.h"
#include "base/hash.h"
#include "base/maths/maths.h"
#include "base/text.h"
#include "sim/world/world.h"
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { SIZE_BYTES = 4 };
static const uint8_t SKIPPED_FRAME[] = {0x50, 0x2a, 0x4d, 0x18};

void playtest_report_encode(const PlaytestReport *report, Bytes *recording) {
    Bytes body = {0};
    bytes_add_unsigned(&body, REPORT_FORMAT);
    bytes_add_unsigned(&body, (uint64_t)report->tick);
    bytes_add_text(&body, report->note ? report->note : "");
    bytes_add_text(&body, report->error ? report->error : "");
    bytes_add_unsigned(&body, report->screenshot.size);
    bytes_add(&body, report->screenshot.data, report->screenshot.size);
    bytes_add_unsigned(&body, hash_bytes(0, body.data, body.size));
    bytes_add(recording, SKIPPED_FRAME, sizeof SKIPPED_FRAME);
    for (int i = 0; i < SIZE_BYTES; i++)
        *bytes_extend(recording, 1) = (uint8_t)(body.size >> 8 * i);
    bytes_add(recording, body.data, body.size);
    free(body.data);
}

static char *printable_or_null(const char *text) {
    return text[0] ? text_printable(text, strlen(text), "\n\t") : NULL;
}

size_t playtest_report_decode(PlaytestReport *report, const void *bytes, size_t size) {
    ByteReader frame = {.data = bytes, .size = size};
    const uint8_t *header = bytes_read(&frame, sizeof SKIPPED_FRAME + SIZE_BYTES);
    if (!header || memcmp(header, SKIPPED_FRAME, sizeof SKIPPED_FRAME) != 0)
        return 0;
    ByteReader body = {0};
    for (int i = 0; i < SIZE_BYTES; i++)
        body.size |= (size_t)header[sizeof SKIPPED_FRAME + i] << 8 * i;
    body.data = bytes_read(&frame, body.size);
    if (frame.failed)
        return 0;
    bytes_read_unsigned(&body, REPORT_FORMAT);
    int64_t tick = (int64_t)bytes_read_unsigned(&body, INT32_MAX);
    const char *note = bytes_read_text(&body, body.size);
    const char *error = bytes_read_text(&body, body.size);
    size_t picture_size = bytes_read_unsigned(&body, body.size);
    const uint8_t *picture = bytes_read(&body, picture_size);
    Hash hash = hash_bytes(0, body.data, body.at);
    if (bytes_read_unsigned(&body, UINT64_MAX) != hash || body.failed)
        return 0;
    *report = (PlaytestReport){tick, printable_or_null(note), .error = printable_or_null(error)};
    bytes_add(&report->screenshot, picture, picture_size);
    return frame.at;
}

char *playtest_report_text(const PlaytestReport *report) {
    int64_t seconds = report->tick / TICK_RATE;
    char *text = text_format("Reported at tick %" PRId64 ", %" PRId64 ":%02d into the play.\n",
                             report->tick, seconds / 60, (int)(seconds % 60));
    if (report->note)
        text_append(&text, "Note: %s\n", report->note);
    if (report->error)
        text_append(&text, "Error: %s\n", report->error);
    return text;
}

void playtest_report_free(PlaytestReport *report) {
    free(report->note);
    free(report->error);
    free(report->screenshot.data);
    *report = (PlaytestReport){0};
}
