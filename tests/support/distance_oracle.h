/* Distances between shapes by brute force over corners, edges and faces in world space, sharing no
   method with the collision layer. A gap is negative on overlap. */
#pragma once
#include "collision/trace/trace.h"

typedef struct {
    Vec3 corners[8];
    Vec3 normals[6]; /* zero for the face that a ramp lacks */
} Polytope;

Polytope oracle_polytope(SolidForm form);

double oracle_segment_distance(Vec3 a, Vec3 b, Vec3 c, Vec3 d);
double oracle_solid_gap(const Polytope *solid, Shape shape, Vec3 center);
double oracle_capsule_gap(Shape a, Vec3 a_center, Shape b, Vec3 b_center);

/* The least gap to any of the solids, or `most` if that is less. */
double oracle_level_gap(const Polytope *solids, int count, Shape shape, Vec3 center, double most);

/* The least value, from 0 to 1, of a convex function. */
double oracle_minimum(double (*function)(const void *context, double share), const void *context);
