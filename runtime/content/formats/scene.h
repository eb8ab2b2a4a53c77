/* What a model file says, whatever its format, in the file's own units and in right-handed axes.
   A scene is read in the child of an isolated job, so nothing frees it and a reader gives up with
   isolated_fail. A matrix is 16 numbers, column by column. */
#pragma once
#include "content/formats/material.h"
#include "platform/processes/isolated_job.h"

enum { MOST_TRIANGLES = 2000000 };

typedef enum { TRACK_POSITION, TRACK_ROTATION, TRACK_SCALE, TRACK_PATH_COUNT } TrackPath;
typedef enum { KEYS_LINEAR, KEYS_STEP, KEYS_CUBIC } KeyInterpolation;

/* A key's value is x, y, z, and w for a rotation. A cubic key has three values: the slope that
   arrives, its own, and the slope that leaves, in units a second. */
typedef struct {
    int node; /* -1 if it moves none, and only counts toward its clip's length */
    TrackPath path;
    KeyInterpolation interpolation;
    const double *ticks; /* never falling */
    const float (*values)[4];
    int count;
} SceneTrack;

typedef struct {
    const char *name;
    double rate; /* ticks a second */
    LIST(SceneTrack) tracks;
} SceneClip;

/* The custom properties that make a node of a level's file into something: "marker" and so on. */
typedef enum { EMPTY_MARKER, EMPTY_OBJECT, EMPTY_CHARACTER, EMPTY_KIND_COUNT } EmptyKind;
extern const char *const empty_keys[EMPTY_KIND_COUNT];

typedef struct {
    const char *name;
    int parent; /* an earlier node; -1 for the first, which every other is under */
    float matrix[16];
    /* The matrix in parts, as single keys, for those that a clip leaves out. They may be empty. */
    SceneTrack parts[TRACK_PATH_COUNT];
    bool has_mesh;
    const char *properties; /* a JSON object, if it has any of `empty_keys`; or else NULL */
} SceneNode;

typedef struct {
    float position[3];
    float normal[3]; /* zero if its faces are flat */
    float uv[2];     /* from the top left of the material's texture */
    float color[4];
} SceneVertex;

typedef struct {
    int node;       /* -1 if it is not in the scene */
    float bind[16]; /* from a vertex to the node's frame */
    bool pulls;     /* some vertex */
} SceneJoint;

typedef struct {
    int vertex, joint;
    float weight; /* positive */
} Influence;

/* Triangles of one node with one material, anticlockwise from their front. */
typedef struct {
    int node, material;
    SceneVertex *vertices;
    SceneJoint *joints;
    int vertex_count, joint_count;
    LIST(uint32_t) indices;
    LIST(Influence) influences;
} SceneMesh;

/* Another file that the model asked for. */
typedef struct {
    const char *wanted;
    const Source *source; /* or NULL */
} SceneFile;

typedef struct {
    IsolatedJob *job;
    Region region;
    double unit;    /* centimetres in one of the file's */
    float axes[16]; /* turns the file's axes so that Y is up and Z is its front */
    LIST(SceneNode) nodes;
    LIST(SceneMesh) meshes; /* in the order of their nodes */
    LIST(SceneClip) clips;
    Material *materials; /* one that no mesh uses may be all zero */
    int material_count, triangle_count;
    LIST(SceneFile) files;
    LIST(const char *) passed_over;
} ModelScene;

/* Reads a glTF, FBX or OBJ file. */
ModelScene *scene_read(IsolatedJob *job, const Source *file);

/* Notes, once, something in the file that has no effect: "morph targets". */
void scene_pass_over(ModelScene *scene, const char *format, ...) PRINTF_LIKE(2, 3);

/* The rest are for the readers of formats. This gives `count` zeroed items. */
void *scene_alloc(ModelScene *scene, size_t count, size_t size) __attribute__((returns_nonnull));
const char *scene_text(ModelScene *scene, const char *format, ...) PRINTF_LIKE(2, 3);

/* A side file, or NULL. */
const Source *scene_open(ModelScene *scene, const char *wanted);

/* Fails past the limit. */
void scene_add_triangle(ModelScene *scene, SceneMesh *mesh, const uint32_t corners[3]);

/* Passes over one that has no weight. */
void scene_add_influence(SceneMesh *mesh, Influence influence);

_Noreturn void scene_fail_as_damaged(const ModelScene *scene, const char *cause);

#define MATRIX_IDENTITY                                                                            \
    { 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1 }
