/* An actor's pose as gameplay sees it: unblended, and the same with or without a window. It is the
   locomotion clip, then on the upper bones the weapon's hold and the `upper` slot, all replaced
   by the `body` slot. */
#pragma once
#include "sim/actor/actor.h"

/* The clip of the playback's section on `rig`, or NULL; and the time in it at `frame`. */
const Clip *stance_clip(const Rig *rig, const Playback *playback, double frame, double *seconds);

/* Finds the locomotion clip, when the actor is new or its content is. */
void stance_find_locomotion(Actor *actor);

/* The property has changed. The new clip starts afresh, but from one gait to another the feet stay
   in step. */
void stance_change_locomotion(Actor *actor);

/* Advances the locomotion clip by a tick, at the pace of the feet, and logs each footstep. */
void stance_step(World *world, Actor *actor);

/* The resolved pose of an actor that has a rig. `playback` and `frame` are as for stance_socket. */
void stance_pose(const Actor *actor, const Playback *playback, double frame, Pose *pose);

/* Where a socket is in the actor's frame, at its scale. If `playback` is not NULL, it is taken to
   be at `frame`. False if the actor has no such socket. */
bool stance_socket(const Actor *actor, Name socket, const Playback *playback, double frame,
                   Transform *place);

/* Where a socket is in the world now. */
bool stance_socket_in_world(const Actor *actor, Name socket, Transform *place);
