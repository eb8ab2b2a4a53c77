/* Triangles in a hierarchy of their own, which any number of solids may share. Immutable. */
#pragma once
#include "base/maths/box.h"

/* Its front is the side of (b - a) x (c - a). */
typedef struct {
    float corners[3][3];
    int material; /* what a hit on it reports */
} MeshTriangle;

typedef struct Mesh Mesh;

/* Takes over `triangles`, which came from memory_alloc. Those with no area are left out. */
Mesh *mesh_create(MeshTriangle *triangles, int count);
void mesh_destroy(Mesh *mesh);

Box mesh_box(const Mesh *mesh);

/* Those that have an area. */
const MeshTriangle *mesh_triangles(const Mesh *mesh, int *count);
