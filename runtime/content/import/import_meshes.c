/* Makes a Piece of each of a scene's meshes. */
#include "content/import/importer.h"
#include <stdlib.h>

enum { MOST_JOINTS = 256 };

/* The strongest pulls on one vertex, strongest first. */
typedef struct {
    float weights[VERTEX_JOINTS];
    uint8_t joints[VERTEX_JOINTS];
} Pulls;

static Joint joint_on(const Importer *importer, const PlacedNode *node, Affine to_file) {
    import_check_finite(importer, affine_size(&to_file) + vec3_length(to_file.origin));
    Transform place = importer->asset->bones[node->bone].place;
    return (Joint){node->bone,
                   affine_mul(affine_from(transform_inverse(place), (Vec3){1, 1, 1}), to_file)};
}

/* Of two that are as strong, the earlier joint comes first. */
static void add_pull(Pulls *pulls, uint8_t joint, float weight) {
    for (int i = VERTEX_JOINTS - 1; i >= 0; i--) {
        if (weight < pulls->weights[i] ||
            (weight == pulls->weights[i] && joint >= pulls->joints[i]))
            return;
        if (i < VERTEX_JOINTS - 1) {
            pulls->weights[i + 1] = pulls->weights[i];
            pulls->joints[i + 1] = pulls->joints[i];
        }
        pulls->weights[i] = weight;
        pulls->joints[i] = joint;
    }
}

/* Joint 0 is the mesh's own node, which takes any vertex that no bone pulls. Returns the piece's
   number for each of the mesh's joints, or 0 for one that it does without. */
static const uint8_t *read_joints(const Importer *importer, const SceneMesh *mesh, Piece *piece) {
    Joint *joints = isolated_alloc(importer->job, mesh->joint_count + (size_t)1, sizeof *joints);
    uint8_t *numbers = scene_alloc(importer->scene, (size_t)mesh->joint_count, 1);
    const PlacedNode *own = &importer->nodes[mesh->node];
    int count = 0;
    joints[count++] = joint_on(importer, own, own->global);
    for (int i = 0; i < mesh->joint_count; i++) {
        const SceneJoint *joint = &mesh->joints[i];
        if (joint->node < 0 && joint->pulls)
            scene_pass_over(importer->scene, "joints that are not in its scene");
        if (joint->node < 0 || !joint->pulls)
            continue;
        if (count == MOST_JOINTS)
            isolated_fail(importer->job, "a mesh follows more than %d bones", MOST_ASSET_BONES);
        const PlacedNode *carrier = &importer->nodes[joint->node];
        numbers[i] = (uint8_t)count;
        joints[count++] = joint_on(
            importer, carrier, affine_mul(carrier->global, import_matrix(importer, joint->bind)));
    }
    piece->joints = joints;
    piece->joint_count = count;
    return numbers;
}

/* By vertex, for the caller to free. */
static Pulls *read_pulls(const Importer *importer, const SceneMesh *mesh, const uint8_t *numbers) {
    Pulls *pulls = memory_alloc((size_t)mesh->vertex_count * sizeof *pulls);
    for (int i = 0; i < mesh->influences.count; i++) {
        Influence influence = mesh->influences.items[i];
        Pulls *own = &pulls[influence.vertex];
        if (!numbers[influence.joint])
            continue;
        if (own->weights[VERTEX_JOINTS - 1] > 0)
            scene_pass_over(importer->scene, "all but the %d strongest joints of a vertex",
                            VERTEX_JOINTS);
        add_pull(own, numbers[influence.joint], influence.weight);
    }
    return pulls;
}

/* Files often have weights that do not add up to 1. */
static void set_weights(Vertex *vertex, const Pulls *pulls) {
    double total = 0;
    for (int i = 0; i < VERTEX_JOINTS; i++)
        total += pulls->weights[i];
    vertex->weights[0] = 255;
    memcpy(vertex->joints, pulls->joints, sizeof vertex->joints);
    for (int i = 1; i < VERTEX_JOINTS && total > 0 && isfinite(total); i++) {
        vertex->weights[i] = (uint8_t)round(pulls->weights[i] / total * 255);
        vertex->weights[0] -= vertex->weights[i];
    }
}

