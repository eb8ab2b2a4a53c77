/* Puts the server's input log together from pieces that overlap, repeat and come out of order. */
#pragma once
#include "net/shared/protocol.h"
#include "timeline/log/input_log.h"

enum { EARLY_PIECES = 64 };

/* All zero is empty. */
typedef struct {
    Bytes partial;    /* follows the log, and stops inside an entry */
    size_t known_end; /* of the server's log */
    struct {
        LogPiece piece; /* of size 0 if there is none */
        uint8_t data[LARGEST_TAIL];
    } early[EARLY_PIECES];
    int next_early;
} LogStream;

/* How many bytes have come, with no gap. */
size_t log_stream_received(const LogStream *stream, const InputLog *log);

/* Appends to `log` whatever entries the piece completes. False if those are not sound. */
bool log_stream_add(LogStream *stream, InputLog *log, const LogPiece *piece);

void log_stream_free(LogStream *stream);
