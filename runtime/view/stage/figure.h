/* How each actor looks from tick to tick: the layers of sim/animation/stance.h, cross-faded, and
   its place, smoothed. None of it reaches gameplay. */
#pragma once
#include "sim/actor/actor.h"
#include "view/stage/fade.h"

typedef struct {
    ActorId id;
    Fade locomotion, hold, slots[SLOT_COUNT];
    double blend_out[SLOT_COUNT]; /* of the montage last in each */
    Tween headings[HEADING_COUNT];
    Tween yaw, pitch;
    Tween lift;             /* what is left of a step's jolt, added to the height */
    Vec3 slip_before, slip; /* what is left of the network's corrections, added to the place */
    Tween flash;
    double rise; /* of the object that it rides, in the last tick */
    double health;
    bool on_ground;
} Figure;

/* By id. All zero is empty; release it with free(figures.items). */
typedef LIST(Figure) Figures;

/* Moves every actor's figure on by a tick. One that is new starts with nothing to fade from. */
void figures_step(Figures *figures, const World *world, bool is_paused);

/* The actor's figure. One that no tick has seen yet is made in `room`. */
const Figure *figures_find(const Figures *figures, const Actor *actor, Figure *room);

/* The actor has been found to be at its place less `offset`. Its figure stays, and glides there;
   unless that is far, when it jumps and the result is false. */
bool figures_correct(Figures *figures, ActorId actor, Vec3 offset);

/* Where its feet are, and the way it faces. */
Transform figure_place(const Figure *figure, const Actor *actor, double blend);

/* Resolved, with the aim at `pitch`. */
void figure_pose(const Figure *figure, const Rig *rig, double blend, double pitch, Pose *pose);

/* The weapon's hold clip `hold`, which loops by the actor's clock. */
Showing figure_holding(const Actor *actor, const Rig *rig, Name hold);
