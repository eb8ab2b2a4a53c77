/* The inside of a Clip: for each bone that it moves, curves through keys. A few eased keys and a
   dense run of linear ones are the same thing here. */
#pragma once
#include "content/rig/rig.h"

/* How a key is reached from the one before it. */
typedef enum {
    EASE_SMOOTH, /* flows through keys, and never overshoots along a line */
    EASE_LINEAR,
    EASE_IN,  /* from rest, and fastest as it arrives */
    EASE_OUT, /* fastest as it leaves, and comes to rest */
    EASE_STEP
} Ease;

/* As content spells them, ending with NULL. */
extern const char *const ease_names[];

/* How much of the way has been gone when `t` of the time has, both from 0 to 1. */
double ease_share(Ease ease, double t);

/* A number, a position or a rotation; what it does not use is 0. */
typedef struct {
    double x, y, z, w;
} CurveValue;

typedef struct {
    double seconds;
    CurveValue value;
    CurveValue slope; /* per second; from curve_prepare */
    Ease ease;
} CurveKey;

/* Keys in order of time, no two at once. With none, the clip leaves that value at rest. */
typedef struct {
    CurveKey *keys;
    int count;
} Curve;

typedef struct {
    Curve position, rotation; /* in the parent's frame, unless it `reaches` */
    /* The bone ends a limb, which bends to put it at `position` and `rotation` in the frame of
       `anchor`: an earlier bone that the limb does not move, or -1 for the rig. */
    bool reaches;
    int anchor;
    Curve flare;        /* degrees that the elbow or knee swings outward */
    double let_through; /* see Pose */
} Track;

typedef struct ClipTracks {
    const Track *bones;          /* one for each bone of the rig */
    const struct Motion *motion; /* in place of those, on a rig made from a model file */
} ClipTracks;

/* Readies a curve for sampling. With a `period` above 0 it loops: `keys` must have room for one
   more, which closes the loop, and all must lie within less than one period. */
void curve_prepare(Curve *curve, double period, bool is_rotation);

/* The curve must have a key. For a loop, `seconds` is within [0, period); else `period` is 0. */
double curve_number(const Curve *curve, double seconds, double period);
Vec3 curve_position(const Curve *curve, double seconds, double period);
Quat curve_rotation(const Curve *curve, double seconds, double period);
