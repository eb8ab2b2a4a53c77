/* Takes from each material what the view can show: a colour, one texture and a shine. */
#include "content/import/importer.h"
#include <stdlib.h>

typedef struct {
    const Assimp *assimp;
    const struct aiMaterial *material;
} Settings;

/* Leaves `values` as they are if the material has no such key. */
static void read_numbers(Settings settings, const char *key, unsigned type, unsigned index,
                         float *values, unsigned count) {
    settings.assimp->material_numbers(settings.material, key, type, index, values, &count);
}

static struct aiString read_text(Settings settings, const char *key, unsigned type,
                                 unsigned index) {
    struct aiString text = {0};
    settings.assimp->material_text(settings.material, key, type, index, &text);
    return text;
}

/* glTF calls its own textures "*0" and so on; FBX calls them by the files that they came from. */
static const struct aiTexture *embedded(const struct aiScene *scene, const char *name) {
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool is_meant = name[0] == '*' ? strtoul(name + 1, NULL, 10) == i
                                       : strcmp(text_after_last(texture->mFilename.data, "/\\"),
                                                text_after_last(name, "/\\")) == 0;
        if (is_meant && texture->mHeight == 0 && texture->mWidth > 0)
            return texture;
    }
    return NULL;
}

static void read_texture(const Importer *importer, Settings settings, Material *material,
                         const struct aiTexture **images) {
    struct aiString name = read_text(settings, AI_MATKEY_TEXTURE(aiTextureType_BASE_COLOR, 0));
    if (!name.length)
        name = read_text(settings, AI_MATKEY_TEXTURE_DIFFUSE(0));
    if (!name.length)
        return;
    material->texture = isolated_text(importer->job, name.data);
    int index = (int)(material - importer->asset->materials);
    const struct aiTexture *image = images[index] = embedded(importer->scene, name.data);
    if (!image)
        return;
    material->image_size = image->mWidth;
    material->image_hash = hash_bytes(0, image->pcData, image->mWidth);
    for (int i = 0; i < index && !material->image; i++)
        if (images[i] == image)
            material->image = importer->asset->materials[i].image;
    if (!material->image)
        material->image =
            memcpy(isolated_alloc(importer->job, image->mWidth, 1), image->pcData, image->mWidth);
}

static void read_finish(Settings settings, Material *material) {
    float color[4] = {0.6F, 0.6F, 0.6F, 1}, metallic = 0, roughness = 0.7F, opacity = 1;
    read_numbers(settings, AI_MATKEY_COLOR_DIFFUSE, color, 3);
    read_numbers(settings, AI_MATKEY_OPACITY, &opacity, 1);
    read_numbers(settings, AI_MATKEY_METALLIC_FACTOR, &metallic, 1);
    read_numbers(settings, AI_MATKEY_ROUGHNESS_FACTOR, &roughness, 1);
    struct aiString mode = read_text(settings, "$mat.gltf.alphaMode", 0, 0);
    bool is_gltf = mode.length > 0;
    /* Older exporters write an opacity of 0 for what is solid. */
    material->blends = is_gltf ? strcmp(mode.data, "BLEND") == 0 : opacity > 0 && opacity < 1;
    material->cuts = strcmp(mode.data, "MASK") == 0;
    /* Only glTF multiplies the two: elsewhere a texture replaces the colour. */
    for (int i = 0; i < 3; i++)
        material->color[i] = material->texture && !is_gltf ? 1 : clamp(color[i], 0, 1);
    material->color[3] = material->blends ? clamp(opacity, 0, 1) : 1;
    material->shine = clamp((1 - roughness) * (0.3 + 0.7 * metallic), 0, 1);
}

void import_materials(Importer *importer) {
    unsigned count = importer->scene->mNumMaterials;
    Material *materials = isolated_alloc(importer->job, count, sizeof *materials);
    importer->asset->materials = materials;
    importer->asset->material_count = (int)count;
    const struct aiTexture **images = memory_alloc(count * sizeof *images);
    for (unsigned i = 0; i < count; i++) {
        Settings settings = {&importer->assimp, importer->scene->mMaterials[i]};
        struct aiString name = read_text(settings, AI_MATKEY_NAME);
        materials[i].name = isolated_text(importer->job, name.data);
        read_texture(importer, settings, &materials[i], images);
        read_finish(settings, &materials[i]);
    }
    free(images);
}
