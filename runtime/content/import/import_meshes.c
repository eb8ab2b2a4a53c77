/* Makes a Piece of each mesh of each node. */
#include "content/import/importer.h"
#include <stdlib.h>

enum { MOST_JOINTS = 256 };

/* The strongest pulls on one vertex, strongest first. */
typedef struct {
    float weights[VERTEX_JOINTS];
    uint8_t joints[VERTEX_JOINTS];
} Pulls;

static Joint joint_on(const Importer *importer, const SceneNode *node, Affine to_file) {
    import_check_finite(importer, affine_size(&to_file) + vec3_length(to_file.origin));
    Transform place = importer->asset->bones[node->bone].place;
    return (Joint){node->bone,
                   affine_mul(affine_from(transform_inverse(place), (Vec3){1, 1, 1}), to_file)};
}

static void add_pull(Pulls *pulls, uint8_t joint, float weight) {
    for (int i = VERTEX_JOINTS - 1; i >= 0 && weight > pulls->weights[i]; i--) {
        if (i < VERTEX_JOINTS - 1) {
            pulls->weights[i + 1] = pulls->weights[i];
            pulls->joints[i + 1] = pulls->joints[i];
        }
        pulls->weights[i] = weight;
        pulls->joints[i] = joint;
    }
}

/* Joint 0 is the node itself, which takes any vertex that no bone pulls. */
static void read_joints(const Importer *importer, const SceneNode *node, const struct aiMesh *mesh,
                        Piece *piece, Pulls *pulls) {
    Joint *joints = isolated_alloc(importer->job, mesh->mNumBones + (size_t)1, sizeof *joints);
    int count = 0;
    joints[count++] = joint_on(importer, node, node->global);
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        int index = import_find_node(importer, &bone->mName);
        if (index < 0 || !import_has_weight(bone))
            continue;
        if (count == MOST_JOINTS)
            isolated_fail(importer->job, "a mesh follows more than %d bones", MOST_ASSET_BONES);
        const SceneNode *carrier = &importer->nodes.items[index];
        joints[count] =
            joint_on(importer, carrier,
                     affine_mul(carrier->global, import_matrix(importer, &bone->mOffsetMatrix)));
        for (unsigned j = 0; j < bone->mNumWeights; j++)
            if (bone->mWeights[j].mVertexId < mesh->mNumVertices)
                add_pull(&pulls[bone->mWeights[j].mVertexId], count, bone->mWeights[j].mWeight);
        count++;
    }
    piece->joints = joints;
    piece->joint_count = count;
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

static Vertex vertex_of(const Importer *importer, const struct aiMesh *mesh, unsigned index) {
    Vec3 at = vec3_scale(import_direction(mesh->mVertices[index]), importer->unit);
    Vec3 normal = mesh->mNormals ? import_direction(mesh->mNormals[index]) : (Vec3){0, 0, 1};
    struct aiVector3D uv =
        mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][index] : (struct aiVector3D){0};
    /* Exporters leave these undefined on slivers, which is no reason to refuse a model. */
    if (!isfinite(vec3_length(normal)))
        normal = (Vec3){0, 0, 1};
    if (!isfinite(uv.x + uv.y))
        uv = (struct aiVector3D){0};
    struct aiColor4D color =
        mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    return (Vertex){{at.x, at.y, at.z},
                    {normal.x, normal.y, normal.z},
                    {uv.x, 1 - uv.y},
                    .color = {byte_of(color.r), byte_of(color.g), byte_of(color.b), 255}};
}

/* Returns whether the piece is mirrored by its nodes. */
static bool read_vertices(const Importer *importer, const SceneNode *node,
                          const struct aiMesh *mesh, Piece *piece) {
    Pulls *pulls = memory_alloc(mesh->mNumVertices * sizeof *pulls);
    read_joints(importer, node, mesh, piece, pulls);
    Affine rest[MOST_JOINTS];
    asset_rest_joints(importer->asset, piece, rest);
    Vertex *vertices = isolated_alloc(importer->job, mesh->mNumVertices, sizeof *vertices);
    AssetBone *bones = (AssetBone *)importer->asset->bones;
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        vertices[i] = vertex_of(importer, mesh, i);
        set_weights(&vertices[i], &pulls[i]);
        Vec3 place = asset_round(import_checked(importer, asset_vertex_place(&vertices[i], rest)));
        AssetBone *bone = &bones[piece->joints[vertices[i].joints[0]].bone];
        bone->flesh = box_with(bone->flesh, place);
        piece->box = box_with(piece->box, place);
    }
    free(pulls);
    piece->vertices = vertices;
    piece->vertex_count = (int)mesh->mNumVertices;
    return affine_mirrors(&rest[vertices[0].joints[0]]);
}

/* The change of axes is itself a mirroring, so corners are reversed unless another undoes it. */
static void read_triangles(const Importer *importer, const struct aiMesh *mesh, bool mirrored,
                           Piece *piece) {
    uint32_t *indices = isolated_alloc(importer->job, mesh->mNumFaces, 3 * sizeof *indices);
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (int corner = 0; corner < 3 && face->mNumIndices == 3; corner++) {
            uint32_t index = face->mIndices[mirrored ? corner : 2 - corner];
            if (index >= mesh->mNumVertices)
                isolated_fail(importer->job, "a triangle names a vertex that is not there");
            indices[piece->index_count++] = index;
        }
    }
    piece->indices = indices;
}

static bool has_triangles(const struct aiMesh *mesh) {
    for (unsigned i = 0; i < mesh->mNumFaces && mesh->mNumVertices > 0; i++)
        if (mesh->mFaces[i].mNumIndices == 3)
            return true;
    return false;
}

static const struct aiMesh *mesh_of(const Importer *importer, const SceneNode *node, unsigned at) {
    const struct aiScene *scene = importer->scene;
    unsigned index = node->node->mMeshes[at];
    if (index >= scene->mNumMeshes || scene->mMeshes[index]->mMaterialIndex >= scene->mNumMaterials)
        isolated_fail(importer->job, "it names a mesh or material that is not there");
    return scene->mMeshes[index];
}

void import_meshes(Importer *importer) {
    const SceneNode *first = importer->nodes.items + 1, *end = first + importer->nodes.count - 1;
    size_t meshes = 0, triangles = 0;
    for (const SceneNode *node = first; node < end; node++)
        for (unsigned i = 0; i < node->node->mNumMeshes; i++, meshes++)
            triangles += mesh_of(importer, node, i)->mNumFaces;
    if (triangles > MOST_TRIANGLES)
        isolated_fail(importer->job, "it has %zu triangles, but the limit is %d", triangles,
                      MOST_TRIANGLES);
    Asset *asset = importer->asset;
    Piece *pieces = isolated_alloc(importer->job, meshes, sizeof *pieces);
    asset->pieces = pieces;
    for (const SceneNode *node = first; node < end; node++)
        for (unsigned i = 0; i < node->node->mNumMeshes; i++) {
            const struct aiMesh *mesh = mesh_of(importer, node, i);
            if (!has_triangles(mesh))
                continue;
            Piece *piece = &pieces[asset->piece_count++];
            *piece = (Piece){isolated_text(importer->job, node->node->mName.data),
                             (int)mesh->mMaterialIndex, .box = BOX_EMPTY};
            read_triangles(importer, mesh, read_vertices(importer, node, mesh, piece), piece);
        }
}