static uint8_t byte_of(float share) {
    return (uint8_t)round(clamp(share, 0, 1) * 255);
}

static Vertex vertex_of(const Importer *importer, const SceneVertex *vertex) {
    Vec3 at =
        vec3_scale(import_direction(vec3_from_floats(vertex->position)), importer->scene->unit);
    Vec3 normal = import_direction(vec3_from_floats(vertex->normal));
    /* Exporters leave these undefined on slivers, which is no reason to refuse a model. */
    if (!isfinite(vec3_length(normal)))
        normal = (Vec3){0};
    bool has_uv = isfinite(vertex->uv[0] + vertex->uv[1]);
    const float *color = vertex->color;
    return (Vertex){
        {at.x, at.y, at.z},
        {normal.x, normal.y, normal.z},
        {has_uv ? vertex->uv[0] : 0, has_uv ? vertex->uv[1] : 0},
        .color = {byte_of(color[0]), byte_of(color[1]), byte_of(color[2]), byte_of(color[3])}};
}

/* Returns whether the piece is mirrored by its nodes. */
static bool read_vertices(const Importer *importer, const SceneMesh *mesh, Piece *piece) {
    Pulls *pulls = read_pulls(importer, mesh, read_joints(importer, mesh, piece));
    Affine rest[MOST_JOINTS];
    asset_rest_joints(importer->asset, piece, rest);
    Vertex *vertices = isolated_alloc(importer->job, (size_t)mesh->vertex_count, sizeof *vertices);
    AssetBone *bones = (AssetBone *)importer->asset->bones;
    for (int i = 0; i < mesh->vertex_count; i++) {
        vertices[i] = vertex_of(importer, &mesh->vertices[i]);
        set_weights(&vertices[i], &pulls[i]);
        Vec3 place = asset_round(import_checked(importer, asset_vertex_place(&vertices[i], rest)));
        AssetBone *bone = &bones[piece->joints[vertices[i].joints[0]].bone];
        bone->flesh = box_with(bone->flesh, place);
        piece->box = box_with(piece->box, place);
    }
    free(pulls);
    piece->vertices = vertices;
    piece->vertex_count = mesh->vertex_count;
    return affine_mirrors(&rest[vertices[0].joints[0]]);
}

/* The change of axes is itself a mirroring, so corners are reversed unless another undoes it. */
static void read_triangles(const Importer *importer, const SceneMesh *mesh, bool mirrored,
                           Piece *piece) {
    uint32_t *indices = isolated_alloc(importer->job, (size_t)mesh->indices.count, sizeof *indices);
    for (int i = 0; i < mesh->indices.count; i += 3)
        for (int corner = 0; corner < 3; corner++)
            indices[i + corner] = mesh->indices.items[i + (mirrored ? corner : 2 - corner)];
    piece->indices = indices;
    piece->index_count = mesh->indices.count;
}

void import_meshes(Importer *importer) {
    const ModelScene *scene = importer->scene;
    Asset *asset = importer->asset;
    Piece *pieces = isolated_alloc(importer->job, (size_t)scene->meshes.count, sizeof *pieces);
    asset->pieces = pieces;
    for (int i = 0; i < scene->meshes.count; i++) {
        const SceneMesh *mesh = &scene->meshes.items[i];
        if (mesh->indices.count == 0)
            continue;
        Piece *piece = &pieces[asset->piece_count++];
        *piece = (Piece){isolated_text(importer->job, scene->nodes.items[mesh->node].name),
                         mesh->material, .box = BOX_EMPTY};
        read_triangles(importer, mesh, read_vertices(importer, mesh, piece), piece);
    }
}
