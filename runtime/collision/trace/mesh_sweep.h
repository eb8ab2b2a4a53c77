/* Sweeps against a mesh that has been scaled, turned and moved. */
#pragma once
#include "collision/trace/prism.h"

/* `frame` gives the place of the mesh's origin, and its yaw. */
typedef struct {
    const Mesh *mesh;
    double scale;
    const Prism *frame;
} PlacedMesh;

/* False on a miss, and may be for a contact beyond the sweep's nearest so far. */
bool mesh_sweep(PlacedMesh placed, const Sweep *sweep, Contact *contact);
