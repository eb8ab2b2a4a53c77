#include "app/commands/starter_files.h"
#include "base/sources/embedded.h"
#include "base/text.h"
#include <string.h>

#define LEAVE_OUT "leave_out.txt"

/* The file's path within the example, or NULL if it is another's. */
static const char *path_within(const EmbeddedFile *file, const char *example) {
    size_t length = strcspn(file->path, "/");
    bool is_its = example && strlen(example) == length && text_starts_with(file->path, example);
    return is_its && file->path[length] ? file->path + length + 1 : NULL;
}

static const EmbeddedFile *find(const char *example, const char *path) {
    for (const EmbeddedFile *file = embedded_examples; file->path; file++) {
        const char *within = path_within(file, example);
        if (within && (!path || strcmp(within, path) == 0))
            return file;
    }
    return NULL;
}

bool starter_has_example(const char *name) {
    return find(name, NULL) != NULL;
}

char *starter_example_names(void) {
    char *names = text_copy("");
    for (const EmbeddedFile *file = embedded_examples; file->path; file++) {
        size_t length = strcspn(file->path, "/");
        if (file == embedded_examples || strncmp(file->path, file[-1].path, length + 1) != 0)
            text_append(&names, "%s%.*s", names[0] ? ", " : "", (int)length, file->path);
    }
    return names;
}

static bool is_listed(const char *lines, const char *path) {
    for (size_t length = 0; *lines; lines += length + strspn(lines + length, "\r\n")) {
        length = strcspn(lines, "\r\n");
        if (length && strncmp(lines, path, length) == 0)
            return true;
    }
    return false;
}

void starter_files_each(const char *example, EditorFileTaker *take, void *context) {
    const EmbeddedFile *left_out = find(example, LEAVE_OUT);
    for (const EmbeddedFile *file = embedded_starter; file->path; file++)
        if (!find(example, file->path) && !(left_out && is_listed(left_out->bytes, file->path)))
            take(context, file->path, file->bytes, file->size);
    for (const EmbeddedFile *file = embedded_examples; file->path; file++)
        if (path_within(file, example) && file != left_out)
            take(context, path_within(file, example), file->bytes, file->size);
}
