/* The ticks that the scrub bar points out. Reloads and console lines come from the input log, and
   damage and errors from ticks as they are shown. */
#pragma once
#include "tools/panels/tool_frame.h"

/* All zero is empty. */
typedef struct {
    Ticks ticks[MARK_KIND_COUNT];
    LogCursor read; /* how far the log has been read */
} Marks;

void marks_set(Marks *marks, MarkKind kind, int64_t tick, bool is_marked);

/* For the tick that the world has just done. */
void marks_note_damage(Marks *marks, const World *world);

/* Takes in what has been added to the log. */
void marks_read_log(Marks *marks, const InputLog *log);

/* After the log has been cut at `tick`, or written again from there. */
void marks_cut(Marks *marks, int64_t tick);

/* The nearest mark after `tick`, or before it if `direction` is negative; else `fallback`. */
int64_t marks_next(const Marks *marks, int64_t tick, int direction, int64_t fallback);

/* Leaves it empty. */
void marks_free(Marks *marks);
