/* Levels: content/levels/NAME.json. A level refers to other content only by Name, so one that a
   test made from a table outlasts a reload. */
#pragma once
#include "base/color.h"
#include "base/hash.h"
#include "base/names.h"
#include "collision/trace/geometry.h"

struct cJSON;

typedef struct {
    Name name; /* or NULL */
    Name surface;
    SolidForm form;
    Color color; /* in place of the surface's, unless its alpha is 0 */
    /* For a mesh: what it is drawn with, and the surface of each material. */
    const struct Skin *skin;
    const Name *surfaces;
} Solid;

/* The surface of a solid where a hit reports `material`. */
static inline Name solid_surface(const Solid *solid, int material) {
    return solid->surfaces ? solid->surfaces[material] : solid->surface;
}

typedef struct {
    Name character;
    Vec3 position;
    double yaw;
    Name team;                /* NULL keeps the character's */
    Name brain;               /* NULL keeps the character's */
    bool brainless;           /* "brain": false */
    const struct cJSON *data; /* laid over the character's `data`, or NULL */
} Placement;

/* Words that hang in the air, to teach the player. */
typedef struct {
    const char *text;
    Vec3 position;
} Sign;

typedef struct {
    Name name;
    Vec3 start_position;
    double start_yaw;
    const Solid *solids;
    const Placement *actors;
    const Sign *signs;
    const Solid *const *meshes; /* those of the solids that are meshes */
    int mesh_count, solid_count, actor_count, sign_count;
    Hash solids_hash;         /* of how they look, so that a view knows when to rebuild */
    const Geometry *geometry; /* a hit's `solid` indexes `solids` */
} Level;
