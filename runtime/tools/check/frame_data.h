/* The timing and damage of every attack in a game. */
#pragma once
#include "timeline/generation.h"

typedef enum {
    UNIT_TICKS,   /* of play, at the attack's play rate */
    UNIT_FRAMES,  /* of the montage, as its file has them */
    UNIT_SECONDS, /* of play */
} TimeUnit;

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } FrameDataFormat;

/* False, with problems added and nothing written, if a script fails. */
bool frame_data_write(const Generation *generation, TimeUnit unit, FrameDataFormat format,
                      FILE *stream, Problems *problems);
