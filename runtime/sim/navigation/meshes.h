/* From content and objects to meshes. */
#pragma once
#include "navigation/bake/bake.h"
#include "navigation/mesh/search.h"
#include "sim/world/world.h"

enum { MOST_KEPT_MESHES = 24 };

typedef struct {
    Hash key, level_hash;
    NavMesh *mesh;
} KeptMesh;

typedef struct Navigation {
    LIST(KeptMesh) meshes; /* the latest used is last */
    NavSearch search;
    NavSteps steps; /* of the latest path */
} Navigation;

typedef LIST(NavSolid) NavSolids;

/* `numbers` are the character's movement numbers, or an actor's. */
NavBody meshes_body(const Character *character, const double *numbers);

/* Of a solid placed as `form`. */
NavSolid meshes_solid(const Solid *solid, SolidForm form);

/* The mesh for the world as it is, or with no objects in it. It lasts until two more are asked for.
   Afterward the world's host has its Navigation. */
const NavMesh *meshes_find(World *world, const Character *character, bool with_objects);

/* Where one who stands at `point`, or falls from it by up to `depth`, joins the mesh; and whether
   the real mover can walk between the two: from the mesh, if it `is_goal`, or else to it. */
typedef struct {
    NavPlace place; /* the nearest, even if not joined */
    Vec3 ground;    /* where feet are at the point, or nearest to it */
    bool is_joined;
} Foothold;

Foothold meshes_foothold(const NavMesh *mesh, Scene scene, Vec3 point, double depth, bool is_goal);
