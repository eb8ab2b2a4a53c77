/* What a capsule is near among triangles, by brute force in world space, sharing no method with the
   collision layer. */
#pragma once
#include "base/memory.h"
#include "collision/trace/trace.h"

typedef struct {
    Vec3 corners[3];
} Corners;

/* Zero if it has no area. */
Vec3 oracle_normal(const Corners *triangle);

/* The least distance from the segment to the triangle. */
double oracle_triangle_distance(const Corners *triangle, Vec3 a, Vec3 b);

/* Where a capsule is nearest to something. */
typedef struct {
    double gap; /* negative on overlap */
    Vec3 point, normal;
} Nearness;

Nearness oracle_nearness(const Corners *triangle, Shape shape, Vec3 center);

/* Triangles sorted into the squares of a map. */
enum { ORACLE_SQUARES = 64 };
typedef LIST(const Corners *) CornersList;
typedef struct {
    Box box;
    Corners *triangles;
    Box *boxes;
    int count;
    LIST(int) squares[ORACLE_SQUARES][ORACLE_SQUARES];
} TriangleMap;

/* Of triangles that are placed as `form` says. */
TriangleMap *oracle_map_create(const MeshTriangle *triangles, int count, SolidForm form);
void oracle_map_destroy(TriangleMap *map);

/* Replaces `found` with each triangle whose box is within `half` of `center`. */
void oracle_map_find(const TriangleMap *map, Vec3 center, Vec3 half, CornersList *found);
