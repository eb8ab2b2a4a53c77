/* Paths through the world. The mesh is a function of the level, the character's numbers, and the
   solid objects that stand still; those are in the arena, so a restore brings the right mesh back.
   Meshes are baked when first needed and kept outside the arena. What is kept, and how long a bake
   takes, change no result. */
#pragma once
#include "navigation/mesh/search.h"
#include "sim/world/world.h"

typedef struct {
    const char *reason; /* why it is incomplete, or NULL */
    double length;
    const NavStep *steps; /* at least one; good until the next call here */
    int count;
} NavPath;

/* The first step is `from`. The reasons are "start_not_walkable", "goal_not_walkable", "blocked"
   (by objects), "no_route" and "level_too_large". */
NavPath navigation_path(World *world, const Character *character, Vec3 from, Vec3 to,
                        NavAvoided avoided);

/* Each writes `*point` and returns NULL, or returns a reason as above for there being none. */
const char *navigation_nearest(World *world, const Character *character, Vec3 *point);
const char *navigation_random(World *world, const Character *character, Vec3 *point, double radius);

/* The mesh that the world last used, if it is still kept; or NULL. It bakes nothing. */
const NavMesh *navigation_latest_mesh(const World *world);

void navigation_free(WorldHost *host);
