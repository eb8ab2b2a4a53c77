/* A level's solids in a bounding volume hierarchy. Immutable once built, and outside the arena. */
#pragma once
#include "collision/trace/mesh.h"

/* A ramp is the wedge in its box that rises toward the box's +X. */
typedef enum { SOLID_BOX, SOLID_RAMP, SOLID_MESH } SolidShape;

typedef struct {
    SolidShape shape;
    Vec3 center;
    Vec3 size; /* the full extent, each part positive */
    double yaw;
    /* A mesh has these in place of `size`, and its origin is at `center`. */
    const Mesh *mesh; /* must outlast the geometry */
    double scale;
} SolidForm;

typedef struct Geometry Geometry;

/* Copies what it needs. A hit names a solid by its index in `forms`. `count` may be 0. */
Geometry *geometry_create(const SolidForm *forms, int count);
void geometry_destroy(Geometry *geometry);

/* Two corners of a box around every solid; the origin if there is none. */
void geometry_bounds(const Geometry *geometry, Vec3 *low, Vec3 *high);

/* Makes traces do without the processor's vector instructions. Their results are the same. */
void geometry_use_portable_code(Geometry *geometry);
