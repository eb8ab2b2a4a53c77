/* Giving back what a recording holds as files. */
#pragma once
#include "timeline/recording/recording.h"

/* Writes the files with which its play began, and any report's under report/. `folder` must be new
   or empty. Returns what was done, for the caller to free; or NULL, with problems added. */
char *extract_recording(const Recording *recording, const char *folder, Problems *problems);
