/* Levels: content/levels/NAME.json. A level refers to other content only by Name, so one that a
   test made from a table outlasts a reload. */
#pragma once
#include "base/hash.h"
#include "content/kinds/lighting.h"
#include "content/kinds/object.h"

enum { MOST_LIGHTS = 1024 };

typedef struct {
    Name character;
    Vec3 position;
    double yaw;
    Name team;                /* NULL keeps the character's */
    Name brain;               /* NULL keeps the character's */
    bool brainless;           /* "brain": false */
    const struct cJSON *data; /* laid over the character's `data`, or NULL */
    Name name;                /* what a save knows it by, or NULL */
} Placement;

/* A named place. */
typedef struct {
    Name name;
    Vec3 position;
    double yaw;
    const struct cJSON *data; /* or NULL */
} Marker;

/* A move between two places that the game defines, for paths to use. */
typedef struct {
    Vec3 from, to;
    Name move;
    bool both_ways;
} LevelLink;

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
    const ObjectEntry *objects;
    const Marker *markers; /* sorted by name */
    const Sign *signs;
    const LevelLink *links;
    int link_count;
    Hash navigation_hash;       /* of the solids' shapes and the links */
    const Solid *const *meshes; /* those of the solids that are meshes */
    int mesh_count, solid_count, actor_count, object_count, marker_count, sign_count;
    Lighting lighting;
    const PointLight *lights;
    int light_count;
    Hash solids_hash;         /* of how they look, so that a view knows when to rebuild */
    const Geometry *geometry; /* a hit's `solid` indexes `solids` */
} Level;
