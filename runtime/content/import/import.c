/* Makes an Asset of a model file, in a child process. */
#include "content/import/importer.h"
#include <stdlib.h>

/* Materials that share a picture share its copy. */
static void copy_image(const Importer *importer, Material *copies, int index) {
    const Material *materials = importer->scene->materials;
    Material *copy = &copies[index];
    for (int i = 0; i < index; i++)
        if (materials[i].image == copy->image && materials[i].image_size == copy->image_size) {
            copy->image = copies[i].image;
            copy->image_hash = copies[i].image_hash;
            return;
        }
    copy->image_hash = hash_bytes(0, copy->image, copy->image_size);
    copy->image =
        memcpy(isolated_alloc(importer->job, copy->image_size, 1), copy->image, copy->image_size);
}

static void import_materials(const Importer *importer) {
    const ModelScene *scene = importer->scene;
    Material *copies = isolated_alloc(importer->job, (size_t)scene->material_count, sizeof *copies);
    for (int i = 0; i < scene->material_count; i++) {
        Material *copy = &copies[i];
        *copy = scene->materials[i];
        copy->name = isolated_text(importer->job, copy->name ? copy->name : "");
        copy->texture = copy->texture ? isolated_text(importer->job, copy->texture) : NULL;
        if (copy->image)
            copy_image(importer, copies, i);
    }
    importer->asset->materials = copies;
    importer->asset->material_count = scene->material_count;
}

static void import_side_files(const Importer *importer) {
    Asset *asset = importer->asset;
    for (int i = 0; i < importer->scene->files.count; i++) {
        SceneFile file = importer->scene->files.items[i];
        SideFile *side = isolated_alloc(importer->job, 1, sizeof *side);
        *side = (SideFile){isolated_text(importer->job, file.wanted), file.source != NULL,
                           file.source ? file.source->hash : 0, asset->side_files};
        asset->side_files = side;
        asset->hash = hash_integer(asset->hash, (int64_t)side->hash);
    }
}

static const char *list_passed_over(const ModelScene *scene) {
    char *list = NULL;
    for (int i = 0; i < scene->passed_over.count; i++)
        text_append(&list, "%s%s", i ? "; " : "", scene->passed_over.items[i]);
    const char *kept = list ? isolated_text(scene->job, list) : NULL;
    free(list);
    return kept;
}

static const void *import(IsolatedJob *job, const Source *file) {
    Asset *asset = isolated_alloc(job, 1, sizeof *asset);
    asset->hash = file->hash;
    Importer importer = {job, scene_read(job, file), .asset = asset};
    import_side_files(&importer);
    import_nodes(&importer);
    import_materials(&importer);
    import_meshes(&importer);
    import_clips(&importer);
    import_empties(&importer);
    const char *rest = asset->passed_over = list_passed_over(importer.scene);
    if (asset->piece_count == 0 && asset->clip_count == 0)
        isolated_fail(job, "it holds no triangles and no animation%s%s",
                      rest ? ", only what is passed over: " : "", rest ? rest : "");
    return asset;
}

static void relocate_clip(const IsolatedJob *job, const AssetClip *clip, int bone_count) {
    isolated_relocate(job, &clip->name);
    isolated_relocate(job, &clip->times);
    const Channel *channels = isolated_relocate(job, &clip->channels);
    for (int i = 0; i < bone_count; i++)
        isolated_relocate(job, &channels[i].keys);
}

static void relocate(const IsolatedJob *job, void *result) {
    const Asset *asset = result;
    for (const SideFile *side = isolated_relocate(job, &asset->side_files); side;
         side = isolated_relocate(job, &side->next))
        isolated_relocate(job, &side->wanted);
    isolated_relocate(job, &asset->passed_over);
    const Piece *pieces = isolated_relocate(job, &asset->pieces);
    for (int i = 0; i < asset->piece_count; i++) {
        isolated_relocate(job, &pieces[i].name);
        isolated_relocate(job, &pieces[i].vertices);
        isolated_relocate(job, &pieces[i].indices);
        isolated_relocate(job, &pieces[i].joints);
    }
    const Material *materials = isolated_relocate(job, &asset->materials);
    for (int i = 0; i < asset->material_count; i++) {
        isolated_relocate(job, &materials[i].name);
        isolated_relocate(job, &materials[i].texture);
        isolated_relocate(job, &materials[i].image);
    }
    const AssetBone *bones = isolated_relocate(job, &asset->bones);
    for (int i = 0; i < asset->bone_count; i++)
        isolated_relocate(job, &bones[i].name);
    const AssetClip *clips = isolated_relocate(job, &asset->clips);
    for (int i = 0; i < asset->clip_count; i++)
        relocate_clip(job, &clips[i], asset->bone_count);
    const AssetEmpty *empties = isolated_relocate(job, &asset->empties);
    for (int i = 0; i < asset->empty_count; i++) {
        isolated_relocate(job, &empties[i].name);
        isolated_relocate(job, &empties[i].properties);
    }
}

ISOLATED_READER(MODEL_READER, import, relocate)

IsolatedJob *asset_import(const Sources *sources, const Source *file, char **failure) {
    IsolatedInput input = {file, asset_find_file, sources};
    return isolated_run(&MODEL_READER, input, failure);
}
