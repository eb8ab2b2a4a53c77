/* What the parts of an import share, as they make an Asset of a ModelScene. All of it runs in a
   job's child, so it gives up with isolated_fail. */
#pragma once
#include "content/formats/scene.h"
#include "content/import/asset.h"

/* What becomes of one of the scene's nodes. */
typedef struct {
    Affine local, global;
    int bone; /* its own, or else that of its nearest ancestor with one */
    int need; /* how much it needs a bone of its own */
} PlacedNode;

typedef struct {
    IsolatedJob *job;
    ModelScene *scene;
    Affine axes;                          /* what the first node hangs from */
    PlacedNode *nodes;                    /* as the scene's */
    int bone_nodes[MOST_ASSET_BONES + 1]; /* -1 for bone 0 */
    Asset *asset;
} Importer;

/* In this order. */
void import_nodes(Importer *importer);
void import_meshes(Importer *importer);
void import_clips(Importer *importer);
void import_empties(Importer *importer);

/* From a scene's right-handed axes, with Y up, to ours. */
static inline Vec3 import_direction(Vec3 v) {
    return (Vec3){v.z, -v.x, v.y};
}

Affine import_matrix(const Importer *importer, const float matrix[16]);

/* A bone in its parent's frame, rounded, from the places of both. */
BoneKey import_key(const Importer *importer, const Affine *parent, const Affine *bone);

/* A copy of `name` for the item after `count` others that each start with theirs. If one of them
   has it, it gains "#2", or the first such number that is free. */
const char *import_own_name(const Importer *importer, const char *name, const void *items,
                            int count, size_t item_size);

/* Fails unless the point is within the world. */
Vec3 import_checked(const Importer *importer, Vec3 point);

/* Fails unless the number, which may be a sum of several, is finite. */
void import_check_finite(const Importer *importer, double number);
