/* The hierarchy knows only numbered bounds. Another kind of primitive takes the numbers after the
   prisms, and needs its bounds in geometry_create and its exact test in visit_primitive. */
#include "collision/geometry.h"
#include "base/memory.h"
#include "collision/bvh.h"
#include "collision/prism.h"
#include <stdlib.h>

struct Geometry {
    Bvh bvh;
    Prism *prisms;
    uint8_t *shapes; /* apart from the prisms, which are a cache line each */
};

static Bounds prism_bounds(const Prism *prism) {
    double cosine = fabs(prism->cosine), sine = fabs(prism->sine);
    Vec3 half = prism->half;
    return bounds_around(prism->center, (Vec3){half.x * cosine + half.y * sine,
                                               half.x * sine + half.y * cosine, half.z});
}

Geometry *geometry_create(const SolidForm *forms, int count) {
    size_t room = (size_t)count + 1;
    Geometry *geometry = memory_alloc(sizeof *geometry);
    geometry->prisms = memory_alloc(room * sizeof *geometry->prisms);
    geometry->shapes = memory_alloc(room);
    Bounds *bounds = memory_alloc(room * sizeof *bounds);
    for (int i = 0; i < count; i++) {
        const SolidForm *form = &forms[i];
        geometry->prisms[i] = (Prism){form->center, vec3_scale(form->size, 0.5),
                                      cos_degrees(form->yaw), sin_degrees(form->yaw)};
        geometry->shapes[i] = (uint8_t)form->shape;
        bounds[i] = prism_bounds(&geometry->prisms[i]);
    }
    geometry->bvh = bvh_build(bounds, count);
    free(bounds);
    return geometry;
}

void geometry_destroy(Geometry *geometry) {
    if (!geometry)
        return;
    bvh_free(&geometry->bvh);
    free(geometry->prisms);
    free(geometry->shapes);
    free(geometry);
}

void geometry_use_portable_code(Geometry *geometry) {
    geometry->bvh.vectorized = false;
}

static void visit_primitive(const void *context, int item, const Sweep *sweep) {
    const Geometry *geometry = context;
    Contact contact;
    if (prism_sweep_solid(&geometry->prisms[item], geometry->shapes[item], sweep, &contact))
        sweep_offer(sweep, &contact, item, 0);
}

void geometry_sweep(const Geometry *geometry, const Sweep *sweep) {
    bvh_sweep(&geometry->bvh, sweep, visit_primitive, geometry);
}
