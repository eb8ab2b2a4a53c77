/* Takes from each of Assimp's materials a colour, one texture and a shine. */
#include "content/formats/assimp.h"
#include <stdlib.h>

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

static void read_texture(ModelScene *scene, const struct aiScene *theirs,
                         const struct aiMaterial *settings, Material *material) {
    struct aiString name =
        assimp_material_text(settings, AI_MATKEY_TEXTURE(aiTextureType_BASE_COLOR, 0));
    if (!name.length)
        name = assimp_material_text(settings, AI_MATKEY_TEXTURE_DIFFUSE(0));
    if (!name.length)
        return;
    material->texture = scene_text(scene, "%s", name.data);
    const struct aiTexture *image = embedded(theirs, name.data);
    material->image = image ? image->pcData : NULL;
    material->image_size = image ? image->mWidth : 0;
}

static void read_finish(const struct aiMaterial *settings, Material *material) {
    float color[4] = {0.6F, 0.6F, 0.6F, 1}, metallic = 0, roughness = 0.7F, opacity = 1;
    assimp_material_numbers(settings, AI_MATKEY_COLOR_DIFFUSE, color, 3);
    assimp_material_numbers(settings, AI_MATKEY_OPACITY, &opacity, 1);
    assimp_material_numbers(settings, AI_MATKEY_METALLIC_FACTOR, &metallic, 1);
    assimp_material_numbers(settings, AI_MATKEY_ROUGHNESS_FACTOR, &roughness, 1);
    /* Older exporters write an opacity of 0 for what is solid. */
    material->blends = opacity > 0 && opacity < 1;
    /* In these formats a texture replaces the colour. */
    for (int i = 0; i < 3; i++)
        material->color[i] = material->texture ? 1 : clamp(color[i], 0, 1);
    material->color[3] = material->blends ? opacity : 1;
    material->shine = material_shine(metallic, roughness);
}

void assimp_add_materials(ModelScene *scene, const struct aiScene *theirs) {
    scene->materials = scene_alloc(scene, theirs->mNumMaterials, sizeof *scene->materials);
    scene->material_count = (int)theirs->mNumMaterials;
    for (int i = 0; i < scene->material_count; i++) {
        const struct aiMaterial *settings = theirs->mMaterials[i];
        struct aiString name = assimp_material_text(settings, AI_MATKEY_NAME);
        scene->materials[i].name = scene_text(scene, "%s", name.data);
        read_texture(scene, theirs, settings, &scene->materials[i]);
        read_finish(settings, &scene->materials[i]);
    }
}
