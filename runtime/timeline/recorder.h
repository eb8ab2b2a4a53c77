/* Writes a recording (docs/guides/recordings.md) as play goes on: the input log, and what came of
   each tick. It only ever appends, so whatever reached the file can be played. */
#pragma once
#include "sim/world/world.h"
#include "timeline/input_log.h"

typedef struct Recorder Recorder;

/* For a world at tick 0, whose log has its opening up to `cursor`. The log must outlast it. NULL,
   with a problem added and any file at `path` untouched, if that cannot be written. */
Recorder *recorder_create(const char *path, const InputLog *log, const LogCursor *cursor,
                          const World *world, Problems *problems);

/* Straight after each entry that is to stand, in order; `cursor` is just past it. One that is in
   the recording already is passed over. */
void recorder_reach(Recorder *recorder, const LogCursor *cursor, const World *world);

/* Before the log is cut at `cursor`. */
void recorder_cut(Recorder *recorder, const LogCursor *cursor);

/* Call it every frame: it writes what has waited for half a second. False, once, with a problem
   added, when a write has failed; the recording then ends at its last whole block. */
bool recorder_poll(Recorder *recorder, Problems *problems);

/* Writes the rest and releases it. False if any write failed, with a problem added if that is
   news. */
bool recorder_close(Recorder *recorder, Problems *problems);
