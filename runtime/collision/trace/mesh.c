/* A sweep is brought into the mesh's frame and not the triangles into the world's, so placing a
   mesh, or moving it in a reload, costs nothing. Exact tests are at the world's scale, where the
   tolerances mean what they say; only the hierarchy is walked at the mesh's. */
#include "base/memory.h"
#include "collision/trace/bvh.h"
#include "collision/trace/mesh_sweep.h"
#include "collision/trace/shells.h"
#include "collision/trace/triangle.h"
#include <assert.h>
#include <stdlib.h>

#define CULLING_MARGIN 0.001 /* cm; more than any tolerance of the exact tests */

struct Mesh {
    Bvh bvh;
    MeshTriangle *triangles;
    int count;
    Shells shells;
    Box box;
};

typedef struct {
    const Mesh *mesh;
    double scale;
    Sweep sweep; /* turned and moved into the mesh's frame. Its hit's `solid` is a triangle. */
} MeshSearch;

static Triangle triangle_of(const MeshTriangle *stored, double scale) {
    Triangle triangle;
    for (int i = 0; i < 3; i++)
        triangle.corners[i] = vec3_scale(vec3_from_floats(stored->corners[i]), scale);
    return triangle;
}

Mesh *mesh_create(MeshTriangle *triangles, int count) {
    Mesh *mesh = memory_alloc(sizeof *mesh);
    Bounds *bounds = memory_alloc(((size_t)count + 1) * sizeof *bounds);
    Box whole = BOX_EMPTY;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        Triangle triangle = triangle_of(&triangles[i], 1);
        if (vec3_is_zero(triangle_normal(&triangle)))
            continue;
        Box box = BOX_EMPTY;
        for (int corner = 0; corner < 3; corner++)
            box = box_with(box, triangle.corners[corner]);
        whole = box_union(whole, box);
        bounds[kept] = bounds_around(box_center(box), vec3_scale(box_size(box), 0.5));
        triangles[kept++] = triangles[i];
    }
    *mesh = (Mesh){bvh_build(bounds, kept), triangles, kept, shells_find(triangles, kept),
                   kept ? whole : (Box){.low.x = 0}};
    free(bounds);
    return mesh;
}

void mesh_destroy(Mesh *mesh) {
    bvh_free(&mesh->bvh);
    free(mesh->triangles);
    free(mesh->shells.parts);
    free(mesh);
}

Box mesh_box(const Mesh *mesh) {
    return mesh->box;
}

const MeshTriangle *mesh_triangles(const Mesh *mesh, int *count) {
    *count = mesh->count;
    return mesh->triangles;
}

static void visit_triangle(const void *context, int item, const Sweep *culling) {
    const MeshSearch *search = context;
    Triangle triangle = triangle_of(&search->mesh->triangles[item], search->scale);
    Contact contact;
    if (!triangle_sweep(&triangle, &search->sweep, &contact) ||
        contact.distance > search->sweep.hit->distance)
        return;
    contact.material = search->mesh->triangles[item].material;
    sweep_offer(&search->sweep, &contact, item, 0);
    culling->hit->distance = search->sweep.hit->distance / search->scale;
}

static void walk(const MeshSearch *search, BvhVisit *visit) {
    const Sweep *sweep = &search->sweep;
    double shrink = 1 / search->scale;
    Hit reach = {.distance = sweep->hit->distance * shrink};
    Sweep culling = {vec3_scale(sweep->from, shrink), sweep->direction,
                     sweep->length * shrink,          (sweep->radius + CULLING_MARGIN) * shrink,
                     sweep->half_axis * shrink,       .hit = &reach};
    bvh_sweep(&search->mesh->bvh, &culling, visit, search);
}

static void visit_wall(const void *context, int item, const Sweep *culling) {
    (void)culling;
    const MeshSearch *search = context;
    Triangle triangle = triangle_of(&search->mesh->triangles[item], search->scale);
    Hit *hit = search->sweep.hit;
    Contact contact;
    if (!triangle_touches(&triangle, &search->sweep, &contact) ||
        vec3_dot(contact.normal, hit->impact_normal) < 1 - 1e-12)
        return;
    double level = search->sweep.from.z, offset = fabs(contact.point.z - level);
    double best = fabs(hit->impact_point.z - level);
    if (offset < best || (offset == best && item < hit->solid)) {
        hit->impact_point = contact.point;
        hit->material = search->mesh->triangles[item].material;
        hit->solid = item;
    }
}

/* A capsule's side meets several triangles of a wall at once. As on a box, the point is the one
   nearest the height of its centre. */
static void level_impact(MeshSearch search) {
    Hit *hit = search.sweep.hit;
    double distance = hit->distance;
    search.sweep.from = vec3_add_scaled(search.sweep.from, search.sweep.direction, distance);
    if (hit->started_inside || fabs(hit->impact_normal.z) > 1e-9 ||
        fabs(hit->impact_point.z - search.sweep.from.z) < TRACE_TOUCH)
        return;
    search.sweep.direction = (Vec3){0};
    search.sweep.length = hit->distance = 0;
    walk(&search, visit_wall);
    hit->distance = distance;
}

