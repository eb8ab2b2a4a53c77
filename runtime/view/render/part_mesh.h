/* The meshes of the plain shapes. A vertex is at `corner * core + outward * rounding`, where core
   and rounding are each part's own, so bevels and caps keep their shape at any size. */
#pragma once
#include "content/rig/rig.h"
#include <epoxy/gl.h>

enum { PART_SHAPE_COUNT = PART_CONE + 1, DETAIL_COUNT = 3 }; /* detail 0 is the finest */

typedef struct {
    GLuint layout, vertices, indices; /* the layout feeds attributes 0 and 1 */
    GLsizei index_count;
} PartMesh;

PartMesh part_mesh_create(PartShape shape, int detail);
void part_mesh_destroy(PartMesh *mesh);

/* The rounding of a part that reaches `half` from its middle; the core is the rest. */
Vec3 part_mesh_rounding(PartShape shape, Vec3 half);
