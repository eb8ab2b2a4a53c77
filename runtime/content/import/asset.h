/* A model file in our units and axes, whatever its format. Immutable.

   A file's front (+Z in glTF) is +X here and its up is +Z, and nothing is mirrored. Bones are
   rigid: the scale of the file's nodes has gone into their positions and into the meshes. All that
   gameplay reads is rounded to a grid, since the last bits of an FBX file's, which Assimp works
   out, depend on the processor. */
#pragma once
#include "base/maths/affine.h"
#include "base/maths/box.h"
#include "base/sources/sources.h"
#include "content/formats/scene.h"
#include <stdint.h>

enum { MOST_ASSET_BONES = 250, VERTEX_JOINTS = 4 };

typedef struct {
    float position[3], normal[3], uv[2]; /* the normal is zero if its faces are flat */
    uint8_t color[4];
    uint8_t joints[VERTEX_JOINTS], weights[VERTEX_JOINTS]; /* the weights add up to 255 */
} Vertex;

typedef struct {
    int bone;
    Affine bind; /* from a vertex to the bone's frame */
} Joint;

/* Triangles of one object with one material. Each faces the side of (b - a) x (c - a). */
typedef struct {
    const char *name; /* of the object */
    int material;
    const Vertex *vertices;
    const uint32_t *indices;
    const Joint *joints;
    int vertex_count, index_count, joint_count;
    Box box; /* at rest */
} Piece;

typedef struct {
    const char *name; /* that no other bone has */
    int parent;       /* an earlier bone; bone 0 is the file's origin, and has -1 */
    Transform rest;   /* in the parent's frame */
    Transform place;  /* at rest, in the file's frame */
    Box flesh;        /* about the vertices that follow it most, at rest; may be empty */
} AssetBone;

/* A bone in its parent's frame. */
typedef struct {
    float position[3], rotation[4];
} BoneKey;

typedef struct {
    const BoneKey *keys; /* one for each time if it moves, or else one */
    bool moves;
} Channel;

typedef struct {
    const char *name;
    const double *times; /* rising from 0, and close enough to blend along straight lines */
    int time_count;
    const Channel *channels; /* one for each bone */
} AssetClip;

/* A node whose custom properties have one of `empty_keys`. */
typedef struct {
    const char *name;
    const char *properties; /* a JSON object */
    Vec3 position;          /* in the file's frame */
    double yaw;
    bool has_mesh, is_tilted, is_scaled;
} AssetEmpty;

/* Another file that the model asked for. */
typedef struct SideFile {
    const char *wanted;
    bool found;
    Hash hash;
    const struct SideFile *next;
} SideFile;

typedef struct {
    Hash hash; /* of the file and its side files */
    const SideFile *side_files;
    const char *passed_over; /* a list in words of what in the file has no effect, or NULL */
    const Piece *pieces;
    const Material *materials;
    const AssetBone *bones;
    const AssetClip *clips;
    const AssetEmpty *empties; /* sorted by name */
    int piece_count, material_count, bone_count, clip_count, empty_count;
} Asset;

/* Reads a glTF, FBX or OBJ file, and its side files from `sources`. The job's result is an
   Asset. NULL if that fails, with the reason in `*failure` for the caller to free. */
IsolatedJob *asset_import(const Sources *sources, const Source *file, char **failure);

/* The file that the model at `path` means by `wanted`, or NULL. Exporters often write a path from
   the artist's machine, so failing that it is one of the same name in the model's folder, or for a
   texture in any folder below. */
const Source *asset_find_file(const Sources *sources, const char *path, const char *wanted);

/* Whether the side files in `sources` are still those that it was read from. */
bool asset_is_current(const Asset *asset, const Sources *sources, const char *path);

/* From each of a piece's joints to the file's frame, at rest. */
void asset_rest_joints(const Asset *asset, const Piece *piece, Affine *joints);

/* Where a vertex is, given the places of its piece's joints. */
Vec3 asset_vertex_place(const Vertex *vertex, const Affine *joints);

/* To the nearest 1/1024 cm. */
Vec3 asset_round(Vec3 position);

/* A clip's length; a single pose lasts a thirtieth of a second. */
double asset_clip_seconds(const AssetClip *clip);

/* Each bone in its parent's frame at `seconds`, which is clamped. */
void asset_sample(const Asset *asset, const AssetClip *clip, double seconds, Transform *bones);

/* Each gives the index of the one with this name, or -1. A clip also answers to what follows the
   last '|' in its name, and a bone to what follows the last ':'. */
int asset_find_bone(const Asset *asset, const char *name);
int asset_find_clip(const Asset *asset, const char *name);
