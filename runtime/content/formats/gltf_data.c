/* From a glTF's buffers, through its views and accessors, to numbers. */
#include "content/formats/gltf.h"
#include <sodium.h>
#include <stdlib.h>

GltfBytes gltf_inline_bytes(GltfValue parent) {
    const char *uri = gltf_text(parent, "uri", "");
    if (!text_starts_with(uri, "data:"))
        return (GltfBytes){0};
    const char *mark = strstr(uri, ";base64,"), *text = mark ? mark + strlen(";base64,") : "";
    size_t length = strlen(text), size;
    uint8_t *data = scene_alloc(parent.scene, length + 1, 1);
    if (!mark || sodium_base642bin(data, length, text, length, "=\r\n", &size, NULL,
                                   sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0)
        gltf_fail(parent, "uri", "is not base64");
    return (GltfBytes){data, size};
}

static GltfBytes open_buffer(Gltf *gltf, int index) {
    GltfValue buffer = gltf->buffers.items[index];
    const char *uri = gltf_text(buffer, "uri", NULL);
    GltfBytes bytes = uri ? gltf_inline_bytes(buffer) : index == 0 ? gltf->binary : (GltfBytes){0};
    if (uri && !bytes.data) {
        const Source *file = scene_open(gltf->scene, uri);
        if (!file)
            isolated_fail(gltf->scene->job,
                          "its side file \"%.200s\" is missing; put that .bin file beside it", uri);
        bytes = (GltfBytes){(const uint8_t *)file->bytes, file->size};
    }
    if (!bytes.data || bytes.size < (size_t)gltf_whole(buffer, "byteLength", 0))
        gltf_fail(buffer, NULL, "has fewer bytes than its byteLength");
    return bytes;
}

static GltfValue view_of(const Gltf *gltf, GltfValue parent) {
    return gltf->views.items[gltf_index(parent, "bufferView", gltf->views, GLTF_REQUIRED)];
}

GltfBytes gltf_view(Gltf *gltf, GltfValue parent) {
    GltfValue view = view_of(gltf, parent);
    int index = gltf_index(view, "buffer", gltf->buffers, GLTF_REQUIRED);
    GltfBytes *buffer = &gltf->buffer_bytes[index];
    if (!buffer->data)
        *buffer = open_buffer(gltf, index);
    size_t offset = (size_t)gltf_whole(view, "byteOffset", 0);
    size_t size = (size_t)gltf_whole(view, "byteLength", GLTF_REQUIRED);
    if (offset + size > buffer->size)
        gltf_fail(view, NULL, "runs past the end of its buffer");
    return (GltfBytes){buffer->data + offset, size};
}

/* A kind of number in a buffer. */
typedef struct {
    int type;
    size_t size;
    double largest; /* stands for 1 if it is normalized */
} Component;

static Component component_of(GltfValue parent) {
    static const Component components[] = {
        {GLTF_BYTE, 1, INT8_MAX},           {GLTF_UNSIGNED_BYTE, 1, UINT8_MAX},
        {GLTF_SHORT, 2, INT16_MAX},         {GLTF_UNSIGNED_SHORT, 2, UINT16_MAX},
        {GLTF_UNSIGNED_INT, 4, UINT32_MAX}, {GLTF_FLOAT, 4, 0}};
    int type = gltf_whole(parent, "componentType", GLTF_REQUIRED);
    for (int i = 0; i < COUNT_OF(components); i++)
        if (components[i].type == type)
            return components[i];
    gltf_fail(parent, "componentType", "is not a kind of number");
}

static double number_at(const uint8_t *bytes, Component component) {
    union {
        int8_t byte;
        int16_t half;
        uint32_t whole;
        float real;
    } number = {.whole = 0};
    memcpy(&number, bytes, component.size);
    switch (component.type) {
    case GLTF_BYTE: return number.byte;
    case GLTF_SHORT: return number.half;
    case GLTF_FLOAT: return number.real;
    default: return number.whole;
    }
}

/* Reads the rows at the "bufferView" and "byteOffset" of an object. */
static double *read_numbers(Gltf *gltf, GltfValue parent, Component component, GltfRows shape) {
    GltfBytes view = gltf_view(gltf, parent);
    size_t count = (size_t)shape.count, width = (size_t)shape.width, row = width * component.size;
    size_t offset = (size_t)gltf_whole(parent, "byteOffset", 0);
    size_t stride = (size_t)gltf_whole(view_of(gltf, parent), "byteStride", 0);
    stride = stride ? stride : row;
    if (stride < row || (count > 0 && offset + (count - 1) * stride + row > view.size))
        gltf_fail(parent, NULL, "does not fit in its bufferView");
    double *numbers = memory_alloc(count * width * sizeof *numbers);
    for (size_t i = 0; i < count; i++)
        for (size_t part = 0; part < width; part++)
            numbers[i * width + part] =
                number_at(view.data + offset + i * stride + part * component.size, component);
    return numbers;
}

static void replace_sparse(Gltf *gltf, GltfValue sparse, Component component, GltfRows rows) {
    GltfValue indices = gltf_child(sparse, "indices");
    int count = gltf_whole(sparse, "count", GLTF_REQUIRED);
    double *at = read_numbers(gltf, indices, component_of(indices), (GltfRows){NULL, count, 1});
    double *values = read_numbers(gltf, gltf_child(sparse, "values"), component,
                                  (GltfRows){NULL, count, rows.width});
    size_t width = (size_t)rows.width;
    for (int i = 0; i < count; i++) {
        if (!(at[i] >= 0 && at[i] < rows.count))
            gltf_fail(indices, NULL, "names a row that is not there");
        memcpy(rows.numbers + (size_t)at[i] * width, values + i * width, width * sizeof *values);
    }
    free(at);
    free(values);
}

GltfRows gltf_shape(GltfValue accessor, int least_width, int most_width) {
    static const char *const types[] = {"SCALAR", "VEC2", "VEC3", "VEC4", "MAT4", NULL};
    static const int widths[] = {1, 2, 3, 4, 16};
    int width = widths[gltf_choice(accessor, "type", types)];
    if (width < least_width || width > most_width)
        gltf_fail(accessor, "type", "does not suit what it is used for");
    return (GltfRows){NULL, gltf_whole(accessor, "count", GLTF_REQUIRED), width};
}

GltfRows gltf_rows(Gltf *gltf, GltfValue parent, const char *key, int least_width, int most_width) {
    int index = gltf_index(parent, key, gltf->accessors, -1);
    if (index < 0)
        return (GltfRows){0};
    GltfValue accessor = gltf->accessors.items[index], sparse = gltf_child(accessor, "sparse");
    GltfRows rows = gltf_shape(accessor, least_width, most_width);
    Component component = component_of(accessor);
    size_t total = (size_t)rows.count * (size_t)rows.width;
    rows.numbers = gltf_child(accessor, "bufferView").json
                       ? read_numbers(gltf, accessor, component, rows)
                       : memory_alloc(total * sizeof(double));
    if (sparse.json)
        replace_sparse(gltf, sparse, component, rows);
    bool is_share = component.largest > 0 && cJSON_IsTrue(gltf_child(accessor, "normalized").json);
    for (size_t i = 0; is_share && i < total; i++)
        rows.numbers[i] = greater(rows.numbers[i] / component.largest, -1);
    return rows;
}
