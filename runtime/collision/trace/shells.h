/* Which of a mesh's triangles close off some space.

   A shell is the triangles that are joined through shared corners. It is closed if it has no
   opening and its faces agree on which way is out. A crack is no opening, so a T-junction or a
   repeated triangle leaves it closed. */
#pragma once
#include "collision/trace/mesh.h"

typedef struct {
    int shell : 29; /* the same for all of one shell */
    bool closed : 1;
    bool outermost : 1; /* it is closed, and reaches as far each way as any closed shell does */
    bool repeated : 1;  /* an earlier triangle has the same corners and front */
} ShellPart;

typedef struct {
    ShellPart *parts; /* one for each triangle; the caller frees it */
    Box closed_box;   /* around the closed shells */
} Shells;

Shells shells_find(const MeshTriangle *triangles, int count);
