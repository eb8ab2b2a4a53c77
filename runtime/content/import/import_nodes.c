/* Places a scene's nodes, and makes bones of those that can move. */
#include "content/import/importer.h"

#define ROTATION_GRID 65536.0

/* When there are too many bones, the least needed are left out first. */
enum { NEED_NONE, NEED_MARKER, NEED_ANIMATED, NEED_JOINT };

Affine import_matrix(const Importer *importer, const float matrix[16]) {
    return (Affine){
        import_direction(vec3_from_floats(matrix + 8)),
        import_direction(vec3_scale(vec3_from_floats(matrix), -1)),
        import_direction(vec3_from_floats(matrix + 4)),
        vec3_scale(import_direction(vec3_from_floats(matrix + 12)), importer->scene->unit)};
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

static bool is_taken(const char *name, const void *items, int count, size_t item_size) {
    for (int i = 0; i < count; i++)
        if (strcmp(*(const char *const *)((const char *)items + i * item_size), name) == 0)
            return true;
    return false;
}

const char *import_own_name(const Importer *importer, const char *name, const void *items,
                            int count, size_t item_size) {
    const char *plain = isolated_text(importer->job, name), *own = plain;
    for (int number = 2; is_taken(own, items, count, item_size); number++)
        own = scene_text(importer->scene, "%s#%d", plain, number);
    return own == plain ? plain : isolated_text(importer->job, own);
}

static const Affine *parent_place(const Importer *importer, int node) {
    int parent = importer->scene->nodes.items[node].parent;
    return parent < 0 ? &importer->axes : &importer->nodes[parent].global;
}

static void need_bone(Importer *importer, int node, int need) {
    for (; node >= 0 && importer->nodes[node].need < need;
         node = importer->scene->nodes.items[node].parent)
        importer->nodes[node].need = need;
}

static void find_needs(Importer *importer) {
    const ModelScene *scene = importer->scene;
    for (int i = 0; i < scene->meshes.count; i++)
        for (int j = 0; j < scene->meshes.items[i].joint_count; j++) {
            const SceneJoint *joint = &scene->meshes.items[i].joints[j];
            need_bone(importer, joint->node, joint->pulls ? NEED_JOINT : NEED_ANIMATED);
        }
    for (int i = 0; i < scene->clips.count; i++)
        for (int j = 0; j < scene->clips.items[i].tracks.count; j++)
            need_bone(importer, scene->clips.items[i].tracks.items[j].node, NEED_ANIMATED);
    /* In a figure of rigid parts, the meshes are the bones. */
    bool is_rigid_figure = scene->clips.count > 0 && importer->nodes[0].need < NEED_JOINT;
    for (int i = 0; i < scene->nodes.count; i++)
        if (is_rigid_figure || !scene->nodes.items[i].has_mesh)
            need_bone(importer, i, NEED_MARKER);
}

static int least_need_that_fits(const Importer *importer) {
    int count = 0;
    for (int need = NEED_MARKER; need <= NEED_JOINT; need++) {
        count = 0;
        for (int i = 0; i < importer->scene->nodes.count; i++)
            count += importer->nodes[i].need >= need;
        if (count <= MOST_ASSET_BONES)
            return need;
    }
    isolated_fail(importer->job, "it has %d bones, but the limit is %d", count, MOST_ASSET_BONES);
}

/* The node's `bone` is still its parent's. */
static AssetBone bone_of(const Importer *importer, int node, const AssetBone *bones, int count) {
    const PlacedNode *placed = &importer->nodes[node];
    BoneKey key = import_key(importer, node ? parent_place(importer, node) : &AFFINE_IDENTITY,
                             &placed->global);
    const float *turn = key.rotation;
    Transform rest = {vec3_from_floats(key.position),
                      quat_normalized((Quat){turn[0], turn[1], turn[2], turn[3]})};
    const char *name = importer->scene->nodes.items[node].name;
    return (AssetBone){import_own_name(importer, name, bones + 1, count - 1, sizeof *bones),
                       placed->bone, rest, transform_mul(bones[placed->bone].place, rest),
                       BOX_EMPTY};
}

void import_nodes(Importer *importer) {
    ModelScene *scene = importer->scene;
    importer->axes = import_matrix(importer, scene->axes);
    PlacedNode *nodes = importer->nodes =
        scene_alloc(scene, (size_t)scene->nodes.count, sizeof *nodes);
    find_needs(importer);
    int least = least_need_that_fits(importer), count = 1;
    AssetBone *bones = isolated_alloc(importer->job, MOST_ASSET_BONES + 1, sizeof *bones);
    bones[0] = (AssetBone){isolated_text(importer->job, ""), -1, TRANSFORM_IDENTITY,
                           TRANSFORM_IDENTITY, BOX_EMPTY};
    importer->bone_nodes[0] = -1;
    for (int i = 0; i < scene->nodes.count; i++) {
        nodes[i].local = import_matrix(importer, scene->nodes.items[i].matrix);
        nodes[i].global = affine_mul(*parent_place(importer, i), nodes[i].local);
        nodes[i].bone = i ? nodes[scene->nodes.items[i].parent].bone : 0;
        if (nodes[i].need < least)
            continue;
        bones[count] = bone_of(importer, i, bones, count);
        importer->bone_nodes[count] = i;
        nodes[i].bone = count++;
    }
    importer->asset->bones = bones;
    importer->asset->bone_count = count;
}
