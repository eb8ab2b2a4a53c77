/* What the stages of a bake share. */
#pragma once
#include "collision/trace/trace.h"
#include "navigation/bake/bake.h"
#include "navigation/bake/recast.h"

/* A tile is baked with a border of its neighbours' cells, so that both agree where they meet. */
enum { TILE_CELLS = 128, BORDER_CELLS = 7, RADIUS_CELLS = 3 };

/* A flat convex face, and the solid from there down to `bottom`, if that is lower. */
typedef struct {
    Vec3 corners[4];
    int count;
    double bottom;
} NavFace;

typedef LIST(NavFace) NavFaces;

typedef struct {
    const NavSource *source;
    NavMesh *mesh;
    double cell; /* its width in cm */
    Box *boxes;  /* of each solid */
    Scene scene;
    LIST(int) lone_boxes; /* for each tile: the solid that is alone in it, or -1 */
} Baking;

/* The square of a tile with `margin` cm around it, at every height. */
static inline Box tile_box(const NavTile *tile, double cell, double margin) {
    return (Box){{tile->x * cell - margin, tile->y * cell - margin, -INFINITY},
                 {(tile->x + tile->width) * cell + margin, (tile->y + tile->width) * cell + margin,
                  INFINITY}};
}

/* tiles.c: lists the mesh's tiles with their keys. False if the level is too large. */
bool tiles_plan(Baking *baking);

/* tiles.c: adds each face to the list of every tile that it may touch and that `wants` it. */
void tiles_gather_faces(const Baking *baking, const bool *wants, NavFaces *faces);

/* ground.c: each lists a tile's polygons. The second is false if they are too many. */
void ground_from_box(const Baking *baking, const NavTile *tile, const SolidForm *box,
                     NavPolygons *ground);
bool ground_from_faces(const Baking *baking, const NavTile *tile, const NavFaces *faces,
                       NavPolygons *ground);

/* outline.c */
RecastThinning outline_simplify;

/* leaps.c: how far the longest may go, and those that start in a tile. Needs the portals. */
double leaps_reach(const NavBody *body);
void leaps_find(const Baking *baking, const NavTile *tile, NavLinks *leaps);
