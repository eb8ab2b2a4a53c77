/* Loads Assimp, and serves it files from memory. */
#include "content/formats/assimp.h"
#include <assimp/cfileio.h>
#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/version.h>
#include <stdio.h>
#include <stdlib.h>

static struct {
    __typeof__(aiImportFileExWithProperties) *import;
    __typeof__(aiCreatePropertyStore) *create_settings;
    __typeof__(aiSetImportPropertyInteger) *set_integer;
    __typeof__(aiGetErrorString) *error;
    __typeof__(aiGetMaterialString) *material_text;
    __typeof__(aiGetMaterialFloatArray) *material_numbers;
} assimp;

static void *find(ModelScene *scene, Library *library, const char *symbol) {
    void *found = library ? library_find(library, symbol) : NULL;
    if (!found)
        isolated_fail(scene->job, "this kind of model needs the library Assimp %s (%s)",
                      ASSIMP_VERSION_TEXT, library_error());
    return found;
}

/* Even a patch release has changed the layout of its structs under the same file name. */
static void check_version(ModelScene *scene, Library *library) {
    __typeof__(aiGetVersionMajor) *major = find(scene, library, "aiGetVersionMajor"),
                                  *minor = find(scene, library, "aiGetVersionMinor"),
                                  *patch = find(scene, library, "aiGetVersionPatch");
    const char *version = scene_text(scene, "%u.%u.%u", major(), minor(), patch());
    if (strcmp(version, ASSIMP_VERSION_TEXT) != 0)
        isolated_fail(scene->job,
                      "this program was built for Assimp %s, but Assimp %s is installed; "
                      "build it again",
                      ASSIMP_VERSION_TEXT, version);
}

Library *assimp_open(void) {
    char name[48];
    snprintf(name, sizeof name, "libassimp.so.%ld", strtol(ASSIMP_VERSION_TEXT, NULL, 10));
    return library_open(name);
}

static void load(ModelScene *scene) {
    Library *library = assimp_open();
    check_version(scene, library);
    assimp.import = find(scene, library, "aiImportFileExWithProperties");
    assimp.create_settings = find(scene, library, "aiCreatePropertyStore");
    assimp.set_integer = find(scene, library, "aiSetImportPropertyInteger");
    assimp.error = find(scene, library, "aiGetErrorString");
    assimp.material_text = find(scene, library, "aiGetMaterialString");
    assimp.material_numbers = find(scene, library, "aiGetMaterialFloatArray");
}

typedef struct {
    ModelScene *scene;
    const Source *file;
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

static struct aiFile *open_file(struct aiFileIO *io, const char *path, const char *mode) {
    const ModelReading *reading = (const ModelReading *)io->UserData;
    const Source *source =
        strcmp(path, reading->name) == 0 ? reading->file : scene_open(reading->scene, path);
    if (!source || mode[0] != 'r')
        return NULL;
    bool has_bom = text_starts_with(source->bytes, "\xef\xbb\xbf") &&
                   !text_same_letters(text_after_last(source->path, "."), "bin");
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

const struct aiScene *assimp_import(ModelScene *scene, const Source *file, const char **error) {
    if (!assimp.import)
        load(scene);
    ModelReading reading = {scene, file, text_after_last(file->path, "/")};
    struct aiFileIO io = {open_file, close_file, (aiUserData)&reading};
    struct aiPropertyStore *settings = assimp.create_settings();
    /* Pivots would come as nodes of their own, between a bone and its parent. */
    assimp.set_integer(settings, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    const struct aiScene *result = assimp.import(reading.name, 0, &io, settings);
    if (result && result->mRootNode)
        return result;
    *error = assimp.error();
    if (strstr(*error, "bad_alloc"))
        isolated_fail_for_memory(scene->job);
    return NULL;
}

void assimp_material_numbers(const struct aiMaterial *material, const char *key, unsigned type,
                             unsigned index, float *values, unsigned count) {
    assimp.material_numbers(material, key, type, index, values, &count);
}

struct aiString assimp_material_text(const struct aiMaterial *material, const char *key,
                                     unsigned type, unsigned index) {
    struct aiString text = {0};
    assimp.material_text(material, key, type, index, &text);
    return text;
}
