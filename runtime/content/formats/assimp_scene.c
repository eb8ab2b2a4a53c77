/* From Assimp's nodes, meshes and animations to a ModelScene. */
#include "content/formats/assimp.h"
#include "content/formats/polygon.h"
#include <stdlib.h>

typedef struct {
    ModelScene *scene;
    const struct aiScene *theirs;
    LIST(const struct aiNode *) nodes; /* as the scene's */
} Conversion;

static void copy_matrix(float *matrix, const struct aiMatrix4x4 *theirs) {
    float rows[16];
    memcpy(rows, theirs, sizeof rows);
    for (int i = 0; i < 16; i++)
        matrix[i] = rows[i % 4 * 4 + i / 4];
}

static double setting(const struct aiScene *theirs, const char *key, double fallback) {
    const struct aiMetadata *settings = theirs->mMetaData;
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
static void read_frame(ModelScene *scene, const struct aiScene *theirs) {
    static const char *const keys[3][2] = {
        {"CoordAxis", "CoordAxisSign"}, {"UpAxis", "UpAxisSign"}, {"FrontAxis", "FrontAxisSign"}};
    scene->unit = setting(theirs, "UnitScaleFactor", scene->unit);
    if (!(scene->unit > 0))
        isolated_fail(scene->job, "its unit is %g cm, which is not a length", scene->unit);
    float axes[16] = {0};
    int used = 0;
    for (int row = 0; row < 3; row++) {
        int axis = (int)clamp(setting(theirs, keys[row][0], row), 0, 2);
        axes[4 * axis + row] = setting(theirs, keys[row][1], 1) < 0 ? -1 : 1;
        used |= 1 << axis;
    }
    if (used == 7)
        memcpy(scene->axes, axes, sizeof axes);
}

static void add_node(Conversion *conversion, const struct aiNode *theirs, int parent) {
    SceneNode node = {theirs->mName.data, parent, .has_mesh = theirs->mNumMeshes > 0};
    copy_matrix(node.matrix, &theirs->mTransformation);
    int index = conversion->nodes.count;
    list_push(&conversion->scene->nodes, node);
    list_push(&conversion->nodes, theirs);
    for (unsigned i = 0; i < theirs->mNumChildren; i++)
        add_node(conversion, theirs->mChildren[i], index);
}

/* A bone and a mesh often share a name, and it is the bone that is meant. */
static int find_node(const ModelScene *scene, const struct aiString *name) {
    int found = -1;
    for (int i = 0; i < scene->nodes.count; i++) {
        if (strcmp(scene->nodes.items[i].name, name->data) != 0)
            continue;
        if (!scene->nodes.items[i].has_mesh)
            return i;
        found = found < 0 ? i : found;
    }
    return found;
}

static SceneVertex vertex_of(const struct aiMesh *mesh, unsigned index) {
    struct aiVector3D at = mesh->mVertices[index], none = {0};
    struct aiVector3D normal = mesh->mNormals ? mesh->mNormals[index] : none;
    struct aiVector3D uv = mesh->mTextureCoords[0] ? mesh->mTextureCoords[0][index] : none;
    struct aiColor4D color =
        mesh->mColors[0] ? mesh->mColors[0][index] : (struct aiColor4D){1, 1, 1, 1};
    return (SceneVertex){{at.x, at.y, at.z},
                         {normal.x, normal.y, normal.z},
                         {uv.x, 1 - uv.y},
                         {color.r, color.g, color.b, 1}};
}

static void add_face(ModelScene *scene, SceneMesh *mesh, const struct aiFace *face) {
    int count = (int)face->mNumIndices;
    if (count < 3) {
        scene_pass_over(scene, "points and lines");
        return;
    }
    Vec3 *corners = memory_alloc((size_t)count * sizeof *corners);
    for (int i = 0; i < count; i++) {
        if (face->mIndices[i] >= (unsigned)mesh->vertex_count)
            isolated_fail(scene->job, "a face names a vertex that is not there");
        corners[i] = vec3_from_floats(mesh->vertices[face->mIndices[i]].position);
    }
    PolygonTriangle *triangles = memory_alloc((size_t)count * sizeof *triangles);
    if (!polygon_split(corners, count, triangles))
        scene_pass_over(scene, "the exact outline of faces that cross themselves");
    for (int i = 0; i < count - 2; i++) {
        const int *at = triangles[i].corners;
        scene_add_triangle(
            scene, mesh,
            (uint32_t[]){face->mIndices[at[0]], face->mIndices[at[1]], face->mIndices[at[2]]});
    }
    free(triangles);
    free(corners);
}

static void read_joints(ModelScene *scene, SceneMesh *mesh, const struct aiMesh *theirs) {
    mesh->joint_count = (int)theirs->mNumBones;
    mesh->joints = scene_alloc(scene, theirs->mNumBones, sizeof *mesh->joints);
    for (int i = 0; i < mesh->joint_count; i++) {
        const struct aiBone *bone = theirs->mBones[i];
        mesh->joints[i].node = find_node(scene, &bone->mName);
        copy_matrix(mesh->joints[i].bind, &bone->mOffsetMatrix);
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            struct aiVertexWeight pull = bone->mWeights[j];
            if (pull.mVertexId < theirs->mNumVertices)
                scene_add_influence(mesh, (Influence){(int)pull.mVertexId, i, pull.mWeight});
        }
    }
}

