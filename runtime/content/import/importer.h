/* What the parts of an import share. All of it runs in a job's child, so it frees nothing and
   gives up with isolated_fail. */
#pragma once
#include "content/import/asset.h"
#include <assimp/cimport.h>
#include <assimp/scene.h>

/* The library is loaded on first use: linking it would slow the start of every game. */
typedef struct {
    __typeof__(aiImportFileExWithProperties) *import;
    __typeof__(aiCreatePropertyStore) *create_settings;
    __typeof__(aiSetImportPropertyInteger) *set_integer;
    __typeof__(aiGetErrorString) *error;
    __typeof__(aiGetMaterialString) *material_text;
    __typeof__(aiGetMaterialFloatArray) *material_numbers;
} Assimp;

typedef struct {
    const struct aiNode *node; /* NULL for the first, which turns the file's axes to glTF's */
    int parent;
    Affine local, global;
    int bone; /* its own, or else that of its nearest ancestor with one */
    int need; /* how much it needs a bone of its own */
} SceneNode;

typedef struct {
    IsolatedJob *job;
    Assimp assimp;
    const struct aiScene *scene;
    double unit;           /* centimetres in one of the file's */
    LIST(SceneNode) nodes; /* parents first */
    int bone_nodes[MOST_ASSET_BONES + 1];
    Asset *asset;
} Importer;

/* In this order. */
void import_nodes(Importer *importer);
void import_materials(Importer *importer);
void import_meshes(Importer *importer);
void import_clips(Importer *importer);

/* From Assimp's right-handed axes, with Y up, to ours. */
static inline Vec3 import_direction(struct aiVector3D v) {
    return (Vec3){v.z, -v.x, v.y};
}

Affine import_matrix(const Importer *importer, const struct aiMatrix4x4 *matrix);

/* The index of a node, or -1. */
int import_find_node(const Importer *importer, const struct aiString *name);

/* A bone in its parent's frame, rounded, from the places of both. */
BoneKey import_key(const Importer *importer, const Affine *parent, const Affine *bone);

/* Fails unless the point is within the world. */
Vec3 import_checked(const Importer *importer, Vec3 point);

/* Fails unless the number, which may be a sum of several, is finite. */
void import_check_finite(const Importer *importer, double number);

/* Whether any vertex follows the bone. Assimp gives one that none follows a single weight of 0. */
static inline bool import_has_weight(const struct aiBone *bone) {
    return bone->mNumWeights > 1 || (bone->mNumWeights == 1 && bone->mWeights[0].mWeight > 0);
}
