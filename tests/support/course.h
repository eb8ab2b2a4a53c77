/* Levels made in code, and characters that cross them under gravity at 60 Hz. */
#pragma once
#include "base/maths/random.h"
#include "collision/mover/mover.h"

#define COURSE_TICK (1.0 / 60)
#define COURSE_HERO ((Shape){34, 88})

/* Its top is at zero, and it is 1 km wide. */
#define COURSE_FLOOR ((SolidForm){SOLID_BOX, {0, 0, -50}, {1e5, 1e5, 100}, .yaw = 0})

/* A box between two corners. */
SolidForm course_box(Vec3 low, Vec3 high);

/* A ramp 2,000 wide that starts from the floor at `x` and rises toward +X for `length`. */
SolidForm course_ramp(double x, double length, double degrees);

/* Turned about the origin. */
SolidForm course_turned(SolidForm form, double yaw);

/* Each part within `reach` of zero. */
Vec3 course_random_vector(Random *random, double reach);

/* A box or ramp near the floor, within `reach` of the origin. Half of them keep to a coarse grid,
   so that faces abut and coincide. */
SolidForm course_random_solid(Random *random, double reach);

/* The starter game's character, placed at `feet`. */
Mover course_hero(Scene scene, Vec3 feet);

Vec3 course_center(const Mover *mover);

/* One tick at the level velocity `wish`. */
void course_tick(Mover *mover, Scene scene, Vec3 wish);
void course_jump(Mover *mover);