static bool struck_from_behind(const Mesh *mesh, const Hit *hit) {
    Triangle struck = triangle_of(&mesh->triangles[hit->solid], 1);
    return vec3_dot(triangle_normal(&struck), hit->impact_normal) < 0;
}

/* A line from a point, and how many more times it leaves one shell than it enters it. */
typedef struct {
    MeshSearch search;
    int shell;
    int *exits;
} Crossings;

static void visit_crossing(const void *context, int item, const Sweep *culling) {
    (void)culling;
    const Crossings *crossings = context;
    const MeshSearch *search = &crossings->search;
    ShellPart part = search->mesh->shells.parts[item];
    Triangle triangle = triangle_of(&search->mesh->triangles[item], search->scale);
    Contact contact;
    if (part.shell == crossings->shell && !part.repeated &&
        triangle_sweep(&triangle, &search->sweep, &contact))
        *crossings->exits += vec3_dot(triangle_normal(&triangle), contact.normal) < 0 ? 1 : -1;
}

/* To see the back of a closed shell is not enough: it may be a sheet with a face on each side. */
static bool is_within_shell(const MeshSearch *search, int shell, Vec3 way) {
    int exits = 0;
    Hit far = {.distance = 4 * WORLD_EXTENT};
    Sweep line = {search->sweep.from, way, far.distance, .hit = &far};
    Crossings crossings = {{search->mesh, search->scale, line}, shell, &exits};
    walk(&crossings.search, visit_crossing);
    return exits > 0;
}

/* A sweep starts within the mesh if all that it sees from there is the backs of closed shells that
   hold it, and its hit is then the nearest place seen. Where shells overlap it may see others too,
   so one that only asks whether it fits is within if any look says so, unless that look is of the
   outermost shell, which may be a sky. Nothing looks down, since the way out is never through the
   floor. The looks are askew, so that none runs along the faces or seams of ordinary buildings. */
static void check_enclosure(const MeshSearch *search) {
    static const Vec3 ways[] = {{0.013, 0.029, 1},
                                {1, 0.031, 0.017},
                                {-1, -0.031, 0.017},
                                {-0.031, 1, 0.017},
                                {0.031, -1, 0.017}};
    Vec3 from = search->sweep.from;
    if (!box_holds(search->mesh->shells.closed_box, vec3_scale(from, 1 / search->scale)))
        return;
    Hit nearest = {.distance = INFINITY};
    bool all_hold = true, inner_holds = false;
    for (int i = 0; i < COUNT_OF(ways); i++) {
        Hit hit = {.distance = 4 * WORLD_EXTENT};
        Sweep look = {from, vec3_normalized(ways[i]), hit.distance, .hit = &hit};
        walk(&(MeshSearch){search->mesh, search->scale, look}, visit_triangle);
        if (!hit.blocked)
            return;
        ShellPart part = search->mesh->shells.parts[hit.solid];
        bool holds = part.closed && struck_from_behind(search->mesh, &hit) &&
                     is_within_shell(search, part.shell, look.direction);
        if (!holds && search->sweep.length > 0)
            return;
        all_hold &= holds;
        inner_holds |= holds && !part.outermost;
        nearest = holds && hit.distance < nearest.distance ? hit : nearest;
    }
    if (!all_hold && !inner_holds)
        return;
    assert(nearest.blocked);
    nearest.started_inside = true;
    nearest.distance = 0;
    nearest.impact_normal = vec3_scale(nearest.impact_normal, -1);
    *search->sweep.hit = nearest;
}

bool mesh_sweep(PlacedMesh placed, const Sweep *sweep, Contact *contact) {
    const Prism *frame = placed.frame;
    Hit hit = {.distance = sweep->hit->distance};
    MeshSearch search = {placed.mesh, placed.scale, *sweep};
    search.sweep.from = turn(vec3_sub(sweep->from, frame->center), frame->cosine, -frame->sine);
    search.sweep.direction = turn(sweep->direction, frame->cosine, -frame->sine);
    search.sweep.hit = &hit;
    walk(&search, visit_triangle);
    if (!sweep->escaping && (!hit.blocked || struck_from_behind(placed.mesh, &hit)))
        check_enclosure(&search);
    if (!hit.blocked)
        return false;
    level_impact(search);
    /* Adding zero turns -0, which a script would print, into 0. */
    *contact =
        (Contact){hit.started_inside, hit.distance,
                  vec3_add(frame->center, turn(hit.impact_point, frame->cosine, frame->sine)),
                  vec3_add(turn(hit.impact_normal, frame->cosine, frame->sine), (Vec3){0}),
                  .material = hit.material};
    return true;
}
