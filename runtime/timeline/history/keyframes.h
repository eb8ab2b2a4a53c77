/* The snapshots of a timeline, each with its place in the input log, within a budget. */
#pragma once
#include "timeline/game/game.h"
#include "timeline/log/input_log.h"

typedef struct {
    Snapshot snapshot;
    LogCursor cursor;
    size_t bytes; /* that it does not share with the one before */
} Keyframe;

typedef struct {
    LIST(Keyframe) list; /* in the log's order */
    size_t budget;
    size_t least_heaps;   /* the budget is never less than this many whole copies of the game */
    size_t pinned_offset; /* the one here is never thinned out */
} Keyframes;

/* Saves the game, which stands at `cursor`, unless that place has a keyframe already. Others are
   thinned to fit the budget, the more the farther they are from here. */
void keyframes_add(Keyframes *keyframes, const Game *game, const LogCursor *cursor);

/* The last that is past neither `tick` nor `offset`, or else the first. It lasts until the next
   change. */
const Keyframe *keyframes_find(const Keyframes *keyframes, int64_t tick, size_t offset);

/* Drops those past `offset`. */
void keyframes_cut(Keyframes *keyframes, size_t offset);

/* With the files and content that they keep alive, other than `in_use`. */
size_t keyframes_bytes(const Keyframes *keyframes, const Generation *in_use);

void keyframes_free(Keyframes *keyframes);
