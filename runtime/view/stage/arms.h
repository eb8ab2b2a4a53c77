/* The first-person arms. They mirror what the body does with its weapon: a third-person draw or
   reload shows the first-person one at the same progress, and a shot plays the first-person one. */
#pragma once
#include "sim/actor/actor.h"
#include "view/stage/fade.h"

/* All zero has nothing to fade from. */
typedef struct {
    Name weapon;
    Fade hold, montage;
    double blend_out;
    uint32_t shot;       /* the serial of the third-person fire montage last seen */
    double shot_seconds; /* since it began */
    Tween stride, bob;   /* the gait's phase, and how much of it shows */
} Arms;

/* The rig of the arms, if the weapon in hand has a hold for it; else NULL. */
const Rig *arms_rig(const Actor *actor);

void arms_step(Arms *arms, const Actor *actor);

/* Resolved. */
void arms_pose(const Arms *arms, const Rig *rig, double blend, Pose *pose);

/* Where the rig is in the eye's frame, as it sways with each stride. */
Transform arms_sway(const Arms *arms, double blend);

/* For a weapon with no first-person clips: moves the arms of the body's resolved pose into the
   eye's frame, with the hands doing in view what they do in the round. Only the arms are usable
   afterward. `eye_height` is in the rig's own units. */
void arms_borrow(Pose *pose, const Rig *rig, double eye_height);

/* Whether arms_borrow moves this bone. */
bool arms_has_bone(const Rig *rig, int bone);
