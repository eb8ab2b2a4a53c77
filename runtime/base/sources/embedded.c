#include "base/sources/embedded.h"
#include <assert.h>
#include <string.h>

const EmbeddedFile *embedded_find(const char *path) {
    const EmbeddedFile *file = embedded_runtime;
    while (file->path && strcmp(file->path, path) != 0)
        file++;
    assert(file->path);
    return file;
}
