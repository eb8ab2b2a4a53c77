/* Decodes KHR_draco_mesh_compression with the decoder that Assimp has. It is shown a file of just
   one primitive, with each attribute after POSITION as a set of colours, since it changes those
   least: it only scales whole numbers to lie within 1. */
#include "content/formats/assimp.h"
#include "content/formats/gltf.h"
#include <assert.h>
#include <sodium.h>
#include <stdlib.h>

/* An attribute that is compressed. */
typedef struct {
    GltfAttribute *attribute;
    double scale; /* from the colour to the accessor's number */
} Packed;

/* The JSON of that file, in its parts. */
typedef struct {
    char *accessors, *attributes, *ids;
    Packed packed[AI_MAX_NUMBER_OF_COLOR_SETS + 1];
    int count;
} DracoFile;

static _Noreturn void refuse(const Gltf *gltf, const char *cause) {
    isolated_fail(gltf->scene->job,
                  "its " GLTF_DRACO " cannot be read (%.200s); export it without that", cause);
}

static GltfValue accessor_of(const Gltf *gltf, GltfValue parent, const char *key) {
    return gltf->accessors.items[gltf_index(parent, key, gltf->accessors, GLTF_REQUIRED)];
}

static void add_attribute(Gltf *gltf, DracoFile *file, GltfValue accessor, GltfAttribute *attribute,
                          int id) {
    int type = gltf_whole(accessor, "componentType", GLTF_REQUIRED), index = file->count++;
    double largest = type == GLTF_UNSIGNED_BYTE ? 255 : type == GLTF_UNSIGNED_SHORT ? 65535 : 0;
    if (type != GLTF_FLOAT && (index == 0 || largest == 0))
        refuse(gltf, scene_text(gltf->scene, "its %s is quantized too", attribute->name));
    bool is_whole = largest > 0 && !cJSON_IsTrue(gltf_child(accessor, "normalized").json);
    file->packed[index] = (Packed){attribute, is_whole ? largest : 1};
    attribute->rows = gltf_shape(accessor, attribute->least_width, attribute->most_width);
    text_append(&file->accessors, ",{\"componentType\":%d,\"count\":%d,\"type\":\"VEC%d\"}", type,
                attribute->rows.count, attribute->rows.width);
    const char *name = index ? scene_text(gltf->scene, ",\"COLOR_%d\"", index - 1) : "\"POSITION\"";
    text_append(&file->attributes, "%s:%d", name, index + 1);
    text_append(&file->ids, "%s:%d", name, id);
}

static const struct aiMesh *decode(Gltf *gltf, const DracoFile *file, GltfBytes data, int corners) {
    ModelScene *scene = gltf->scene;
    size_t room = sodium_base64_encoded_len(data.size, sodium_base64_VARIANT_ORIGINAL);
    const char *encoded = sodium_bin2base64(scene_alloc(scene, room, 1), room, data.data, data.size,
                                            sodium_base64_VARIANT_ORIGINAL);
    bool is_small = file->packed[0].attribute->rows.count <= UINT16_MAX;
    const char *text = scene_text(
        scene,
        "{\"asset\":{\"version\":\"2.0\"},\"scenes\":[{\"nodes\":[0]}],\"nodes\":[{\"mesh\":0}],"
        "\"extensionsUsed\":[\"" GLTF_DRACO "\"],\"extensionsRequired\":[\"" GLTF_DRACO "\"],"
        "\"meshes\":[{\"primitives\":[{\"indices\":0,\"attributes\":{%s},"
        "\"extensions\":{\"" GLTF_DRACO "\":{\"bufferView\":0,\"attributes\":{%s}}}}]}],"
        "\"accessors\":[{\"componentType\":%d,\"count\":%d,\"type\":\"SCALAR\"}%s],"
        "\"bufferViews\":[{\"buffer\":0,\"byteLength\":%zu}],"
        "\"buffers\":[{\"byteLength\":%zu,\"uri\":\"data:application/octet-stream;base64,%s\"}]}",
        file->attributes, file->ids, is_small ? GLTF_UNSIGNED_SHORT : GLTF_UNSIGNED_INT, corners,
        file->accessors, data.size, data.size, encoded);
    const char *error;
    const struct aiScene *result =
        assimp_import(scene, &(Source){"draco.gltf", text, .size = strlen(text)}, &error);
    if (!result || result->mNumMeshes != 1)
        refuse(gltf, result ? "it holds no mesh" : error);
    return result->mMeshes[0];
}

static void take_attribute(Gltf *gltf, Packed packed, const float *numbers, size_t stride,
                           unsigned count) {
    GltfRows *rows = &packed.attribute->rows;
    if (!numbers)
        refuse(gltf, scene_text(gltf->scene, "its %s is not whole", packed.attribute->name));
    size_t width = (size_t)rows->width;
    rows->count = (int)count;
    rows->numbers = memory_alloc(count * width * sizeof(double));
    for (size_t i = 0; i < count * width; i++) {
        double number = numbers[i / width * stride + i % width];
        rows->numbers[i] = packed.scale > 1 ? round(number * packed.scale) : number;
    }
}

GltfRows gltf_decompress(Gltf *gltf, GltfValue primitive, GltfAttribute *attributes, int count) {
    assert(count <= AI_MAX_NUMBER_OF_COLOR_SETS + 1);
    GltfValue extension = gltf_extension(primitive, GLTF_DRACO);
    GltfValue ids = gltf_child(extension, "attributes"),
              named = gltf_child(primitive, "attributes");
    DracoFile file = {0};
    for (int i = 0; i < count; i++) {
        int id = gltf_whole(ids, attributes[i].name, i == 0 ? GLTF_REQUIRED : -1);
        if (id >= 0)
            add_attribute(gltf, &file, accessor_of(gltf, named, attributes[i].name), &attributes[i],
                          id);
    }
    assert(file.count > 0);
    const struct aiMesh *mesh =
        decode(gltf, &file, gltf_view(gltf, extension),
               gltf_shape(accessor_of(gltf, primitive, "indices"), 1, 1).count);
    take_attribute(gltf, file.packed[0], (const float *)mesh->mVertices, 3, mesh->mNumVertices);
    for (int i = 1; i < file.count; i++)
        take_attribute(gltf, file.packed[i], (const float *)mesh->mColors[i - 1], 4,
                       mesh->mNumVertices);
    GltfRows indices = {memory_alloc(3 * sizeof(double) * mesh->mNumFaces), .width = 1};
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        for (int corner = 0; corner < 3; corner++)
            indices.numbers[indices.count++] = mesh->mFaces[i].mIndices[corner];
    free(file.accessors);
    free(file.attributes);
    free(file.ids);
    return indices;
}
