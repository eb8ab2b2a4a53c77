/* Takes from a glTF material what the view can show, and notes the rest. */
#include "content/formats/gltf.h"

/* OpenGL's numbers, as glTF uses them. */
enum { NEAREST = 9728, LINEAR, NEAREST_MIPMAP_NEAREST = 9984, NEAREST_MIPMAP_LINEAR = 9986 };
enum { REPEAT = 10497, CLAMP_TO_EDGE = 33071, MIRRORED_REPEAT = 33648 };

static Wrap wrap_of(GltfValue sampler, const char *key) {
    int wrap = gltf_whole(sampler, key, REPEAT);
    return wrap == CLAMP_TO_EDGE ? WRAP_CLAMP : wrap == MIRRORED_REPEAT ? WRAP_MIRROR : WRAP_REPEAT;
}

static Sampling sampling_of(GltfValue sampler) {
    int far = gltf_whole(sampler, "minFilter", 0);
    return (Sampling){{wrap_of(sampler, "wrapS"), wrap_of(sampler, "wrapT")},
                      .sharp_near = gltf_whole(sampler, "magFilter", 0) == NEAREST,
                      .sharp_far = far == NEAREST || far == NEAREST_MIPMAP_NEAREST ||
                                   far == NEAREST_MIPMAP_LINEAR,
                      .has_no_mipmaps = far == NEAREST || far == LINEAR};
}

static GltfMapping mapping_of(GltfValue use) {
    GltfValue transform = gltf_extension(use, "KHR_texture_transform");
    float offset[2] = {0, 0}, scale[2] = {1, 1};
    gltf_numbers(transform, "offset", offset, 2);
    gltf_numbers(transform, "scale", scale, 2);
    double degrees = gltf_number(transform, "rotation", 0) / RADIANS_PER_DEGREE;
    double sine = sin_degrees(degrees), cosine = cos_degrees(degrees);
    return (GltfMapping){gltf_whole(transform, "texCoord", gltf_whole(use, "texCoord", 0)),
                         {{scale[0] * cosine, scale[1] * sine, offset[0]},
                          {-scale[0] * sine, scale[1] * cosine, offset[1]}}};
}

static void read_image(Gltf *gltf, int index, Material *material) {
    GltfValue image = gltf->images.items[index];
    GltfBytes *bytes = &gltf->image_bytes[index];
    const char *uri = gltf_text(image, "uri", NULL);
    if (!bytes->data)
        *bytes = uri ? gltf_inline_bytes(image) : gltf_view(gltf, image);
    material->texture = bytes->data ? image.place : uri;
    material->image = bytes->data;
    material->image_size = bytes->size;
}

static GltfMapping read_texture(Gltf *gltf, GltfValue use, Material *material) {
    if (!use.json)
        return (GltfMapping){.set = -1};
    GltfValue texture =
        gltf->textures.items[gltf_index(use, "index", gltf->textures, GLTF_REQUIRED)];
    int image = gltf_index(texture, "source", gltf->images, -1);
    if (image < 0) {
        scene_pass_over(gltf->scene, "a texture with no PNG or JPEG picture");
        return (GltfMapping){.set = -1};
    }
    read_image(gltf, image, material);
    int sampler = gltf_index(texture, "sampler", gltf->samplers, -1);
    if (sampler >= 0)
        material->sampling = sampling_of(gltf->samplers.items[sampler]);
    return mapping_of(use);
}

static void note_the_rest(GltfValue value, GltfValue metal, GltfValue gloss) {
    float glow[3] = {0};
    gltf_numbers(value, "emissiveFactor", glow, 3);
    if (glow[0] > 0 || glow[1] > 0 || glow[2] > 0)
        scene_pass_over(value.scene, "emissive colours");
    if (gltf_child(value, "normalTexture").json)
        scene_pass_over(value.scene, "normal maps");
    if (gltf_child(value, "occlusionTexture").json)
        scene_pass_over(value.scene, "occlusion maps");
    if (gltf_child(metal, "metallicRoughnessTexture").json ||
        gltf_child(gloss, "specularGlossinessTexture").json)
        scene_pass_over(value.scene, "maps of shine");
}

static GltfMapping read_material(Gltf *gltf, GltfValue value, Material *material) {
    enum { OPAQUE, MASK, BLEND };
    static const char *const modes[] = {"OPAQUE", "MASK", "BLEND", NULL};
    GltfValue metal = gltf_child(value, "pbrMetallicRoughness");
    GltfValue gloss = gltf_extension(value, "KHR_materials_pbrSpecularGlossiness");
    int mode = gltf_choice(value, "alphaMode", modes);
    *material = (Material){
        gltf_text(value, "name", ""),
        .color = {1, 1, 1, 1},
        .shine = gloss.json ? material_shine(0, 1 - gltf_number(gloss, "glossinessFactor", 1))
                            : material_shine(gltf_number(metal, "metallicFactor", 1),
                                             gltf_number(metal, "roughnessFactor", 1)),
        .is_unlit = gltf_extension(value, "KHR_materials_unlit").json != NULL,
        .blends = mode == BLEND,
        .cutoff = mode == MASK ? gltf_number(value, "alphaCutoff", 0.5) : 0};
    GltfValue base = gloss.json ? gloss : metal;
    gltf_numbers(base, gloss.json ? "diffuseFactor" : "baseColorFactor", material->color, 4);
    for (int i = 0; i < 4; i++)
        material->color[i] = clamp(material->color[i], 0, 1);
    note_the_rest(value, metal, gloss);
    return read_texture(gltf, gltf_child(base, gloss.json ? "diffuseTexture" : "baseColorTexture"),
                        material);
}

int gltf_material(Gltf *gltf, GltfValue primitive) {
    int index = gltf_index(primitive, "material", gltf->materials, -1);
    GltfValue value =
        index < 0 ? (GltfValue){gltf->scene, .place = ""} : gltf->materials.items[index];
    index = index < 0 ? gltf->materials.count : index;
    Material *material = &gltf->scene->materials[index];
    if (!material->name)
        gltf->mappings[index] = read_material(gltf, value, material);
    return index;
}
