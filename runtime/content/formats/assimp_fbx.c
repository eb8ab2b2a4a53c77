#include "base/maths/affine.h"
#include "content/formats/assimp.h"

static Affine affine_of(const float matrix[16]) {
    return (Affine){vec3_from_floats(matrix), vec3_from_floats(matrix + 4),
                    vec3_from_floats(matrix + 8), vec3_from_floats(matrix + 12)};
}

/* The vector that `a` takes to `v`, by Cramer's rule. */
static Vec3 undo(const Affine *a, Vec3 v) {
    Vec3 x = vec3_cross(a->y, a->z), y = vec3_cross(a->z, a->x), z = vec3_cross(a->x, a->y);
    return vec3_scale((Vec3){vec3_dot(x, v), vec3_dot(y, v), vec3_dot(z, v)},
                      1 / vec3_dot(x, a->x));
}

/* Assimp 5.4 binds a mesh as if it stood where its parent stands in its own parent. */
static void mend_binds(const ModelScene *scene, SceneMesh *mesh) {
    const SceneNode *nodes = scene->nodes.items;
    Affine taken = affine_of(nodes[nodes[mesh->node].parent].matrix), place = AFFINE_IDENTITY;
    for (int node = mesh->node; node >= 0; node = nodes[node].parent)
        place = affine_mul(affine_of(nodes[node].matrix), place);
    Affine change = {undo(&taken, place.x), undo(&taken, place.y), undo(&taken, place.z),
                     undo(&taken, vec3_sub(place.origin, taken.origin))};
    for (SceneJoint *joint = mesh->joints; joint < mesh->joints + mesh->joint_count; joint++) {
        Affine bind = affine_mul(affine_of(joint->bind), change);
        const Vec3 columns[] = {bind.x, bind.y, bind.z, bind.origin};
        for (size_t i = 0; i < 4; i++)
            memcpy(&joint->bind[4 * i], (float[]){columns[i].x, columns[i].y, columns[i].z},
                   3 * sizeof(float));
    }
}

void assimp_mend_fbx(ModelScene *scene) {
    /* From 5.4 it turns the root to the file's axes, which the scene's `axes` do already. */
    memcpy(scene->nodes.items[0].matrix, (float[])MATRIX_IDENTITY, sizeof(float[16]));
    if (!text_starts_with(ASSIMP_VERSION_TEXT, "5.4."))
        return;
    for (int i = 0; i < scene->meshes.count; i++)
        if (scene->meshes.items[i].node > 0)
            mend_binds(scene, &scene->meshes.items[i]);
}
