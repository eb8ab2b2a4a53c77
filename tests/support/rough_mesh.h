/* Level meshes as artists leave them: open, one-sided, overlapping and slightly out of plane, with
   T-junctions, slivers, and faces that are flipped, repeated or of no area. */
#pragma once
#include "base/maths/random.h"
#include "base/memory.h"
#include "collision/trace/mesh.h"

typedef LIST(MeshTriangle) Triangles;

/* What is wrong with the faces that are added. All zero is nothing. */
typedef struct {
    double warp;    /* cm by which a corner may be out of place; faces still share it */
    double gaps;    /* cm by which each face's own copy of a corner may be */
    double flipped; /* each of these is a share of the faces */
    double missing;
    double repeated;
    double cut;       /* in two, often near one end, which leaves T-junctions and slivers */
    double collapsed; /* followed by a triangle with no area, or next to none */
    bool two_sided;   /* each face has a twin that looks the other way, on its other diagonal */
} Flaws;

typedef struct {
    Triangles triangles; /* the caller's to free */
    Random random;
    Flaws flaws;
    Vec3 origin; /* of what is added next */
    double yaw;
} RoughMesh;

/* The bits of a box's faces. */
enum { FACE_FRONT = 1, FACE_BACK = 2, FACE_BOTTOM = 32, FACES_ALL = 63 };

void rough_add_face(RoughMesh *mesh, Vec3 a, Vec3 b, Vec3 c, Vec3 d);

/* Its faces look outward, unless one part of `low` is above that of `high`. */
void rough_add_box(RoughMesh *mesh, Vec3 low, Vec3 high, int faces);

/* About the origin, with walls of no thickness that look outward, no floor, and a doorway at -X. */
void rough_add_hut(RoughMesh *mesh, double half_width, double height);

/* Ground that reaches `reach` from the origin, with buildings, corners, stairs and rocks on it. */
void rough_add_level(RoughMesh *mesh, double reach);

/* Of a copy of the triangles. */
Mesh *rough_mesh_create(const Triangles *triangles);
