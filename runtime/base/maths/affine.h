/* Placements that may also stretch, shear and mirror, as the nodes of a model file do. */
#pragma once
#include "base/maths/transform.h"

/* Where the three axes and the origin go. */
typedef struct {
    Vec3 x, y, z, origin;
} Affine;

#define AFFINE_IDENTITY ((Affine){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}})

static inline Vec3 affine_vector(const Affine *a, Vec3 v) {
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(a->x, v.x), a->y, v.y), a->z, v.z);
}

static inline Vec3 affine_point(const Affine *a, Vec3 point) {
    return vec3_add(affine_vector(a, point), a->origin);
}

/* `inner` first, then `outer`. */
static inline Affine affine_mul(Affine outer, Affine inner) {
    return (Affine){affine_vector(&outer, inner.x), affine_vector(&outer, inner.y),
                    affine_vector(&outer, inner.z), affine_point(&outer, inner.origin)};
}

/* Stretches along the axes by `scale`, and then places. */
static inline Affine affine_from(Transform place, Vec3 scale) {
    return (Affine){quat_rotate(place.rotation, (Vec3){scale.x, 0, 0}),
                    quat_rotate(place.rotation, (Vec3){0, scale.y, 0}),
                    quat_rotate(place.rotation, (Vec3){0, 0, scale.z}), place.position};
}

static inline bool affine_mirrors(const Affine *a) {
    return vec3_dot(vec3_cross(a->x, a->y), a->z) < 0;
}

/* The sum of the lengths of its axes. */
static inline double affine_size(const Affine *a) {
    return vec3_length(a->x) + vec3_length(a->y) + vec3_length(a->z);
}

/* Its position and rotation alone. */
static inline Transform affine_rigid(const Affine *a) {
    if (vec3_is_zero(a->x))
        return (Transform){a->origin, QUAT_IDENTITY};
    return (Transform){a->origin, quat_from_axes(vec3_normalized(a->x), vec3_normalized(a->z))};
}
