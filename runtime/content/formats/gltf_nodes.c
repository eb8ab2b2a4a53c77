/* Walks the tree of a glTF's scene. Matrices are worked in floats, as the file's numbers are, and
   recordings depend on their last bits. */
#include "content/formats/gltf.h"
#include <stdlib.h>

#define INSTANCING "EXT_mesh_gpu_instancing"

/* A position, a rotation and a scale, by TrackPath. */
typedef struct {
    float values[TRACK_PATH_COUNT][4];
} NodeParts;

static const NodeParts UNMOVED = {{{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}}};

static void compose(const NodeParts *parts, float *matrix) {
    const float *turn = parts->values[TRACK_ROTATION];
    float x = turn[0], y = turn[1], z = turn[2], w = turn[3];
    const float axes[3][3] = {{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                              {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                              {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            matrix[4 * column + row] = axes[column][row] * parts->values[TRACK_SCALE][column] + 0;
        matrix[12 + row] = parts->values[TRACK_POSITION][row] + 0;
    }
}

static void read_place(GltfValue value, SceneNode *node) {
    static const double start = 0;
    if (gltf_numbers(value, "matrix", node->matrix, 16))
        return;
    NodeParts *parts = scene_alloc(value.scene, 1, sizeof *parts);
    *parts = UNMOVED;
    gltf_numbers(value, "translation", parts->values[TRACK_POSITION], 3);
    gltf_numbers(value, "rotation", parts->values[TRACK_ROTATION], 4);
    bool has_scale = gltf_numbers(value, "scale", parts->values[TRACK_SCALE], 3);
    compose(parts, node->matrix);
    /* A rotation that is a little off unit length stretches the node at rest, and so in clips. */
    for (size_t i = 0; !has_scale && i < 3; i++) {
        const float *axis = &node->matrix[4 * i];
        parts->values[TRACK_SCALE][i] =
            sqrtf(axis[0] * axis[0] + axis[1] * axis[1] + axis[2] * axis[2]);
    }
    const NodeParts *kept = parts;
    for (TrackPath path = 0; path < TRACK_PATH_COUNT; path++)
        node->parts[path] = (SceneTrack){-1, path, KEYS_LINEAR, &start, &kept->values[path], 1};
}

/* A file may have anything as its extras. */
static const char *read_properties(GltfValue node) {
    const cJSON *extras = cJSON_GetObjectItemCaseSensitive(node.json, "extras");
    for (int i = 0; i < EMPTY_KIND_COUNT && cJSON_IsObject(extras); i++)
        if (cJSON_GetObjectItemCaseSensitive(extras, empty_keys[i]))
            return region_adopt(&node.scene->region, cJSON_PrintUnformatted(extras), free);
    return NULL;
}

/* Each is a node of its own below `parent`, with its name. */
static void add_instances(Gltf *gltf, GltfValue attributes, int parent) {
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    ModelScene *scene = gltf->scene;
    GltfRows rows[TRACK_PATH_COUNT];
    int count = -1;
    for (TrackPath path = 0; path < TRACK_PATH_COUNT; path++) {
        int width = path == TRACK_ROTATION ? 4 : 3;
        rows[path] = gltf_rows(gltf, attributes, keys[path], width, width);
        if (rows[path].width && count >= 0 && rows[path].count != count)
            gltf_fail(attributes, NULL, "have different counts");
        count = rows[path].width ? rows[path].count : count;
    }
    for (int i = 0; i < (count < 0 ? 1 : count); i++) {
        NodeParts parts = UNMOVED;
        for (TrackPath path = 0; path < TRACK_PATH_COUNT; path++)
            for (int part = 0; part < rows[path].width; part++)
                parts.values[path][part] =
                    (float)rows[path].numbers[(size_t)i * rows[path].width + part];
        SceneNode node = {scene->nodes.items[parent].name, parent, MATRIX_IDENTITY,
                          .has_mesh = true};
        compose(&parts, node.matrix);
        list_push(&scene->nodes, node);
    }
    for (TrackPath path = 0; path < TRACK_PATH_COUNT; path++)
        free(rows[path].numbers);
}

/* A node of the scene that shows the mesh of a node of the file. */
typedef struct {
    GltfValue node;
    int index;
} MeshUse;

typedef LIST(MeshUse) MeshUses;

static void add_node(Gltf *gltf, GltfValue reference, int parent, MeshUses *uses) {
    ModelScene *scene = gltf->scene;
    int number = gltf_index(reference, NULL, gltf->nodes, GLTF_REQUIRED);
    GltfValue value = gltf->nodes.items[number];
    if (gltf->scene_nodes[number] >= 0)
        gltf_fail(value, NULL, "has two parents, or is within itself");
    int index = gltf->scene_nodes[number] = scene->nodes.count;
    const char *name = gltf_text(value, "name", "");
    SceneNode node = {name[0] ? name : value.place, parent, MATRIX_IDENTITY,
                      .has_mesh = gltf_child(value, "mesh").json != NULL,
                      .properties = read_properties(value)};
    read_place(value, &node);
    list_push(&scene->nodes, node);
    GltfValue instances = gltf_child(gltf_extension(value, INSTANCING), "attributes");
    if (node.has_mesh && instances.json)
        add_instances(gltf, instances, index);
    for (int i = instances.json ? index + 1 : index; node.has_mesh && i < scene->nodes.count; i++)
        list_push(uses, (MeshUse){value, i});
    GltfList children = gltf_list(value, "children");
    for (int i = 0; i < children.count; i++)
        add_node(gltf, children.items[i], index, uses);
}

static GltfList roots_of(const Gltf *gltf) {
    GltfList scenes = gltf_list(gltf->root, "scenes");
    if (scenes.count == 0)
        isolated_fail(gltf->scene->job, "it has no scene");
    if (scenes.count > 1)
        scene_pass_over(gltf->scene, "scenes other than its main one");
    return gltf_list(scenes.items[gltf_index(gltf->root, "scene", scenes, 0)], "nodes");
}

bool gltf_read(ModelScene *scene, const Source *file) {
    Gltf gltf;
    if (!gltf_open(&gltf, scene, file))
        return false;
    GltfList roots = roots_of(&gltf);
    if (roots.count != 1)
        list_push(&scene->nodes, (SceneNode){"ROOT", -1, .matrix = MATRIX_IDENTITY});
    /* Meshes wait until every joint has its node. */
    MeshUses uses = {0};
    for (int i = 0; i < roots.count; i++)
        add_node(&gltf, roots.items[i], roots.count == 1 ? -1 : 0, &uses);
    for (int i = 0; i < uses.count; i++)
        gltf_add_meshes(&gltf, uses.items[i].node, uses.items[i].index);
    free(uses.items);
    gltf_add_clips(&gltf);
    return true;
}
