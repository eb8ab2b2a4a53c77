#include "platform/streams.h"
#include "base/memory.h"
#include <signal.h>
#include <unistd.h>

FILE *memory_stream_open(MemoryStream *stream) {
    return stream->file = memory_granted(open_memstream(&stream->bytes, &stream->size));
}

char *memory_stream_close(MemoryStream *stream) {
    fclose(stream->file);
    return memory_granted(stream->bytes);
}

bool stream_is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

void streams_prepare(void) {
    signal(SIGXFSZ, SIG_IGN);
    setvbuf(stdout, NULL, _IOLBF, 0);
}
