/* The timing, damage and reach of every attack in a game. */
#pragma once
#include "timeline/game/generation.h"

typedef enum {
    UNIT_TICKS,   /* of play, at the attack's play rate */
    UNIT_FRAMES,  /* of the montage, as its file has them */
    UNIT_SECONDS, /* of play */
} TimeUnit;

typedef enum { FORMAT_TABLE, FORMAT_CSV, FORMAT_JSON } FrameDataFormat;

typedef struct {
    TimeUnit unit;
    FrameDataFormat format;
    /* Whose reach is measured. With NULL it is the first who has the attack, the player before all,
       and a table goes on to list each other character whose reach differs. */
    const char *character;
} FrameDataRequest;

/* False, with problems added and nothing written, if a script fails or there is no such character.
 */
bool frame_data_write(const Generation *generation, FrameDataRequest request, FILE *stream,
                      Problems *problems);
