/* A playtester's report is a recording with this at its end, in a frame that Zstandard skips. */
#pragma once
#include "base/bytes.h"

enum { REPORT_FORMAT = 1 };

/* All zero is empty. It owns what it points to. */
typedef struct {
    int64_t tick;
    char *note, *error; /* either may be NULL */
    Bytes screenshot;   /* a JPEG; empty for play with no window */
} PlaytestReport;

/* Adds it to the bytes of a recording. */
void playtest_report_encode(const PlaytestReport *report, Bytes *recording);

/* Safe on any bytes. The size of the report that they start with, or 0 if there is none or it is
   damaged. Its texts are made safe to print. */
size_t playtest_report_decode(PlaytestReport *report, const void *bytes, size_t size);

/* Its tick, note and error in a few lines, for the caller to free. */
char *playtest_report_text(const PlaytestReport *report);

/* Leaves it empty. */
void playtest_report_free(PlaytestReport *report);
