/* Blends what the game's `update_camera` handlers ask for into a Framing.

   Only a script's own changes are eased. A number that holds still, or that keeps its distance from
   the follower's, is shown at once, so neither `yaw = 0` nor `yaw = yaw + 20` lags the mouse. */
#pragma once
#include "script/presentation/camera_shot.h"
#include "view/stage/follower.h"

/* Seconds, unless a script sets `blend`. */
#define USUAL_BLEND 0.3

enum { SHOT_CHANNELS = 16 };

/* All zero has seen no shot, and cuts to the first. */
typedef struct {
    bool has_begun;
    double time; /* in ticks */
    double plain[SHOT_CHANNELS], wanted[SHOT_CHANNELS];
    double lag[SHOT_CHANNELS]; /* of what is shown, from what is wanted */
} Director;

/* `plain` is the follower's own shot, with the actor's feet as its `position` and `look_at`, and
   `wanted` is what the scripts have made of it. */
Framing director_blend(Director *director, const CameraShot *plain, const CameraShot *wanted,
                       double time);
