/* Makes a SceneMesh of each primitive. */
#include "content/formats/gltf.h"
#include <stdlib.h>

enum { MODE_TRIANGLES = 4, MODE_STRIP, MODE_FAN };

/* Two sets of joints are read, so that the strongest four of eight can be kept. */
enum { POSITION, NORMAL, TEXCOORD, COLOR, JOINTS, WEIGHTS, MORE_JOINTS, MORE_WEIGHTS, ATTRIBUTES };

static void copy_row(float *target, GltfRows rows, int index) {
    for (int i = 0; i < rows.width; i++)
        target[i] = (float)rows.numbers[(size_t)index * rows.width + i];
}

static void read_vertices(ModelScene *scene, SceneMesh *mesh, const GltfAttribute *attributes,
                          const GltfMapping *mapping) {
    mesh->vertex_count = attributes[POSITION].rows.count;
    mesh->vertices = scene_alloc(scene, (size_t)mesh->vertex_count, sizeof *mesh->vertices);
    for (int i = 0; i < mesh->vertex_count; i++) {
        SceneVertex *vertex = &mesh->vertices[i];
        *vertex = (SceneVertex){.color = {1, 1, 1, 1}};
        copy_row(vertex->position, attributes[POSITION].rows, i);
        copy_row(vertex->normal, attributes[NORMAL].rows, i);
        copy_row(vertex->color, attributes[COLOR].rows, i);
        float uv[2] = {0};
        copy_row(uv, attributes[TEXCOORD].rows, i);
        for (int axis = 0; axis < 2; axis++) {
            const double *row = mapping->rows[axis];
            vertex->uv[axis] = (float)(row[0] * uv[0] + row[1] * uv[1] + row[2]);
        }
    }
}

/* With no indices, the vertices are taken in order. */
static void read_triangles(ModelScene *scene, SceneMesh *mesh, GltfRows indices, int mode) {
    int count = indices.width ? indices.count : mesh->vertex_count;
    if (mode == MODE_TRIANGLES && count % 3 != 0)
        scene_pass_over(scene, "corners that make no whole triangle");
    for (int i = 0; i < count - 2; i += mode == MODE_TRIANGLES ? 3 : 1) {
        int odd = mode == MODE_STRIP ? i % 2 : 0;
        const int at[3] = {mode == MODE_FAN ? 0 : i + odd, i + 1 - odd, i + 2};
        uint32_t corners[3];
        for (int corner = 0; corner < 3; corner++) {
            double index = indices.width ? indices.numbers[at[corner]] : at[corner];
            corners[corner] = index >= 0 && index < UINT32_MAX ? (uint32_t)index : UINT32_MAX;
        }
        scene_add_triangle(scene, mesh, corners);
    }
}

static void read_joints(Gltf *gltf, GltfValue skin, SceneMesh *mesh) {
    GltfList joints = gltf_list(skin, "joints");
    GltfRows binds = gltf_rows(gltf, skin, "inverseBindMatrices", 16, 16);
    if (binds.width && binds.count < joints.count)
        gltf_fail(skin, NULL, "has fewer inverseBindMatrices than joints");
    mesh->joint_count = joints.count;
    mesh->joints = scene_alloc(gltf->scene, (size_t)joints.count, sizeof *mesh->joints);
    for (int i = 0; i < joints.count; i++) {
        int node = gltf_index(joints.items[i], NULL, gltf->nodes, GLTF_REQUIRED);
        mesh->joints[i] = (SceneJoint){gltf->scene_nodes[node], .bind = MATRIX_IDENTITY};
        copy_row(mesh->joints[i].bind, binds, i);
    }
    free(binds.numbers);
}

static void read_influences(ModelScene *scene, SceneMesh *mesh, GltfRows joints, GltfRows weights) {
    for (size_t i = 0; joints.width && weights.width && i < (size_t)mesh->vertex_count * 4; i++) {
        double joint = joints.numbers[i], weight = weights.numbers[i];
        if (joint >= 0 && joint < mesh->joint_count)
            scene_add_influence(mesh, (Influence){(int)(i / 4), (int)joint, (float)weight});
        else if (weight > 0)
            scene_pass_over(scene, "weights for joints that are not there");
    }
}

