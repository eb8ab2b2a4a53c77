/* How actors accelerate, fall and turn. collision/mover/mover.h does the sliding and stepping. */
#pragma once
#include "collision/mover/mover.h"
#include "sim/actor/actor.h"

/* One tick of an actor's own movement. */
void movement_step(World *world, Actor *actor);

/* Moves it by root motion. Height counts only while it flies. */
void movement_by_root_motion(World *world, Actor *actor, Vec3 displacement);

/* Root motion has ended, and leaves no speed behind. */
void movement_end_root_motion(Actor *actor);

/* Puts it at `position`, or as near as it fits, with no sweep and no blur between the two. */
void movement_teleport(World *world, Actor *actor, Vec3 position);

/* The same, but the eye and triggers take it to have gone the way between. */
void movement_shift(World *world, Actor *actor, Vec3 position);

/* The eye, blades and triggers are to take it to have been where it is all this tick. */
void movement_forget_way(Actor *actor);

/* For whatever else moves an actor: the mover that it is, and its taking of that one's place. */
Mover movement_mover(const Actor *actor);
void movement_take_place(World *world, Actor *actor, const Mover *mover);

/* If it has just left a moving floor, it keeps that one's speed, unless that is downward. */
void movement_leave_floor(const World *world, Actor *actor);

/* Looks again at which object it stands on. */
void movement_find_floor(const World *world, Actor *actor);

/* For one that is being removed: nothing meets it any more. */
void movement_drop_body(World *world, Actor *actor);

/* Puts it at `position`, off the ground, whether or not it fits there. */
void movement_hold_at(World *world, Actor *actor, Vec3 position);

/* After a change of its shape, its solidity or the level: makes it fit, and finds the ground. */
void movement_settle(World *world, Actor *actor);

/* An upward velocity takes it off the ground. */
void movement_set_velocity(Actor *actor, Vec3 velocity);

/* Turns it to its aim if it has use_control_rotation, unless a montage is turning it. */
void movement_face_aim(Actor *actor);

/* The surface that it stands on. */
Name movement_ground_surface(const World *world, const Actor *actor);
