/* A level's solids in a bounding volume hierarchy. Immutable once built, and outside the arena. */
#pragma once
#include "base/vec3.h"

/* A ramp is the wedge in its box that rises toward the box's +X. */
typedef enum { SOLID_BOX, SOLID_RAMP } SolidShape;

typedef struct {
    SolidShape shape;
    Vec3 center;
    Vec3 size; /* the full extent, each part positive */
    double yaw;
} SolidForm;

typedef struct Geometry Geometry;

/* Copies what it needs. A hit names a solid by its index in `forms`. `count` may be 0. */
Geometry *geometry_create(const SolidForm *forms, int count);
void geometry_destroy(Geometry *geometry);

/* Makes traces do without the processor's vector instructions. Their results are the same. */
void geometry_use_portable_code(Geometry *geometry);
