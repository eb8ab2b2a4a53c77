/* Where the feet of one kind of character can be: convex polygons, the portals between them, and
   links that leave the ground. Immutable once baked, and outside the arena.

   A polygon's corners are on the ground. Between them its height is only within half the
   character's own, which is enough to tell one floor from the next. */
#pragma once
#include "base/hash.h"
#include "base/memory.h"
#include "navigation/mesh/box_tree.h"

/* The numbers of a character that a mesh depends on, as in its "movement" and "navigation". */
typedef struct {
    double radius, height, step_height, max_slope;
    double max_speed, acceleration, air_control, gravity, jump_speed, max_drop;
} NavBody;

enum { MOST_NAV_CORNERS = 8 };

/* Its inside is to the left of each side, by nav_side. One with no corners has been struck out. */
typedef struct {
    int count;
    Vec3 corners[MOST_NAV_CORNERS];
    int16_t neighbours[MOST_NAV_CORNERS]; /* past the side from each corner, in its tile; or -1 */
} NavPolygon;

typedef LIST(NavPolygon) NavPolygons;

/* A one-way move between two places. */
typedef struct {
    Vec3 from, to;
    const char *move; /* "walk", "drop", "jump" or a game's own word; must outlast the mesh */
} NavLink;

typedef LIST(NavLink) NavLinks;

/* A way out of a polygon: part of a side, or the start of a link. */
typedef struct {
    Vec3 left, right;
    int to;
    int link; /* or -1 */
} NavPortal;

/* A square of the ground plan. A later bake copies what is in it, if the keys agree. */
typedef struct {
    int x, y, width;   /* in cells */
    Hash key;          /* of all that its polygons depend on */
    Hash surroundings; /* and its leaps */
    int first_polygon, polygon_count;
    int first_link, link_count;
} NavTile;

typedef struct {
    NavBody body;
    bool is_too_large; /* so it is empty */
    LIST(NavTile) tiles;
    NavPolygons polygons;
    NavLinks links;
    LIST(NavPortal) portals;
    int *first_portal; /* of each polygon, and one more for the end */
    int *island;       /* of each polygon; see islands.c */
    LIST(int) exits;   /* the islands that links lead to */
    int *first_exit, island_count;
    BoxTree tile_tree, polygon_tree;
} NavMesh;

/* `mesh` may be NULL. */
void nav_mesh_destroy(NavMesh *mesh);

/* The last stage of a bake. */
void nav_mesh_find_islands(NavMesh *mesh);

/* On the ground plan: positive if the point is left of the line from `from` to `to`, where left is
   the way that +Y lies from +X. It is twice the area of their triangle. */
static inline double nav_side(Vec3 from, Vec3 to, Vec3 point) {
    return (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x);
}

static inline double nav_level_distance(Vec3 a, Vec3 b) {
    return vec3_length(vec3_flat(vec3_sub(a, b)));
}

static inline Vec3 nav_corner(const NavPolygon *polygon, int index) {
    return polygon->corners[index < polygon->count ? index : index - polygon->count];
}

Vec3 nav_polygon_center(const NavPolygon *polygon);

/* Whether the point is over or under it, or its rim. */
bool nav_polygon_covers(const NavPolygon *polygon, Vec3 point);

/* The point of it that is nearest on the ground plan. */
Vec3 nav_polygon_nearest(const NavPolygon *polygon, Vec3 point);

/* Whether a side has no portal in it. */
bool nav_side_is_rim(const NavMesh *mesh, int polygon, int side);

typedef struct {
    int polygon; /* -1 is nowhere */
    Vec3 point;
} NavPlace;

/* The nearest place within `reach`, which may be infinite. */
NavPlace nav_mesh_nearest(const NavMesh *mesh, Vec3 point, double reach);

/* The nearest on any of the islands that are marked. */
NavPlace nav_mesh_nearest_among(const NavMesh *mesh, Vec3 point, const bool *islands);
