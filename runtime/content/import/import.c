/* Runs Assimp on a game's Sources. It never sees the disk: every file that it opens comes through
   open_file. */
#include "content/import/importer.h"
#include "platform/library.h"
#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <stdlib.h>

#define LIBRARY "libassimp.so.5"

typedef struct {
    const Source *file;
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
    Importer *importer = reading->importer;
    const Source *source = isolated_open(importer->job, wanted);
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
        strcmp(path, reading->name) == 0 ? reading->file : side_file(reading, path);
    if (!source || mode[0] != 'r')
        return NULL;
    bool has_bom = text_starts_with(source->bytes, "\xef\xbb\xbf") &&
                   !text_same_letters(strrchr(source->path, '.'), ".bin");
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

static void read_scene(Importer *importer, const Source *file) {
    const Assimp *assimp = &importer->assimp;
    ModelReading reading = {file, importer, text_after_last(file->path, "/")};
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

static bool load_library(Assimp *assimp) {
    Library *library = library_open(LIBRARY);
    return library && (assimp->import = library_find(library, "aiImportFileExWithProperties")) &&
           (assimp->create_settings = library_find(library, "aiCreatePropertyStore")) &&
           (assimp->set_integer = library_find(library, "aiSetImportPropertyInteger")) &&
           (assimp->error = library_find(library, "aiGetErrorString")) &&
           (assimp->material_text = library_find(library, "aiGetMaterialString")) &&
           (assimp->material_numbers = library_find(library, "aiGetMaterialFloatArray"));
}

static const void *import(IsolatedJob *job, const Source *file) {
    Asset *asset = isolated_alloc(job, 1, sizeof *asset);
    asset->hash = file->hash;
    Importer importer = {job, .asset = asset};
    if (!load_library(&importer.assimp))
        isolated_fail(job, "models need the Assimp library (%s)", library_error());
    read_scene(&importer, file);
    import_nodes(&importer);
    import_materials(&importer);
    import_meshes(&importer);
    import_clips(&importer);
    if (asset->piece_count == 0 && asset->clip_count == 0)
        isolated_fail(job, "it holds no triangles and no animation");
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
}

ISOLATED_READER(MODEL_READER, import, relocate)

IsolatedJob *asset_import(const Sources *sources, const Source *file, char **failure) {
    IsolatedInput input = {file, asset_find_file, sources};
    return isolated_run(&MODEL_READER, input, failure);
}
