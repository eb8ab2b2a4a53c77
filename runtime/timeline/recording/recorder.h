/* Writes a recording (docs/internals/recording-format.md) as play goes on: the input log, and what
   came of each tick. It only ever appends, so whatever reached the file can be played. */
#pragma once
#include "timeline/game/game.h"
#include "timeline/log/input_log.h"

typedef struct Recorder Recorder;

/* For a game that has just started, whose log has its opening up to `cursor`. The log must outlast
   it. NULL, with a problem added and any file at `path` untouched, if that cannot be written, is
   being recorded into, or holds something other than a recording. */
Recorder *recorder_create(const char *path, const InputLog *log, const LogCursor *cursor,
                          Game *game, Problems *problems);

/* Straight after each entry that is to stand, in order; `cursor` is just past it. One that is in
   the recording already is passed over. */
void recorder_reach(Recorder *recorder, const LogCursor *cursor, Game *game);

/* The tick after `cursor` has failed by this input. The recording ends with it, unless it goes on
   or is cut. Nothing happens if it goes past `cursor` already. */
void recorder_fail(Recorder *recorder, const LogCursor *cursor, const TickInput *input,
                   const char *error);

/* When play is over: notes the scripts' data once more, if the game is where the recording ends. */
void recorder_leave(Recorder *recorder, const LogCursor *cursor, Game *game);

/* Before the log is cut at `cursor`. */
void recorder_cut(Recorder *recorder, const LogCursor *cursor);

/* Call it every frame: it writes what has waited for half a second. False, once, with a problem
   added, when a write has failed; the recording then ends at its last whole block. */
bool recorder_poll(Recorder *recorder, Problems *problems);

/* Writes the rest and releases it. False if any write failed, with a problem added if that is
   news. */
bool recorder_close(Recorder *recorder, Problems *problems);

/* Writes a whole log as a recording, by playing it in a game of its own up to `end`, an offset. A
   tick that stops the play ends the recording, with its error. False, with problems added, if the
   game does not start or the file is not written. */
bool recorder_write_log(const char *path, const InputLog *log, size_t end, Problems *problems);

/* The same, a little at a time. The path and the log must outlast it. */
typedef struct Retake Retake;
Retake *retake_begin(const char *path, const InputLog *log, size_t end, Problems *problems);

/* False once there is no more to play. */
bool retake_advance(Retake *retake, int64_t entries);

/* Plays the rest, and releases it. */
bool retake_end(Retake *retake, Problems *problems);
