/* Flattens a file's tree of nodes, and makes bones of those that can move. */
#include "content/import/importer.h"

#define ROTATION_GRID 65536.0

/* When there are too many bones, the least needed are left out first. */
enum { NEED_NONE, NEED_MARKER, NEED_ANIMATED, NEED_JOINT };

Affine import_matrix(const Importer *importer, const struct aiMatrix4x4 *m) {
    return (Affine){
        import_direction((struct aiVector3D){m->a3, m->b3, m->c3}),
        import_direction((struct aiVector3D){-m->a1, -m->b1, -m->c1}),
        import_direction((struct aiVector3D){m->a2, m->b2, m->c2}),
        vec3_scale(import_direction((struct aiVector3D){m->a4, m->b4, m->c4}), importer->unit)};
}

Vec3 import_checked(const Importer *importer, Vec3 point) {
    if (!vec3_in_world(point))
        isolated_fail(importer->job,
                      "it has a position that is not a number, or is over 10 km from its origin");
    return point;
}

void import_check_finite(const Importer *importer, double number) {
    if (!isfinite(number))
        isolated_fail(importer->job, "it has a rotation, scale or time that is not a number");
}

BoneKey import_key(const Importer *importer, const Affine *parent, const Affine *bone) {
    import_check_finite(importer, affine_size(bone));
    Transform local = transform_mul(transform_inverse(affine_rigid(parent)), affine_rigid(bone));
    Vec3 at = asset_round(import_checked(importer, local.position));
    const double turn[] = {local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w};
    BoneKey key = {.position = {at.x, at.y, at.z}};
    for (int i = 0; i < 4; i++)
        key.rotation[i] = round(turn[i] * ROTATION_GRID) / ROTATION_GRID + 0;
    return key;
}

/* A bone and a mesh often share a name, and it is the bone that is meant. */
int import_find_node(const Importer *importer, const struct aiString *name) {
    int found = -1;
    for (int i = 1; i < importer->nodes.count; i++) {
        const struct aiNode *node = importer->nodes.items[i].node;
        if (node->mName.length != name->length || strcmp(node->mName.data, name->data) != 0)
            continue;
        if (node->mNumMeshes == 0)
            return i;
        found = found < 0 ? i : found;
    }
    return found;
}

static double setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (strcmp(settings->mKeys[i].data, key) != 0)
            continue;
        return entry->mType == AI_INT32    ? *(const int32_t *)entry->mData
               : entry->mType == AI_FLOAT  ? *(const float *)entry->mData
               : entry->mType == AI_DOUBLE ? *(const double *)entry->mData
                                           : fallback;
    }
    return fallback;
}

/* Only FBX says what its axes and unit are. */
static Affine read_frame(Importer *importer) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    importer->unit = setting(importer->scene, "UnitScaleFactor", 100);
    if (!(importer->unit > 0))
        isolated_fail(importer->job, "its unit is %g cm, which is not a length", importer->unit);
    float rows[4][4] = {0};
    int used = 0;
    for (int row = 0; row < 3; row++) {
        int axis = (int)clamp(setting(importer->scene, keys[row][0], row), 0, 2);
        rows[row][axis] = setting(importer->scene, keys[row][1], 1) < 0 ? -1 : 1;
        used |= 1 << axis;
    }
    struct aiMatrix4x4 matrix;
    memcpy(&matrix, rows, sizeof matrix);
    return used == 7 ? import_matrix(importer, &matrix) : AFFINE_IDENTITY;
}

static void add_node(Importer *importer, const struct aiNode *node, int parent) {
    Affine local = import_matrix(importer, &node->mTransformation);
    SceneNode added = {node, parent, local,
                       .global = affine_mul(importer->nodes.items[parent].global, local)};
    int index = importer->nodes.count;
    list_push(&importer->nodes, added);
    for (unsigned i = 0; i < node->mNumChildren; i++)
        add_node(importer, node->mChildren[i], index);
}

static void need_bone(Importer *importer, int index, int need) {
    SceneNode *nodes = importer->nodes.items;
    for (; index > 0 && nodes[index].need < need; index = nodes[index].parent)
        nodes[index].need = need;
}

static void find_needs(Importer *importer) {
    const struct aiScene *scene = importer->scene;
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        for (unsigned j = 0; j < scene->mMeshes[i]->mNumBones; j++) {
            const struct aiBone *bone = scene->mMeshes[i]->mBones[j];
            need_bone(importer, import_find_node(importer, &bone->mName),
                      import_has_weight(bone) ? NEED_JOINT : NEED_ANIMATED);
        }
    for (unsigned i = 0; i < scene->mNumAnimations; i++)
        for (unsigned j = 0; j < scene->mAnimations[i]->mNumChannels; j++)
            need_bone(importer,
                      import_find_node(importer, &scene->mAnimations[i]->mChannels[j]->mNodeName),
                      NEED_ANIMATED);
    /* In a figure of rigid parts, the meshes are the bones. */
    bool is_rigid_figure = scene->mNumAnimations > 0 && importer->nodes.items[1].need < NEED_JOINT;
    for (int i = 1; i < importer->nodes.count; i++)
        if (is_rigid_figure || importer->nodes.items[i].node->mNumMeshes == 0)
            need_bone(importer, i, NEED_MARKER);
}

static int least_need_that_fits(const Importer *importer) {
    int count = 0;
    for (int need = NEED_MARKER; need <= NEED_JOINT; need++) {
        count = 0;
        for (int i = 1; i < importer->nodes.count; i++)
            count += importer->nodes.items[i].need >= need;
        if (count <= MOST_ASSET_BONES)
            return need;
    }
    isolated_fail(importer->job, "it has %d bones, but the limit is %d", count, MOST_ASSET_BONES);
}

static AssetBone bone_of(const Importer *importer, const SceneNode *node, const AssetBone *bones) {
    const SceneNode *parent = &importer->nodes.items[node->parent];
    BoneKey key =
        import_key(importer, node->parent ? &parent->global : &AFFINE_IDENTITY, &node->global);
    const float *turn = key.rotation;
    Transform rest = {vec3_from_floats(key.position),
                      quat_normalized((Quat){turn[0], turn[1], turn[2], turn[3]})};
    return (AssetBone){isolated_text(importer->job, node->node->mName.data), parent->bone, rest,
                       transform_mul(bones[parent->bone].place, rest), BOX_EMPTY};
}

void import_nodes(Importer *importer) {
    Affine frame = read_frame(importer);
    list_push(&importer->nodes, (SceneNode){.parent = -1, .local = frame, .global = frame});
    add_node(importer, importer->scene->mRootNode, 0);
    find_needs(importer);
    int least = least_need_that_fits(importer), count = 1;
    AssetBone *bones = isolated_alloc(importer->job, MOST_ASSET_BONES + 1, sizeof *bones);
    bones[0] = (AssetBone){isolated_text(importer->job, ""), -1, TRANSFORM_IDENTITY,
                           TRANSFORM_IDENTITY, BOX_EMPTY};
    for (int i = 1; i < importer->nodes.count; i++) {
        SceneNode *node = &importer->nodes.items[i];
        node->bone = importer->nodes.items[node->parent].bone;
        if (node->need < least)
            continue;
        bones[count] = bone_of(importer, node, bones);
        importer->bone_nodes[count] = i;
        node->bone = count++;
    }
    importer->asset->bones = bones;
    importer->asset->bone_count = count;
}
