/* Recorded play as a film, through ffmpeg. */
#pragma once
#include "timeline/recording/recording.h"

typedef struct {
    const char *path;   /* its ending chooses the format; nothing may be there yet */
    const char *folder; /* whose files to play on, unless `as_recorded` */
    bool as_recorded;
    int64_t first_tick, last_tick; /* the film stops sooner if the play does */
    int player;                    /* whose view it is, from 0 */
} FilmSetup;

/* False, with the reason printed, and then it leaves no file. */
bool film_recording(const Recording *recording, FilmSetup setup);