/* Returns the indices. */
static GltfRows read_attributes(Gltf *gltf, GltfValue primitive, GltfAttribute *attributes) {
    GltfValue named = gltf_child(primitive, "attributes");
    GltfRows indices = gltf_extension(primitive, GLTF_DRACO).json
                           ? gltf_decompress(gltf, primitive, attributes, ATTRIBUTES)
                           : gltf_rows(gltf, primitive, "indices", 1, 1);
    for (GltfAttribute *each = attributes; each < attributes + ATTRIBUTES; each++) {
        if (!each->rows.width)
            each->rows = gltf_rows(gltf, named, each->name, each->least_width, each->most_width);
        if (each->rows.width && each->rows.count != attributes[POSITION].rows.count) {
            scene_pass_over(gltf->scene, "a %s that is not as long as its POSITION", each->name);
            each->rows.width = 0;
        }
    }
    if (gltf_child(named, "JOINTS_2").json)
        scene_pass_over(gltf->scene, "JOINTS_2 and later sets of joints");
    return indices;
}

static void add_primitive(Gltf *gltf, GltfValue primitive, int node, int skin) {
    ModelScene *scene = gltf->scene;
    int mode = gltf_whole(primitive, "mode", MODE_TRIANGLES);
    if (mode > MODE_FAN)
        gltf_fail(primitive, "mode", "is not a kind of primitive");
    if (mode < MODE_TRIANGLES) {
        scene_pass_over(scene, "points and lines");
        return;
    }
    if (gltf_list(primitive, "targets").count > 0)
        scene_pass_over(scene, "morph targets");
    SceneMesh mesh = {node, .material = gltf_material(gltf, primitive)};
    const GltfMapping *mapping = &gltf->mappings[mesh.material];
    const char *coordinates = scene_text(scene, "TEXCOORD_%d", mapping->set);
    GltfAttribute attributes[ATTRIBUTES] = {{"POSITION", 3, 3, {0}},  {"NORMAL", 3, 3, {0}},
                                            {coordinates, 2, 2, {0}}, {"COLOR_0", 3, 4, {0}},
                                            {"JOINTS_0", 4, 4, {0}},  {"WEIGHTS_0", 4, 4, {0}},
                                            {"JOINTS_1", 4, 4, {0}},  {"WEIGHTS_1", 4, 4, {0}}};
    GltfRows indices = read_attributes(gltf, primitive, attributes);
    if (mapping->set >= 0 && !attributes[TEXCOORD].rows.width)
        scene_pass_over(scene, "a texture whose mesh has no %s", coordinates);
    read_vertices(scene, &mesh, attributes, mapping);
    bool is_compressed = gltf_extension(primitive, GLTF_DRACO).json;
    read_triangles(scene, &mesh, indices, is_compressed ? MODE_TRIANGLES : mode);
    if (skin >= 0) {
        read_joints(gltf, gltf->skins.items[skin], &mesh);
        read_influences(scene, &mesh, attributes[JOINTS].rows, attributes[WEIGHTS].rows);
        read_influences(scene, &mesh, attributes[MORE_JOINTS].rows, attributes[MORE_WEIGHTS].rows);
    }
    list_push(&scene->meshes, mesh);
    free(indices.numbers);
    for (int i = 0; i < ATTRIBUTES; i++)
        free(attributes[i].rows.numbers);
}

void gltf_add_meshes(Gltf *gltf, GltfValue node, int index) {
    GltfValue mesh = gltf->meshes.items[gltf_index(node, "mesh", gltf->meshes, GLTF_REQUIRED)];
    GltfList primitives = gltf_list(mesh, "primitives");
    int skin = gltf_index(node, "skin", gltf->skins, -1);
    for (int i = 0; i < primitives.count; i++)
        add_primitive(gltf, primitives.items[i], index, skin);
}
