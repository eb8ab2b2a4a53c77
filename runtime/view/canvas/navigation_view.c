#include "view/canvas/navigation_view.h"
#include "sim/navigation/navigation.h"
#include "sim/world/query.h"
#include "view/canvas/wire.h"

#define RANGE 4000.0
#define LINK_RANGE 2000.0
#define PIECE 100.0 /* cm of a line that shows or is hidden as one */
#define LIFT 30.0   /* a piece shows if the point this far above it is in sight */

enum { ARC_PIECES = 6 };

static const Color RIM = {0.1F, 0.85F, 1, 1}, SEAM = {0.1F, 0.7F, 1, 0.4F};
static const Color JUMP = {1, 0.85F, 0.15F, 0.9F}, DROP = {1, 0.5F, 0.15F, 0.9F};
static const Color OWN = {1, 0.35F, 1, 1};

static bool is_in_sight(const World *world, const Camera *camera, Vec3 point) {
    return camera_sees(camera, point, PIECE) &&
           !query_trace(world, (Trace){MEETS_SOLIDS, camera->position, vec3_raised(point, LIFT),
                                       .channel = NULL})
                .blocked;
}

/* Only the stretch that passes the camera is looked at, since a side may be kilometres long. */
static void draw_side(const World *world, Wire wire, Vec3 from, Vec3 to) {
    double length = vec3_distance(from, to);
    Vec3 way = vec3_normalized(vec3_sub(to, from));
    double abreast = vec3_dot(vec3_sub(wire.camera->position, from), way);
    int last = (int)ceil(clamp(abreast + RANGE, 0, length) / PIECE);
    for (int i = (int)(clamp(abreast - RANGE, 0, length) / PIECE); i < last; i++) {
        Vec3 a = vec3_add_scaled(from, way, i * PIECE);
        Vec3 b = vec3_add_scaled(from, way, lesser((i + 1) * PIECE, length));
        if (is_in_sight(world, wire.camera, vec3_lerp(a, b, 0.5)))
            wire_line(wire, a, b);
    }
}

static void draw_link(const World *world, Wire wire, const NavLink *link) {
    const Camera *camera = wire.camera;
    bool is_jump = strcmp(link->move, "jump") == 0, is_drop = strcmp(link->move, "drop") == 0;
    bool is_own = !is_jump && !is_drop && strcmp(link->move, "walk") != 0;
    if (vec3_distance(link->from, camera->position) > (is_own ? RANGE : LINK_RANGE) ||
        !(is_in_sight(world, camera, link->from) || is_in_sight(world, camera, link->to)))
        return;
    wire.color = is_jump ? JUMP : is_drop ? DROP : is_own ? OWN : RIM;
    double bulge = is_jump || is_drop ? fabs(link->to.z - link->from.z) + is_jump * 2 * PIECE : 0;
    Vec3 last = link->from;
    for (int i = 1; i <= ARC_PIECES; i++) {
        double share = (double)i / ARC_PIECES;
        Vec3 next =
            vec3_raised(vec3_lerp(link->from, link->to, share), bulge * share * (1 - share));
        wire_line(wire, last, next);
        last = next;
    }
    wire_capsule(wire, last, last, 5);
}

void navigation_view_draw(const World *world, Canvas *canvas, const Camera *camera) {
    const NavMesh *mesh = navigation_latest_mesh(world);
    if (!mesh)
        return;
    Box near = box_grown((Box){camera->position, camera->position}, RANGE);
    BOX_TREE_EACH(index, &mesh->polygon_tree, near) {
        const NavPolygon *polygon = &mesh->polygons.items[index];
        for (int side = 0; side < polygon->count; side++)
            draw_side(world,
                      (Wire){canvas, camera, nav_side_is_rim(mesh, index, side) ? RIM : SEAM},
                      polygon->corners[side], nav_corner(polygon, side + 1));
        for (int i = mesh->first_portal[index]; i < mesh->first_portal[index + 1]; i++)
            if (mesh->portals.items[i].link >= 0)
                draw_link(world, (Wire){canvas, camera, OWN},
                          &mesh->links.items[mesh->portals.items[i].link]);
    }
}
