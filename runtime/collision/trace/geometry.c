/* A mesh is one item of the hierarchy, and has a hierarchy of its own within. */
#include "collision/trace/geometry.h"
#include "base/memory.h"
#include "collision/trace/bvh.h"
#include "collision/trace/mesh_sweep.h"
#include <assert.h>
#include <stdlib.h>

struct Geometry {
    Bvh bvh;
    Prism *prisms;
    uint8_t *shapes;    /* apart from the prisms, which are a cache line each */
    PlacedMesh *meshes; /* by solid; NULL if no solid is a mesh */
};

Prism solid_prism(const SolidForm *form) {
    return (Prism){form->center, vec3_scale(form->size, 0.5), cos_degrees(form->yaw),
                   sin_degrees(form->yaw)};
}

Box solid_box(const SolidForm *form, const Prism *prism) {
    Vec3 center = prism->center, half = prism->half;
    if (form->shape == SOLID_MESH) {
        Box box = mesh_box(form->mesh);
        center =
            vec3_add_scaled(center, turn(box_center(box), prism->cosine, prism->sine), form->scale);
        half = vec3_scale(box_size(box), form->scale / 2);
    }
    double cosine = fabs(prism->cosine), sine = fabs(prism->sine);
    half = (Vec3){half.x * cosine + half.y * sine, half.x * sine + half.y * cosine, half.z};
    return (Box){vec3_sub(center, half), vec3_add(center, half)};
}

Geometry *geometry_create(const SolidForm *forms, int count) {
    size_t room = (size_t)count + 1;
    Geometry *geometry = memory_alloc(sizeof *geometry);
    geometry->prisms = memory_alloc(room * sizeof *geometry->prisms);
    geometry->shapes = memory_alloc(room);
    Bounds *bounds = memory_alloc(room * sizeof *bounds);
    for (int i = 0; i < count; i++) {
        const SolidForm *form = &forms[i];
        geometry->prisms[i] = solid_prism(form);
        geometry->shapes[i] = (uint8_t)form->shape;
        Box box = solid_box(form, &geometry->prisms[i]);
        bounds[i] = bounds_around(box_center(box), vec3_scale(box_size(box), 0.5));
        if (form->shape != SOLID_MESH)
            continue;
        assert(form->mesh && form->scale > 0);
        if (!geometry->meshes)
            geometry->meshes = memory_alloc(room * sizeof *geometry->meshes);
        geometry->meshes[i] = (PlacedMesh){form->mesh, form->scale, &geometry->prisms[i]};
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
    free(geometry->meshes);
    free(geometry);
}

void geometry_bounds(const Geometry *geometry, Vec3 *low, Vec3 *high) {
    const BvhNode *root = geometry->bvh.nodes;
    double least[3] = {0}, most[3] = {0};
    for (int child = 0, seen = 0; child < BVH_WIDTH; child++) {
        if (root->planes[0][0][child] > root->planes[1][0][child])
            continue;
        for (int axis = 0; axis < 3; axis++) {
            double from = root->planes[0][axis][child], to = root->planes[1][axis][child];
            least[axis] = seen ? lesser(least[axis], from) : from;
            most[axis] = seen ? greater(most[axis], to) : to;
        }
        seen++;
    }
    *low = (Vec3){least[0], least[1], least[2]};
    *high = (Vec3){most[0], most[1], most[2]};
}

void geometry_use_portable_code(Geometry *geometry) {
    geometry->bvh.vectorized = false;
}

static void visit_primitive(const void *context, int item, const Sweep *sweep) {
    const Geometry *geometry = context;
    Contact contact = {0};
    SolidShape shape = geometry->shapes[item];
    if (shape == SOLID_MESH ? mesh_sweep(geometry->meshes[item], sweep, &contact)
                            : prism_sweep_solid(&geometry->prisms[item], shape, sweep, &contact))
        sweep_offer(sweep, &contact, item, 0);
}

void geometry_sweep(const Geometry *geometry, const Sweep *sweep) {
    bvh_sweep(&geometry->bvh, sweep, visit_primitive, geometry);
}
