/* Makes a mesh from solids. The result is a function of the NavSource alone, to the bit, on every
   processor: what Recast does for us is in whole numbers, and the rest is here, in double.

   The ground plan is cut into square tiles of cells, three cells to the body's radius. A square of
   any size that holds only one box is worked out directly, so that a vast floor costs nothing. */
#pragma once
#include "collision/trace/geometry.h"
#include "navigation/mesh/nav_mesh.h"

/* A level that needs more is too large. Layers are the tiles' worth of surface, on all floors. */
enum { MOST_NAV_TILES = 4096, MOST_NAV_LAYERS = 65536 };

typedef struct {
    SolidForm form;
    Hash key; /* equal only for solids of the same shape in the same place */
} NavSolid;

typedef struct {
    NavBody body;
    const NavSolid *solids;
    const NavLink *links; /* the game's own; one that has an end off the mesh is left out */
    int solid_count, link_count;
    const BoxTree *only; /* if not NULL, just the tiles that meet these are baked, with no leaps */
    /* Calls `work` for each index, perhaps on several threads at once. NULL takes them in turn. */
    void (*share_work)(int count, void (*work)(void *context, int index), void *context);
} NavSource;

/* Tiles that are unchanged are copied from the `earlier` meshes, which only saves time. */
NavMesh *nav_bake(const NavSource *source, const NavMesh *const *earlier, int earlier_count);

/* Where a link's end joins the mesh, if it is near enough to. */
NavPlace nav_link_end(const NavMesh *mesh, Vec3 point);

/* Of the source's solids, for the caller to destroy. */
Geometry *nav_source_geometry(const NavSource *source);
