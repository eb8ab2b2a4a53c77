#include "content/rig/skin_read.h"
#include "base/sources/asset_cache.h"
#include <stdlib.h>

/* What one load knows of a model file, which thousands of solids may name. */
typedef struct ModelFile {
    const Source *source;
    const Asset *asset;       /* NULL if it cannot be read */
    const Texture **textures; /* NULL until it is shown */
    bool has_warned;
    struct ModelFile *next;
} ModelFile;

const ContentField skin_mesh_name = {.type = FIELD_NAME, .required = true};

static void report_file(const Node *node, const char *path, const char *what, char *failure) {
    problems_add(node->loader->problems, "%s: cannot read %s: %s", path, what, failure);
    node_fail_quietly(node);
    free(failure);
}

static const Asset *open_asset(const Node *node, const Source *source) {
    Loader *loader = node->loader;
    Hash key = hash_text(source->hash, source->path);
    Region borrowed = {0};
    const IsolatedJob *job = asset_cache_take(loader->names, key, &borrowed);
    bool is_current = job && asset_is_current(isolated_result(job), loader->sources, source->path);
    region_free(&borrowed);
    if (is_current)
        return isolated_result(asset_cache_take(loader->names, key, loader->region));
    char *failure;
    IsolatedJob *made = asset_import(loader->sources, source, &failure);
    if (made)
        return isolated_result(
            asset_cache_put(loader->names, key, made, isolated_destroy, loader->region));
    report_file(node, source->path, "this model", failure);
    return NULL;
}

static void report_no_file(const Node *file, const char *text) {
    const Sources *sources = file->loader->sources;
    Suggestion suggestion = {.wanted = text};
    for (int i = 0; i < sources->count && !node_is_muted(file); i++)
        if (sources_role(sources->items[i]->path) == FILE_MODEL)
            suggestion_offer(&suggestion, sources->items[i]->path + strlen("content/"));
    if (sources_role(text) == FILE_MODEL)
        node_fail(file, "no file \"%s\" in content/%s", text, suggestion_text(&suggestion));
    else
        node_fail(file, "\"%s\" is not a .glb, .gltf, .fbx or .obj file%s", text,
                  suggestion_text(&suggestion));
}

/* A file of clips is named within the "model" that has the key. */
static void warn_of_the_rest(const Node *file, ModelFile *model) {
    if (!model->asset->passed_over || model->has_warned || file->loader->from_script)
        return;
    for (const Node *object = file->parent; object; object = object->parent)
        if (cJSON_IsFalse(node_child(object, "warn_passed_over").json))
            return;
    model->has_warned = true;
    node_warn(file,
              "some of %s is passed over: %s. If that is fine, set \"warn_passed_over\": false",
              model->source->path, model->asset->passed_over);
}

static ModelFile *open_model(const Node *file) {
    Loader *loader = file->loader;
    const char *text = cJSON_GetStringValue(file->json);
    /* Anything else has been reported by its field. */
    if (!text || !text[0])
        return NULL;
    char *path = text_format("content/%s", text + (text_starts_with(text, "./") ? 2 : 0));
    const Source *source = sources_find(loader->sources, path);
    free(path);
    if (!source || sources_role(text) != FILE_MODEL) {
        report_no_file(file, text);
        return NULL;
    }
    ModelFile *model = loader->models;
    while (model && model->source != source)
        model = model->next;
    if (!model) {
        model = node_alloc(file, 1, sizeof *model);
        *model = (ModelFile){source, open_asset(file, source), .next = loader->models};
        loader->models = model;
    }
    if (!model->asset) {
        node_fail_quietly(file);
        return NULL;
    }
    warn_of_the_rest(file, model);
    return model;
}

const Asset *asset_read(const Node *file) {
    const ModelFile *model = open_model(file);
    return model ? model->asset : NULL;
}

static void warn_missing(const Node *node, const char *path, const char *noun, const char *wanted) {
    if (!node->loader->from_script)
        problems_add(node->loader->warnings,
                     "%s: its %s \"%s\" is missing; put that file beside it", path, noun, wanted);
}

static const Texture *open_texture(const Node *node, const Source *model,
                                   const Material *material) {
    Loader *loader = node->loader;
    Source inner = {model->path, material->image, material->image_size,
                    .hash = material->image_hash};
    const Source *file =
        material->image ? &inner : asset_find_file(loader->sources, model->path, material->texture);
    if (!file) {
        warn_missing(node, model->path, "texture", material->texture);
        return NULL;
    }
    IsolatedJob *job = asset_cache_take(loader->names, file->hash, loader->region);
    if (job)
        return isolated_result(job);
    char *failure;
    job = texture_decode(file, &failure);
    if (job)
        return isolated_result(
            asset_cache_put(loader->names, file->hash, job, isolated_destroy, loader->region));
    report_file(node, file->path, material->image ? "a texture in this model" : "this texture",
                failure);
    return NULL;
}

