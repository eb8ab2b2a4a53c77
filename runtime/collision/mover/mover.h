/* Moves an upright capsule through a scene: sliding, stepping, and keeping to the ground.
   It knows no gravity or acceleration, only displacements. */
#pragma once
#include "collision/trace/trace.h"

typedef struct {
    /* Given */
    Shape shape;
    double step_height; /* the tallest ledge that it walks up, or stays grounded walking down */
    double max_slope;   /* the steepest ground that it stands on, in degrees */
    TraceFilter filter; /* must pass through the mover's own body */

    /* Given, and updated */
    Vec3 feet;     /* the lowest point of the capsule */
    Vec3 velocity; /* loses whatever points into the walls, ceilings and floors that it meets */
    bool on_ground;
} Mover;

/* The one rule for slopes: a surface is a floor if its normal has at least this height. The
   allowance lets a slope of exactly `max_slope` pass, and no wall ever does. */
static inline double mover_flattest_wall(double max_slope) {
    return greater(cos_degrees(max_slope) - 1e-9, 0.01);
}

/* On the ground, follows it for the level part of `displacement`, losing no level speed on slopes
   and steps, and leaves it only over a drop of more than `step_height`. In the air, slides along
   what it meets and lands on walkable ground, which is never another body. To jump, clear
   `on_ground` first. A zero displacement only checks that the ground is still there. A capsule that
   is wedged so that it cannot slide down, as between two steep slopes, counts as on the ground.
   Nothing that it cannot stand on takes falling speed from `velocity`. */
void mover_walk(Mover *mover, Scene scene, Vec3 displacement);

/* Slides along what it meets, and never steps, lands or snaps. Clears `on_ground`. */
void mover_fly(Mover *mover, Scene scene, Vec3 displacement);

/* After a spawn, a teleport or a change of shape or level: pushes the capsule to a near place
   that is clear of solids, never under the floor that it was in, and of bodies if it can; then
   sets `on_ground` if it rests on some. A capsule that already fits is not moved. */
void mover_place(Mover *mover, Scene scene);
