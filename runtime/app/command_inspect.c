/* `riposte inspect`: what is in a model file, and content to start from. */
#include "app/options.h"
#include "platform/files.h"
#include "tools/inspect/model_report.h"
#include <errno.h>
#include <fts.h>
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

/* Takes the side files beside the model, and the names of the textures near it. */
static void add_neighbours(Sources *sources, char *folder) {
    FTS *walk = fts_open((char *[]){folder, NULL}, FTS_LOGICAL, NULL);
    Problems ignored = {0};
    for (FTSENT *entry; walk && (entry = fts_read(walk));) {
        if (entry->fts_level >= DEEPEST_FOLDER)
            fts_set(walk, entry, FTS_SKIP);
        FileRole role = sources_role(entry->fts_name);
        if (entry->fts_info != FTS_F)
            continue;
        const char *inner_path = entry->fts_path + strlen(folder);
        inner_path += strspn(inner_path, "/");
        if (role == FILE_MODEL_PART && entry->fts_level == 1)
            add_file(sources, entry->fts_path, inner_path, &ignored);
        else if (role == FILE_TEXTURE)
            sources_put(sources, inner_path, "", 0, &ignored);
    }
    if (walk)
        fts_close(walk);
    problems_clear(&ignored);
}

/* What a content file would call it: its path within content/, or where it would go there. */
static char *content_path(const char *path, const char *name) {
    char *real = realpath(path, NULL);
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
        add_neighbours(&sources, folder);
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
