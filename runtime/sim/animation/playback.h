/* A montage being played. Its cues fire exactly once, in order, at any rate. Any hook may jump,
   stop or replace it, so code that calls one checks `serial` and `pass` afterward. */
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

typedef struct {
    uint32_t serial; /* rises with each play in the world; 0 when the slot is empty */
    const Montage *montage;
    Owner *owner;
    ScriptRef handle;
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

typedef struct {
    const Montage *montage;
    int section;
    double rate;
    ScriptRef handle;
    WarpTarget warps[MOST_WARP_TARGETS];
    int warp_count;
    bool turns;
    double warp_yaw;
    bool reloads; /* it becomes the actor's `reload` */
} PlayRequest;

/* Plays on the actor of `owner`, which is running, and interrupts what was in the slot. Hooks may
   have ended it again by the time this returns. */
void playback_start(World *world, Owner *owner, const PlayRequest *request);

/* NULL once that play has ended. */
Playback *playback_find(Actor *actor, uint32_t serial);

const Section *playback_section(const Playback *playback);

/* Closes open windows, and fires nothing that it skips. */
void playback_jump(World *world, Playback *playback, int section);

/* Ends it as interrupted. */
void playback_stop(World *world, Playback *playback);

/* Closes those of its open windows that are in the mask `windows`. */
void playback_close_windows(World *world, Playback *playback, uint32_t windows);

bool playback_in_window(const Playback *playback, const char *name);

/* The mask of its open windows that sweep. */
uint32_t playback_sweeping(const Playback *playback);

/* Plays what is left of `budget`. Before firing anything while a sweep is behind, it pauses. */
void playback_advance(World *world, Playback *playback);
