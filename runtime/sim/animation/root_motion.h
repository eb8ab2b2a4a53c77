/* The travel that a montage gives its actor, and the warping of it onto a target. */
#pragma once
#include "sim/animation/playback.h"

/* Whether the playback, in its present section, moves the actor in place of its own velocity. */
bool root_motion_moves(const Playback *playback);

/* The travel between two frames of a section, in the actor's frame, before any warping. */
Vec3 root_motion_travel(const Model *model, const Section *section, double from, double to);

/* Moves and turns the actor for the playback going on to `frame` of its section. */
void root_motion_apply(World *world, Playback *playback, double frame);
