/* `riposte inspect`: what is in a model file, and content to start from. */
#include "app/commands/commands.h"
#include "app/options/options.h"
#include "platform/files/files.h"
#include "platform/files/folder_walk.h"
#include "tools/inspect/model_report.h"
#include <errno.h>
#include <stdlib.h>

enum { DEEPEST_FOLDER = 2 };

static bool add_file(Sources *sources, const char *path, const char *inner_path,
                     Problems *problems) {
    char *bytes;
    size_t size;
    if (!file_read(path, sources_most_bytes(path), &bytes, &size)) {
        problems_add(problems, "%s: cannot read this: %s", path,
                     errno == EINVAL ? "it is not an ordinary file" : strerror(errno));
        return false;
    }
    bool added = sources_put(sources, inner_path, bytes, size, problems);
    free(bytes);
    return added;
}

typedef struct {
    Sources *sources;
    const char *folder;
} ModelFolder;

/* Takes the side files beside the model, and the names of the textures near it. */
static WalkChoice add_neighbour(void *context, const FolderEntry *entry) {
    const ModelFolder *model = context;
    if (entry->is_folder || entry->error)
        return entry->depth < DEEPEST_FOLDER ? WALK_ON : WALK_PAST_FOLDER;
    const char *inner_path = entry->path + strlen(model->folder);
    inner_path += strspn(inner_path, "/");
    FileRole role = sources_role(entry->name);
    Problems ignored = {0};
    if (role == FILE_MODEL_PART && entry->depth == 1)
        add_file(model->sources, entry->path, inner_path, &ignored);
    else if (role == FILE_TEXTURE && entry->size > 0)
        sources_put(model->sources, inner_path, "", 0, &ignored);
    problems_clear(&ignored);
    return WALK_ON;
}

/* What a content file would call it: its path within content/, or where it would go there. */
static char *content_path(const char *path, const char *name) {
    char *real = file_real_path(path);
    const char *inner = NULL;
    for (const char *at = real; at && (at = strstr(at, "/content/")); at++)
        inner = at + strlen("/content/");
    char *text = inner ? text_copy(inner) : text_format("models/%s", name);
    free(real);
    return text;
}

static void describe(const Sources *sources, const char *path, const char *name,
                     Problems *problems) {
    char *failure;
    IsolatedJob *job = asset_import(sources, sources_find(sources, name), &failure);
    if (!job) {
        problems_add(problems, "%s: cannot read this model: %s", path, failure);
        free(failure);
        return;
    }
    char *file = content_path(path, name);
    inspection_print(stdout, isolated_result(job), sources, name, file);
    free(file);
    isolated_destroy(job);
}

static int inspect(const char *path) {
    Sources sources = {0};
    Problems problems = {0};
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    if (sources_role(name) != FILE_MODEL) {
        problems_add(&problems, "%s: this is not a .glb, .gltf, .fbx or .obj file", path);
    } else if (add_file(&sources, path, name, &problems)) {
        char *folder = slash ? text_format("%.*s", (int)(name - path), path) : text_copy(".");
        folder_walk(folder, add_neighbour, &(ModelFolder){&sources, folder});
        describe(&sources, path, name, &problems);
        free(folder);
    }
    problems_print(&problems, stderr);
    int status = problems.count ? STATUS_FAILED : STATUS_OK;
    problems_clear(&problems);
    sources_free(&sources);
    return status;
}

int command_inspect(int count, char **arguments) {
    struct arg_str *model = arg_str1(NULL, NULL, "MODEL", "a .glb, .gltf, .fbx or .obj file");
    Options options = OPTIONS(
        "inspect",
        "Prints a model's size, bones, meshes, clips and root travel, and content to start from.",
        model);
    int status;
    if (options_parse(&options, count, arguments, &status))
        status = inspect(model->sval[0]);
    options_free(&options);
    return status;
}
