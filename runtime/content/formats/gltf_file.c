/* Opens a .gltf or .glb file, and decides whether it can be read. */
#include "content/formats/gltf.h"

enum { GLB_HEADER = 12, CHUNK_HEADER = 8 };

static const char *const read_extensions[] = {"EXT_mesh_gpu_instancing",
                                              GLTF_DRACO,
                                              "KHR_materials_pbrSpecularGlossiness",
                                              "KHR_materials_unlit",
                                              "KHR_mesh_quantization",
                                              "KHR_texture_transform"};

static uint32_t word_at(const Source *file, size_t offset) {
    uint32_t word;
    memcpy(&word, file->bytes + offset, sizeof word);
    return word;
}

/* Gives the JSON. A chunk of another type is there to be ignored. */
static GltfBytes split_glb(Gltf *gltf, const Source *file) {
    size_t end = word_at(file, 8);
    if (end > file->size)
        gltf_fail(gltf->root, NULL, "is shorter than its header says");
    GltfBytes text = {0};
    for (size_t at = GLB_HEADER; at + CHUNK_HEADER <= end;) {
        const char *type = file->bytes + at + 4;
        GltfBytes chunk = {(const uint8_t *)file->bytes + at + CHUNK_HEADER, word_at(file, at)};
        at += CHUNK_HEADER + chunk.size;
        if (at > file->size)
            gltf_fail(gltf->root, NULL, "has a chunk that runs past its end");
        if (memcmp(type, "JSON", 4) == 0 && !text.data)
            text = chunk;
        if (memcmp(type, "BIN", 4) == 0 && !gltf->binary.data)
            gltf->binary = chunk;
    }
    return text;
}

static void parse(Gltf *gltf, GltfBytes text) {
    const char *start = (const char *)text.data, *stop = start;
    gltf->root.json = cJSON_ParseWithLengthOpts(start, text.size, &stop, false);
    if (!gltf->root.json)
        gltf_fail(gltf->root, NULL,
                  scene_text(gltf->scene, "is not JSON at byte %td", start ? stop - start : 0));
}

static bool is_read(const char *extension) {
    for (int i = 0; i < COUNT_OF(read_extensions); i++)
        if (strcmp(read_extensions[i], extension) == 0)
            return true;
    return false;
}

/* Exporters require these, though a model has its shape and base colour without them. */
static bool is_only_lighting(const char *extension) {
    return text_starts_with(extension, "KHR_materials_") ||
           strcmp(extension, "KHR_lights_punctual") == 0;
}

static void check_extensions(Gltf *gltf, const char *key, bool required) {
    GltfList names = gltf_list(gltf->root, key);
    for (int i = 0; i < names.count; i++) {
        const char *name = gltf_text(names.items[i], NULL, "");
        if (is_read(name))
            continue;
        if (required && !is_only_lighting(name))
            isolated_fail(gltf->scene->job,
                          "it requires the glTF extension %.100s, which Riposte does not read; "
                          "export it without that",
                          name);
        scene_pass_over(gltf->scene, "the extension %.100s", name);
    }
}

static void list_parts(Gltf *gltf) {
    GltfValue root = gltf->root;
    gltf->accessors = gltf_list(root, "accessors");
    gltf->views = gltf_list(root, "bufferViews");
    gltf->buffers = gltf_list(root, "buffers");
    gltf->nodes = gltf_list(root, "nodes");
    gltf->meshes = gltf_list(root, "meshes");
    gltf->skins = gltf_list(root, "skins");
    gltf->materials = gltf_list(root, "materials");
    gltf->textures = gltf_list(root, "textures");
    gltf->images = gltf_list(root, "images");
    gltf->samplers = gltf_list(root, "samplers");
    ModelScene *scene = gltf->scene;
    gltf->buffer_bytes = scene_alloc(scene, (size_t)gltf->buffers.count, sizeof(GltfBytes));
    gltf->image_bytes = scene_alloc(scene, (size_t)gltf->images.count, sizeof(GltfBytes));
    gltf->scene_nodes = scene_alloc(scene, (size_t)gltf->nodes.count, sizeof(int));
    for (int i = 0; i < gltf->nodes.count; i++)
        gltf->scene_nodes[i] = -1;
    /* The last is for primitives that name none. */
    scene->material_count = gltf->materials.count + 1;
    scene->materials = scene_alloc(scene, (size_t)scene->material_count, sizeof(Material));
    gltf->mappings = scene_alloc(scene, (size_t)scene->material_count, sizeof(GltfMapping));
}

bool gltf_open(Gltf *gltf, ModelScene *scene, const Source *file) {
    *gltf = (Gltf){scene, .root = {scene, .place = ""}};
    bool is_binary = file->size >= GLB_HEADER && text_starts_with(file->bytes, "glTF");
    if (is_binary && word_at(file, 4) == 1)
        isolated_fail(scene->job, "it is binary glTF 1.0; export it as glTF 2.0");
    parse(gltf, is_binary ? split_glb(gltf, file)
                          : (GltfBytes){(const uint8_t *)file->bytes, file->size});
    GltfValue about = gltf_child(gltf->root, "asset"), stated = gltf_child(about, "version");
    if (cJSON_IsNumber(stated.json) ? stated.json->valuedouble < 2
                                    : text_starts_with(gltf_text(stated, NULL, ""), "1"))
        return false;
    const char *version = cJSON_IsNumber(stated.json) ? "2.0" : gltf_text(stated, NULL, NULL);
    if (!version)
        gltf_fail(gltf->root, "asset.version", "is missing");
    const char *least = gltf_text(about, "minVersion", version[0] == '2' ? "2.0" : version);
    if (strcmp(least, "2.0") != 0)
        isolated_fail(scene->job, "it needs glTF %.20s, and Riposte reads 2.0", least);
    check_extensions(gltf, "extensionsRequired", true);
    check_extensions(gltf, "extensionsUsed", false);
    list_parts(gltf);
    return true;
}