/* Assimp asks for a side file in several ways; the list has its first way last. */
static void check_side_files(const Node *node, const ModelFile *model) {
    const char *missing = NULL;
    for (const SideFile *side = model->asset->side_files; side; side = side->next) {
        if (side->found)
            return;
        missing = side->wanted;
    }
    if (missing)
        warn_missing(node, model->source->path, "side file", missing);
}

static void open_textures(const Node *node, ModelFile *model) {
    const Asset *asset = model->asset;
    model->textures = node_alloc(node, asset->material_count, sizeof *model->textures);
    bool *tried = memory_alloc((size_t)asset->material_count);
    for (int i = 0; i < asset->piece_count; i++) {
        int material = asset->pieces[i].material;
        if (asset->materials[material].texture && !tried[material])
            model->textures[material] =
                open_texture(node, model->source, &asset->materials[material]);
        tried[material] = true;
    }
    free(tried);
    check_side_files(node, model);
}

static void hide_pieces(const Node *entry, const Asset *asset, bool *hidden) {
    const char *name = cJSON_GetStringValue(entry->json);
    bool found = !name;
    for (int i = 0; name && i < asset->piece_count; i++)
        if (strcmp(asset->pieces[i].name, name) == 0)
            found = hidden[i] = true;
    if (found)
        return;
    Suggestion suggestion = {.wanted = name};
    content_offer_names(asset->pieces, asset->piece_count, sizeof(Piece), &suggestion);
    node_fail(entry, "no mesh \"%s\" in the file%s", name, suggestion_text(&suggestion));
}

Skin *skin_read(const Node *object) {
    Node file = node_child(object, "file"), hide = node_child(object, "hide");
    ModelFile *model = open_model(&file);
    if (!model)
        return NULL;
    if (!model->textures)
        open_textures(&file, model);
    const Asset *asset = model->asset;
    bool *hidden = node_alloc(object, asset->piece_count, sizeof *hidden);
    NODE_EACH(entry, &hide) {
        hide_pieces(&entry, asset, hidden);
    }
    Skin *skin = node_alloc(object, 1, sizeof *skin);
    *skin = (Skin){asset, model->textures, hidden, BOX_EMPTY, .scale = 1};
    for (int i = 0; i < asset->piece_count; i++)
        if (!hidden[i]) {
            skin->box = box_union(skin->box, asset->pieces[i].box);
            skin->triangle_count += asset->pieces[i].index_count / 3;
        }
    if (skin->triangle_count > 0)
        return skin;
    node_fail(asset->piece_count ? &hide : &file,
              asset->piece_count ? "this hides every mesh" : "this file has no meshes to show");
    return NULL;
}

static MeshTriangle *add_triangles(MeshTriangle *out, const Asset *asset, const Piece *piece) {
    Affine *joints = memory_alloc((size_t)piece->joint_count * sizeof *joints);
    asset_rest_joints(asset, piece, joints);
    for (int i = 0; i < piece->index_count; i += 3, out++) {
        out->material = piece->material;
        for (int corner = 0; corner < 3; corner++) {
            const Vertex *vertex = &piece->vertices[piece->indices[i + corner]];
            Vec3 place = asset_round(asset_vertex_place(vertex, joints));
            memcpy(out->corners[corner], (float[]){place.x, place.y, place.z},
                   sizeof *out->corners);
        }
    }
    free(joints);
    return out;
}

static void release_mesh(void *mesh) {
    mesh_destroy(mesh);
}

const Mesh *skin_mesh(const Node *node, const Skin *skin) {
    const Asset *asset = skin->asset;
    Names *names = node->loader->names;
    Hash key = hash_bytes(asset->hash, skin->hidden, (size_t)asset->piece_count);
    const Mesh *mesh = asset_cache_take(names, key, node->loader->region);
    if (mesh)
        return mesh;
    MeshTriangle *triangles = memory_alloc((size_t)skin->triangle_count * sizeof *triangles);
    MeshTriangle *out = triangles;
    for (int i = 0; i < asset->piece_count; i++)
        if (!skin->hidden[i])
            out = add_triangles(out, asset, &asset->pieces[i]);
    return asset_cache_put(names, key, mesh_create(triangles, skin->triangle_count), release_mesh,
                           node->loader->region);
}
