/* Says what is wrong with one tick of a walker's movement among triangles and other walkers. It
   knows only distances, from support/triangle_oracle.h, and makes no trace. */
#pragma once
#include "collision/mover/mover.h"
#include "support/triangle_oracle.h"

typedef enum {
    VERDICT_FINE,
    VERDICT_THROWN,   /* it went further than its speed allows */
    VERDICT_SUNK,     /* it overlaps a triangle, or went through one */
    VERDICT_FROZEN,   /* it stayed where it was, though the way was clear */
    VERDICT_HANGING,  /* it is in the air, and does not fall */
    VERDICT_FLOATING, /* it is said to be on the ground, with nothing to stand on */
    VERDICT_COUNT
} Verdict;

extern const char *const VERDICT_NAMES[VERDICT_COUNT];

typedef struct {
    Mover before, after;
    Vec3 motion; /* what its speed would have moved it by, with nothing in the way */
} WalkTick;

/* What is remembered of one walker between ticks. All zero starts afresh. */
typedef struct {
    double height;
    int ticks_at_height; /* in the air */
    int ticks_held, ticks_snagged;
} WalkMemory;

typedef struct {
    const TriangleMap *map;
    const Mover *others; /* every walker that can be in the way */
    int other_count;
    CornersList found; /* scratch, for the caller to free */
} Judge;

Verdict judge_tick(Judge *judge, const WalkTick *tick, WalkMemory *memory);
