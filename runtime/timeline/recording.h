/* A recording read back: its input log with every branch resolved, and what came of each tick. */
#pragma once
#include "timeline/input_log.h"

typedef struct Recording Recording;

/* Safe on any file. NULL, with a problem added, if none of it can be played or its format is newer.
   One that is damaged further on adds a problem too, and gives its sound part. */
Recording *recording_read(const char *path, Problems *problems);
void recording_destroy(Recording *recording);

const InputLog *recording_log(const Recording *recording);
