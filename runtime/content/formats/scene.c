#include "content/formats/assimp.h"
#include "content/formats/gltf.h"
#include <stdlib.h>

const char *const empty_keys[EMPTY_KIND_COUNT] = {"marker", "object", "character"};

ModelScene *scene_read(IsolatedJob *job, const Source *file) {
    ModelScene *scene = memory_alloc(sizeof *scene);
    *scene = (ModelScene){job, .unit = 100, .axes = MATRIX_IDENTITY};
    if (file->size == 0)
        scene_fail_as_damaged(scene, "it is empty");
    const char *ending = text_after_last(file->path, ".");
    if (text_same_letters(ending, "gltf") || text_same_letters(ending, "glb")) {
        if (gltf_read(scene, file))
            return scene;
        scene_pass_over(scene, "the skins, clips and shaders of glTF 1.0");
    }
    assimp_read(scene, file);
    return scene;
}

void *scene_alloc(ModelScene *scene, size_t count, size_t size) {
    return region_alloc(&scene->region, count, size);
}

const char *scene_text(ModelScene *scene, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return region_adopt(&scene->region, text, free);
}

void scene_pass_over(ModelScene *scene, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    const char *text = region_adopt(&scene->region, text_vformat(format, arguments), free);
    va_end(arguments);
    for (int i = 0; i < scene->passed_over.count; i++)
        if (strcmp(scene->passed_over.items[i], text) == 0)
            return;
    list_push(&scene->passed_over, text);
}

const Source *scene_open(ModelScene *scene, const char *wanted) {
    for (int i = 0; i < scene->files.count; i++)
        if (strcmp(scene->files.items[i].wanted, wanted) == 0)
            return scene->files.items[i].source;
    SceneFile file = {scene_text(scene, "%s", wanted), isolated_open(scene->job, wanted)};
    list_push(&scene->files, file);
    return file.source;
}

void scene_add_triangle(ModelScene *scene, SceneMesh *mesh, const uint32_t corners[3]) {
    if (++scene->triangle_count > MOST_TRIANGLES)
        isolated_fail(scene->job, "it has more than the limit of %d triangles", MOST_TRIANGLES);
    for (int i = 0; i < 3; i++)
        if (corners[i] >= (uint32_t)mesh->vertex_count) {
            scene_pass_over(scene, "triangles with a corner that is not there");
            return;
        }
    for (int i = 0; i < 3; i++)
        list_push(&mesh->indices, corners[i]);
}

void scene_add_influence(SceneMesh *mesh, Influence influence) {
    if (!(influence.weight > 0))
        return;
    mesh->joints[influence.joint].pulls = true;
    list_push(&mesh->influences, influence);
}

void scene_fail_as_damaged(const ModelScene *scene, const char *cause) {
    isolated_fail(scene->job, "it is cut short, damaged or not a model (%.*s)",
                  (int)lesser((double)strcspn(cause, "\r\n"), 200), cause);
}
