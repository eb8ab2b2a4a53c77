/* Reads glTF 2.0, as its specification says. Assimp loses its interpolation, quantized numbers and
   repeated names, and its last bits depend on the processor. Whatever is wrong fails the job with
   its place in the file's JSON. */
#pragma once
#include "content/formats/scene.h"
#include <cjson/cJSON.h>

/* False, with nothing read, for glTF 1.0. The rest of this is what its parts share. */
bool gltf_read(ModelScene *scene, const Source *file);

typedef struct {
    ModelScene *scene;
    const cJSON *json; /* NULL if it is absent */
    const char *place; /* "meshes[2].primitives[0]" */
} GltfValue;

typedef struct {
    const GltfValue *items;
    int count;
} GltfList;

typedef struct {
    const uint8_t *data;
    size_t size;
} GltfBytes;

/* Which of a mesh's coordinates a material's texture follows, and the two rows that move them. */
typedef struct {
    int set; /* -1 if it has no texture */
    double rows[2][3];
} GltfMapping;

typedef struct {
    ModelScene *scene;
    GltfValue root;
    GltfBytes binary; /* the second chunk of a .glb */
    GltfList accessors, views, buffers, nodes, meshes, skins, materials, textures, images, samplers;
    GltfBytes *buffer_bytes, *image_bytes; /* of those that have been opened */
    GltfMapping *mappings;                 /* by material */
    int *scene_nodes;                      /* by node: its index in the scene, or -1 */
} Gltf;

/* Parses the file and checks its extensions. False for glTF 1.0. */
bool gltf_open(Gltf *gltf, ModelScene *scene, const Source *file);

/* Each takes the value under `key`, or `parent` itself if that is NULL. The parent may be absent.
   A value that is absent gives the fallback or nothing, and one of the wrong type fails. */
GltfValue gltf_child(GltfValue parent, const char *key);
GltfValue gltf_extension(GltfValue parent, const char *name);
GltfList gltf_list(GltfValue parent, const char *key);
const char *gltf_text(GltfValue parent, const char *key, const char *fallback);
double gltf_number(GltfValue parent, const char *key, double fallback);
bool gltf_numbers(GltfValue parent, const char *key, float *numbers, int count);

/* From 0 to INT_MAX. With a fallback of GLTF_REQUIRED it may not be absent. */
enum { GLTF_REQUIRED = -2 };
int gltf_whole(GltfValue parent, const char *key, int fallback);

/* The same, for an index into `list`. */
int gltf_index(GltfValue parent, const char *key, GltfList list, int fallback);

/* The index of the text among `choices`, which ends with NULL; 0 if it is absent. */
int gltf_choice(GltfValue parent, const char *key, const char *const *choices);

_Noreturn void gltf_fail(GltfValue parent, const char *key, const char *fault);

enum {
    GLTF_BYTE = 5120,
    GLTF_UNSIGNED_BYTE,
    GLTF_SHORT,
    GLTF_UNSIGNED_SHORT,
    GLTF_UNSIGNED_INT = 5125,
    GLTF_FLOAT
};

/* What an accessor holds: `count` rows of `width` numbers. Release it with free(numbers). */
typedef struct {
    double *numbers;
    int count, width;
} GltfRows;

/* The accessor that `key` names, whose width must be within the range. All zero if it is absent. */
GltfRows gltf_rows(Gltf *gltf, GltfValue parent, const char *key, int least_width, int most_width);

/* An accessor's count and width, with no numbers. */
GltfRows gltf_shape(GltfValue accessor, int least_width, int most_width);

/* The bytes of the "bufferView" of an object. */
GltfBytes gltf_view(Gltf *gltf, GltfValue parent);

/* The bytes within an object's "uri", if that starts with "data:"; else all zero. */
GltfBytes gltf_inline_bytes(GltfValue parent);

/* One that a primitive may have; `rows` stays zero if it does not. */
typedef struct {
    const char *name;
    int least_width, most_width;
    GltfRows rows;
} GltfAttribute;

#define GLTF_DRACO "KHR_draco_mesh_compression"

/* For a primitive with that extension: decodes the attributes that it holds, of which POSITION is
 * the first, and gives the indices of its triangles. */
GltfRows gltf_decompress(Gltf *gltf, GltfValue primitive, GltfAttribute *attributes, int count);

/* Adds the primitives of `node`'s mesh to the scene's node `index`. */
void gltf_add_meshes(Gltf *gltf, GltfValue node, int index);

/* Reads a primitive's material if it has not been, and gives its index in the scene. */
int gltf_material(Gltf *gltf, GltfValue primitive);

void gltf_add_clips(Gltf *gltf);
