/* A montage being played. Its cues fire exactly once, in order, at any rate. Any hook may jump,
   stop or replace it, so code that calls one checks `serial` and `pass` afterward. */
#pragma once
#include "sim/actor/actor.h"

typedef struct {
    const Montage *montage;
    int section;
    double rate;
    ScriptRef handle;
    WarpTarget warps[MOST_WARP_TARGETS];
    int warp_count;
    bool turns;
    double warp_yaw;
    NotifyHandler *on_notify;
} PlayRequest;

/* Plays on the actor of `owner`, which is running, and interrupts what was in the slot. Hooks may
   have ended it again by the time this returns. */
void playback_start(World *world, Owner *owner, const PlayRequest *request);

/* NULL once that play has ended. */
Playback *playback_find(Actor *actor, uint32_t serial);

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

/* For an actor's owner that is stopping: closes its windows; and then stops its montages. */
void playbacks_close_owned(World *world, Owner *owner);
void playbacks_stop_owned(World *world, Owner *owner);
