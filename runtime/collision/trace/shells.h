/* Which of a mesh's triangles are joined into one surface. */
#pragma once
#include "collision/trace/mesh.h"

/* A number for each triangle, the same for all that are joined through shared corners. The caller
   frees it. */
int *shells_find(const MeshTriangle *triangles, int count);
