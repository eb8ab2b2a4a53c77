/* Montages: content/montages/NAME.json. Frames count from each section's start. */
#pragma once
#include "base/maths/vec3.h"
#include "base/names.h"

typedef enum { SLOT_BODY, SLOT_UPPER, SLOT_COUNT } MontageSlot;

typedef enum { SWEEP_NONE, SWEEP_WEAPON, SWEEP_SOCKET } SweepKind;

/* Open over [from, to), where 0 <= from < to <= the section's frames. */
typedef struct {
    Name name;
    double from, to;
    SweepKind sweep; /* "sweep": "weapon", or {"socket": "hand_r", "radius": 12} */
    Name socket;
    double radius;
} Window;

/* On one frame, cues come in this order, and then in the file's. */
typedef enum { CUE_WINDOW_CLOSE, CUE_NOTIFY, CUE_WINDOW_OPEN } CueKind;

/* A notify, or an edge of a window. */
typedef struct {
    double frame;
    CueKind kind;
    Name name;
    int window; /* an index into the section's windows, or -1 */
} Cue;

enum { MOST_WINDOWS = 32 }; /* in a section */

typedef struct {
    Name name;
    Name clip;          /* stretched over the section's frames; NULL for timing only */
    double frames;      /* at least 0.01 */
    int next;           /* the index of the section that follows, or -1 to end */
    bool has_motion;    /* whether it has "root_motion" */
    Vec3 root_motion;   /* the whole travel, in the actor's frame */
    bool moves_by_clip; /* "root_motion": "clip": the travel is that of the actor's own clip */
    /* The travel is spread evenly over these frames: "motion_frames": [from, to], by default all.
       from < to. */
    double motion_from, motion_to;
    const Window *windows;
    const Cue *cues; /* in order of time, none after `frames` */
    int window_count, cue_count;
} Section;

typedef struct {
    Name name;
    double frame_rate;
    MontageSlot slot;
    double blend_in, blend_out; /* seconds; for the eye only */
    const Section *sections;    /* at least one; a play starts at the first */
    int section_count;
} Montage;

/* The section's index, or -1. */
int montage_find_section(const Montage *montage, Name name);
