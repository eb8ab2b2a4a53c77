/* Lines and words for the developer's eye, by channel. They are outside the arena, last one tick,
   and cannot be read by scripts, so that turning a channel on never changes play. C draws on the
   channels "traces" and "sweeps". */
#pragma once
#include "base/maths/color.h"
#include "base/maths/vec3.h"
#include "base/memory.h"
#include "base/text.h"

/* A line, or a capsule if it has a radius; or else `text` at `from`. */
typedef struct {
    Vec3 from, to;
    double radius;
    Color color;
    char *text;
    double seconds; /* how long a view should keep showing it; 0 is until the next tick */
    int64_t topic;  /* if not 0, the marks of a later tick with the same topic replace it */
} DebugMark;

/* All zero has every channel off. */
typedef struct {
    bool all;
    LIST(char *) channels;
    LIST(DebugMark) marks;
} DebugDraw;

/* The channel "all" stands for every one. */
void debug_enable(DebugDraw *debug, const char *channel);
bool debug_wanted(const DebugDraw *debug, const char *channel);

/* Takes over `mark.text`. Past 8,192 marks in a tick, more are dropped. */
void debug_add(DebugDraw *debug, DebugMark mark);

/* Drops the marks. */
void debug_clear(DebugDraw *debug);

/* Also turns every channel off. */
void debug_free(DebugDraw *debug);
