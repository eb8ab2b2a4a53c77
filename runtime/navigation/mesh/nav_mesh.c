#include "navigation/mesh/nav_mesh.h"
#include <stdlib.h>

#define ON_LINE 1e-3 /* by nav_side, in cm² */
#define CLOSE 1.0    /* cm */

void nav_mesh_destroy(NavMesh *mesh) {
    if (!mesh)
        return;
    free(mesh->tiles.items);
    free(mesh->polygons.items);
    free(mesh->links.items);
    free(mesh->portals.items);
    free(mesh->first_portal);
    free(mesh->island);
    free(mesh->exits.items);
    free(mesh->first_exit);
    box_tree_free(&mesh->tile_tree);
    box_tree_free(&mesh->polygon_tree);
    free(mesh);
}

Vec3 nav_polygon_center(const NavPolygon *polygon) {
    Vec3 sum = {0};
    for (int i = 0; i < polygon->count; i++)
        sum = vec3_add(sum, polygon->corners[i]);
    return vec3_scale(sum, 1.0 / polygon->count);
}

bool nav_polygon_covers(const NavPolygon *polygon, Vec3 point) {
    for (int i = 0; i < polygon->count; i++)
        if (nav_side(polygon->corners[i], nav_corner(polygon, i + 1), point) < -ON_LINE)
            return false;
    return true;
}

/* By the fan of triangles about the first corner. */
static double height_within(const NavPolygon *polygon, Vec3 point) {
    Vec3 a = polygon->corners[0];
    for (int i = 2; i < polygon->count; i++) {
        Vec3 b = polygon->corners[i - 1], c = polygon->corners[i];
        double area = nav_side(a, b, c), toward_b = nav_side(c, a, point);
        if (area > ON_LINE && toward_b >= -ON_LINE)
            return a.z + ((b.z - a.z) * toward_b + (c.z - a.z) * nav_side(a, b, point)) / area;
    }
    return a.z;
}

Vec3 nav_polygon_nearest(const NavPolygon *polygon, Vec3 point) {
    Vec3 best = point;
    double least = INFINITY;
    for (int i = 0; i < polygon->count; i++) {
        Vec3 from = polygon->corners[i], to = nav_corner(polygon, i + 1);
        if (nav_side(from, to, point) >= -ON_LINE)
            continue;
        Vec3 along = vec3_flat(vec3_sub(to, from));
        double share = vec3_dot(vec3_sub(point, from), along) / vec3_dot(along, along);
        Vec3 near = vec3_lerp(from, to, clamp(share, 0, 1));
        Vec3 gap = vec3_flat(vec3_sub(near, point));
        if (vec3_dot(gap, gap) < least) {
            least = vec3_dot(gap, gap);
            best = near;
        }
    }
    if (isinf(least))
        best.z = height_within(polygon, point);
    return best;
}

bool nav_side_is_rim(const NavMesh *mesh, int polygon, int side) {
    const NavPolygon *shape = &mesh->polygons.items[polygon];
    Vec3 from = shape->corners[side], to = nav_corner(shape, side + 1);
    Vec3 along = vec3_flat(vec3_sub(to, from));
    for (int i = mesh->first_portal[polygon]; i < mesh->first_portal[polygon + 1]; i++) {
        const NavPortal *portal = &mesh->portals.items[i];
        Vec3 middle = vec3_lerp(portal->left, portal->right, 0.5);
        double share = vec3_dot(vec3_sub(middle, from), along) / vec3_dot(along, along);
        if (portal->link < 0 && fabs(nav_side(from, to, middle)) < ON_LINE && share > 0 &&
            share < 1)
            return false;
    }
    return true;
}

typedef struct {
    const NavMesh *mesh;
    Vec3 point;
    NavPlace best;
    double least;        /* the square of its distance */
    const bool *islands; /* or NULL for all */
} NearestPlace;

static void look_under(NearestPlace *search, int node) {
    const BoxTree *tree = &search->mesh->polygon_tree;
    if (node >= tree->first) {
        int polygon = node - tree->first;
        if (search->islands && !search->islands[search->mesh->island[polygon]])
            return;
        Vec3 near = nav_polygon_nearest(&search->mesh->polygons.items[polygon], search->point);
        Vec3 gap = vec3_sub(near, search->point);
        if (vec3_dot(gap, gap) < search->least) {
            search->least = vec3_dot(gap, gap);
            search->best = (NavPlace){polygon, near};
        }
        return;
    }
    int child = 2 * node;
    double gaps[2] = {box_gap_squared(tree->boxes[child], search->point),
                      box_gap_squared(tree->boxes[child + 1], search->point)};
    int nearer = gaps[1] < gaps[0];
    if (gaps[nearer] < search->least)
        look_under(search, child + nearer);
    if (gaps[!nearer] < search->least)
        look_under(search, child + !nearer);
}

NavPlace nav_mesh_nearest(const NavMesh *mesh, Vec3 point, double reach) {
    NearestPlace search = {mesh, point, {-1, point}, reach * reach, NULL};
    if (reach > CLOSE) /* it usually is, and then far less is looked at */
        search.best = nav_mesh_nearest(mesh, point, CLOSE);
    if (search.best.polygon < 0 &&
        box_gap_squared(mesh->polygon_tree.boxes[1], point) < search.least)
        look_under(&search, 1);
    return search.best;
}

NavPlace nav_mesh_nearest_among(const NavMesh *mesh, Vec3 point, const bool *islands) {
    NearestPlace search = {mesh, point, {-1, point}, INFINITY, islands};
    look_under(&search, 1);
    return search.best;
}
