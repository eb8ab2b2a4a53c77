/* Play written as a scenario test: its inputs, and then what came of them. */
#pragma once
#include "timeline/rerun.h"

/* Writes the play in `log` up to `last_tick` as a Lua test at `path`, named after the file. Its
   expectations come from a fresh run on `generation`. False, with problems added and any file at
   `path` untouched, if that run fails or the file cannot be written. */
bool recorded_test_write(const char *path, const InputLog *log, int64_t last_tick,
                         const Generation *generation, Problems *problems);
