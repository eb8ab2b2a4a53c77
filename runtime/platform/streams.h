/* What C's streams cannot do by themselves. */
#pragma once
#include <stdbool.h>
#include <stdio.h>

/* Gathers in memory what is printed to a stream. It must not move while it is open. */
typedef struct {
    FILE *file;
    char *bytes;
    size_t size; /* known once it is closed */
} MemoryStream;

FILE *memory_stream_open(MemoryStream *stream);

/* The bytes, followed by a zero, for the caller to free. */
char *memory_stream_close(MemoryStream *stream);

bool stream_is_terminal(FILE *stream);

/* For main(). A pipe then gets each line of output at once, in order with errors, and a write past
   a quota fails as on a full disk. */
void streams_prepare(void);
