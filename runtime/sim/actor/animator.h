/* The part of an entity that plays montages over a looping clip. sim/animation/ plays them. */
#pragma once
#include "sim/world/owner.h"

/* A script's function, to be called on reaching a frame. */
typedef struct {
    Name section;
    double frame;
    ScriptRef function;
    uint32_t fired_pass;
} FrameMark;

/* Where root motion must have brought the actor by the end of a section; of the last linked one,
   if `section` is NULL. */
typedef struct {
    Name section;
    Vec3 position;
} WarpTarget;

enum { MOST_WARP_TARGETS = 8 };

typedef struct {
    int window;
    ActorId target;
} Struck;

/* The runtime's own use of a montage's notifies. It runs before the owner's hook. */
typedef void NotifyHandler(World *world, Actor *actor, Name notify);

/* A montage being played. */
typedef struct Playback {
    uint32_t serial; /* rises with each play in the world; 0 when the slot is empty */
    const Montage *montage;
    Owner *owner;
    ScriptRef handle;
    NotifyHandler *on_notify; /* or NULL */
    int section;
    double frame, rate;

    uint32_t pass;  /* rises each time that a section starts */
    bool announced; /* whether the owner has had this pass's on_section */
    int next_cue;
    uint32_t open_windows; /* a bit for each of the section's */
    double budget;         /* the share of this tick that it has yet to play */
    bool paused;           /* until its open windows have swept up to `frame` */
    LIST(FrameMark) marks;

    /* How far sweeps have got, and whom each open window has hit. */
    double swept_frame, swept_yaw;
    Vec3 swept_position;
    LIST(Struck) struck;

    LIST(WarpTarget) warps;
    bool turns;
    double warp_yaw, turn_frames; /* the frames left in which to turn */
} Playback;

static inline const Section *playback_section(const Playback *playback) {
    return &playback->montage->sections[playback->section];
}

typedef struct {
    uint8_t playing; /* a bit for each slot that has a montage */
    Name locomotion;
    const Clip *locomotion_clip; /* the one of that name, or NULL */
    double locomotion_phase;     /* in lengths of the clip; within [0, 1) if that loops */
    Playback slots[SLOT_COUNT];
} Animator;
