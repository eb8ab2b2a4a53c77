/* Runs Assimp on a game's Sources. It never sees the disk: every file that it opens comes through
   open_file. */
#include "content/import/importer.h"
#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <dlfcn.h>
#include <stdlib.h>

#define LIBRARY "libassimp.so.5"

typedef struct {
    Assimp assimp;
    const Sources *sources;
    const Source *file;
} Order;

typedef struct {
    const Order *order;
    Importer *importer;
    const char *name; /* what Assimp is told that the model is called */
} ModelReading;

typedef struct {
    struct aiFile file;
    const char *bytes;
    size_t size, position;
} Stream;

static size_t stream_read(struct aiFile *file, char *target, size_t size, size_t count) {
    Stream *stream = (Stream *)file;
    size_t left = size ? (stream->size - stream->position) / size : 0;
    count = count < left ? count : left;
    memcpy(target, stream->bytes + stream->position, size * count);
    stream->position += size * count;
    return count;
}

static size_t stream_position(struct aiFile *file) {
    return ((Stream *)file)->position;
}

static size_t stream_size(struct aiFile *file) {
    return ((Stream *)file)->size;
}

static enum aiReturn stream_seek(struct aiFile *file, size_t offset, enum aiOrigin origin) {
    Stream *stream = (Stream *)file;
    offset += origin == aiOrigin_CUR ? stream->position : origin == aiOrigin_END ? stream->size : 0;
    if (offset > stream->size)
        return aiReturn_FAILURE;
    stream->position = offset;
    return aiReturn_SUCCESS;
}

static const Source *side_file(const ModelReading *reading, const char *wanted) {
    const Source *source =
        asset_find_file(reading->order->sources, reading->order->file->path, wanted);
    Importer *importer = reading->importer;
    Asset *asset = importer->asset;
    for (const SideFile *side = asset->side_files; side; side = side->next)
        if (strcmp(side->wanted, wanted) == 0)
            return source;
    SideFile *side = isolated_alloc(importer->job, 1, sizeof *side);
    *side = (SideFile){isolated_text(importer->job, wanted), source != NULL,
                       source ? source->hash : 0, asset->side_files};
    asset->side_files = side;
    asset->hash = hash_integer(asset->hash, (int64_t)side->hash);
    return source;
}

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode) {
    const ModelReading *reading = (const ModelReading *)io->UserData;
    const Source *source =
        strcmp(path, reading->name) == 0 ? reading->order->file : side_file(reading, path);
    if (!source || mode[0] != 'r')
        return NULL;
    bool has_bom = text_starts_with(source->bytes, "\xef\xbb\xbf") &&
                   strcasecmp(strrchr(source->path, '.'), ".bin") != 0;
    size_t skipped = has_bom ? 3 : 0;
    Stream *stream = memory_alloc(sizeof *stream);
    *stream = (Stream){{.ReadProc = stream_read,
                        .TellProc = stream_position,
                        .FileSizeProc = stream_size,
                        .SeekProc = stream_seek},
                       source->bytes + skipped,
                       .size = source->size - skipped};
    return &stream->file;
}

static void close_file(struct aiFileIO *io, struct aiFile *file) {
    (void)io;
    free(file);
}

static void read_scene(Importer *importer, const Order *order) {
    const Assimp *assimp = &order->assimp;
    ModelReading reading = {order, importer, text_after_last(order->file->path, "/")};
    struct aiFileIO io = {open_file, close_file, (aiUserData)&reading};
    struct aiPropertyStore *settings = assimp->create_settings();
    /* Pivots would come as nodes of their own, between a bone and its parent. */
    assimp->set_integer(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    importer->scene =
        assimp->import(reading.name, aiProcess_Triangulate | aiProcess_GenNormals, &io, settings);
    if (!importer->scene || !importer->scene->mRootNode) {
        const char *error = assimp->error();
        if (strstr(error, "bad_alloc"))
            isolated_fail_for_memory(importer->job);
        isolated_fail(importer->job, "it is cut short, damaged or not a model (%.*s)",
                      (int)lesser((double)strcspn(error, "\r\n"), 200), error);
    }
}

static const void *import(IsolatedJob *job, const void *context) {
    const Order *order = context;
    Asset *asset = isolated_alloc(job, 1, sizeof *asset);
    asset->hash = order->file->hash;
    Importer importer = {job, order->assimp, .asset = asset};
    read_scene(&importer, order);
    import_nodes(&importer);
    import_materials(&importer);
    import_meshes(&importer);
    import_clips(&importer);
    if (asset->piece_count == 0 && asset->clip_count == 0)
        isolated_fail(job, "it holds no triangles and no animation");
    return asset;
}

/* In the parent, and never closed, so that only the first import pays for it. */
static bool load_library(Assimp *assimp) {
    void *library = dlopen(LIBRARY, RTLD_NOW | RTLD_NODELETE);
    return library && (assimp->import = dlsym(library, "aiImportFileExWithProperties")) &&
           (assimp->create_settings = dlsym(library, "aiCreatePropertyStore")) &&
           (assimp->set_integer = dlsym(library, "aiSetImportPropertyInteger")) &&
           (assimp->error = dlsym(library, "aiGetErrorString")) &&
           (assimp->material_text = dlsym(library, "aiGetMaterialString")) &&
           (assimp->material_numbers = dlsym(library, "aiGetMaterialFloatArray"));
}

IsolatedJob *asset_import(const Sources *sources, const Source *file, char **failure) {
    Order order = {.sources = sources, .file = file};
    if (load_library(&order.assimp))
        return isolated_run(import, &order, failure);
    *failure = text_format("models need the Assimp library (%s)", dlerror());
    return NULL;
}
