#include "net/shared/log_stream.h"
#include <stdlib.h>

size_t log_stream_received(const LogStream *stream, const InputLog *log) {
    return log->bytes.size + stream->partial.size;
}

static bool append(LogStream *stream, InputLog *log, const LogPiece *piece) {
    size_t known = log_stream_received(stream, log) - piece->offset;
    if (known > piece->size)
        return true;
    bytes_add(&stream->partial, piece->data + known, piece->size - known);
    size_t size = stream->partial.size;
    if (!piece->ends_entry || size == 0)
        return true;
    bool sound = input_log_add_encoded(log, stream->partial.data, size);
    free(stream->partial.data);
    stream->partial = (Bytes){0};
    return sound;
}

static void keep_early(LogStream *stream, const LogPiece *piece) {
    if (piece->size == 0 || piece->size > LARGEST_TAIL)
        return;
    int at = stream->next_early;
    stream->next_early = (at + 1) % EARLY_PIECES;
    stream->early[at].piece = *piece;
    stream->early[at].piece.data = memcpy(stream->early[at].data, piece->data, piece->size);
}

/* One that follows on from what has come, or NULL. */
static LogPiece *find_early(LogStream *stream, const InputLog *log) {
    for (int i = 0; i < EARLY_PIECES; i++) {
        LogPiece *piece = &stream->early[i].piece;
        if (piece->size && piece->offset <= log_stream_received(stream, log))
            return piece;
    }
    return NULL;
}

bool log_stream_add(LogStream *stream, InputLog *log, const LogPiece *piece) {
    if (piece->offset + piece->size > stream->known_end)
        stream->known_end = piece->offset + piece->size;
    if (piece->offset > log_stream_received(stream, log)) {
        keep_early(stream, piece);
        return true;
    }
    bool sound = append(stream, log, piece);
    for (LogPiece *early; sound && (early = find_early(stream, log)); early->size = 0)
        sound = append(stream, log, early);
    return sound;
}

void log_stream_free(LogStream *stream) {
    free(stream->partial.data);
}
