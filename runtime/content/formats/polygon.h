/* Cuts a face into triangles, the same way on every machine. Assimp's own way changes between its
   versions, and covers the hollow of some concave faces. */
#pragma once
#include "base/maths/vec3.h"

typedef struct {
    int corners[3];
} PolygonTriangle;

/* Writes `count` - 2 triangles that turn as the face does. The face may be concave, a little out of
   plane, and have corners in line or a seam to a hole. False if the triangles do not cover it
   exactly, as when it crosses itself. */
bool polygon_split(const Vec3 *corners, int count, PolygonTriangle *triangles);