static void add_mesh(const Conversion *conversion, int node, unsigned index) {
    ModelScene *scene = conversion->scene;
    const struct aiScene *whole = conversion->theirs;
    if (index >= whole->mNumMeshes || whole->mMeshes[index]->mMaterialIndex >= whole->mNumMaterials)
        isolated_fail(scene->job, "it names a mesh or material that is not there");
    const struct aiMesh *theirs = whole->mMeshes[index];
    SceneMesh mesh = {node, (int)theirs->mMaterialIndex,
                      scene_alloc(scene, theirs->mNumVertices, sizeof(SceneVertex)),
                      .vertex_count = (int)theirs->mNumVertices};
    for (unsigned i = 0; i < theirs->mNumVertices; i++)
        mesh.vertices[i] = vertex_of(theirs, i);
    for (unsigned i = 0; i < theirs->mNumFaces; i++)
        add_face(scene, &mesh, &theirs->mFaces[i]);
    read_joints(scene, &mesh, theirs);
    if (theirs->mNumAnimMeshes > 0)
        scene_pass_over(scene, "morph targets");
    list_push(&scene->meshes, mesh);
}

static SceneTrack track_of(ModelScene *scene, const struct aiNodeAnim *channel, TrackPath path) {
    const unsigned counts[] = {channel->mNumPositionKeys, channel->mNumRotationKeys,
                               channel->mNumScalingKeys};
    double *ticks = scene_alloc(scene, counts[path], sizeof *ticks);
    float(*values)[4] = scene_alloc(scene, counts[path], sizeof *values);
    for (unsigned i = 0; i < counts[path]; i++)
        if (path == TRACK_ROTATION) {
            struct aiQuaternion turn = channel->mRotationKeys[i].mValue;
            ticks[i] = channel->mRotationKeys[i].mTime;
            memcpy(values[i], (float[]){turn.x, turn.y, turn.z, turn.w}, sizeof *values);
        } else {
            struct aiVectorKey key =
                path == TRACK_SCALE ? channel->mScalingKeys[i] : channel->mPositionKeys[i];
            ticks[i] = key.mTime;
            memcpy(values[i], &key.mValue, sizeof key.mValue);
        }
    return (SceneTrack){find_node(scene, &channel->mNodeName),
                        path,
                        KEYS_LINEAR,
                        ticks,
                        (const float(*)[4])values,
                        (int)counts[path]};
}

static void add_clip(ModelScene *scene, const struct aiAnimation *animation) {
    SceneClip clip = {animation->mName.data,
                      .rate = animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 25};
    for (unsigned i = 0; i < animation->mNumChannels; i++)
        for (TrackPath path = 0; path < TRACK_PATH_COUNT; path++) {
            SceneTrack track = track_of(scene, animation->mChannels[i], path);
            if (track.count > 0 && track.node >= 0)
                list_push(&clip.tracks, track);
        }
    list_push(&scene->clips, clip);
}

void assimp_read(ModelScene *scene, const Source *file) {
    const char *error;
    const struct aiScene *theirs = assimp_import(scene, file, &error);
    if (!theirs)
        scene_fail_as_damaged(scene, error);
    Conversion conversion = {scene, .theirs = theirs};
    read_frame(scene, theirs);
    add_node(&conversion, theirs->mRootNode, -1);
    assimp_add_materials(scene, theirs);
    for (int node = 0; node < conversion.nodes.count; node++)
        for (unsigned i = 0; i < conversion.nodes.items[node]->mNumMeshes; i++)
            add_mesh(&conversion, node, conversion.nodes.items[node]->mMeshes[i]);
    for (unsigned i = 0; i < theirs->mNumAnimations; i++)
        add_clip(scene, theirs->mAnimations[i]);
    free(conversion.nodes.items);
    if (text_same_letters(text_after_last(file->path, "."), "fbx"))
        assimp_mend_fbx(scene);
}
