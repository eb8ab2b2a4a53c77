/* Trying a short move with the real mover, to learn whether a character can make it. */
#pragma once
#include "collision/trace/trace.h"
#include "navigation/mesh/nav_mesh.h"

typedef struct {
    Vec3 stick; /* level, and at most 1 long */
    bool jumps; /* now */
} NavSteering;

typedef struct {
    Vec3 feet, velocity;
    bool on_ground;
} NavMotion;

/* What to do in this tick so as to come down on `to`: by a jump, or else by running off an edge. */
NavSteering nav_steer_leap(const NavBody *body, NavMotion motion, Vec3 to, bool is_jump);

/* The move by which one who stands at `from` and steers so gets to `to`, with speed to spare:
   "jump", "drop", or "walk" if it never left the ground. NULL if it does not get there. */
const char *nav_try_leap(const NavBody *body, Scene scene, Vec3 from, Vec3 to, bool is_jump);

/* Where a walk straight toward `to` ends: there, or at a wall or a brink. */
Vec3 nav_try_walk(const NavBody *body, Scene scene, Vec3 from, Vec3 to);

/* Moves the point to where feet would rest: up to a step above it, or `depth` below. False, leaving
   it be, if there is no ground there. */
bool nav_find_ground(const NavBody *body, Scene scene, Vec3 *point, double depth);
