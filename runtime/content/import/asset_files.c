/* Finds the files that a model refers to, among a game's Sources and nowhere else. */
#include "content/import/asset.h"
#include <ctype.h>
#include <stdlib.h>

/* glTF writes a space as %20, and Windows writes its slashes backward. */
static char *plain_path(const char *wanted, bool decodes) {
    char *path = text_copy(wanted), *out = path;
    for (const char *in = wanted; *in; in++) {
        if (decodes && in[0] == '%' && isxdigit((unsigned char)in[1]) &&
            isxdigit((unsigned char)in[2])) {
            *out++ = (char)strtol((char[]){in[1], in[2], 0}, NULL, 16);
            in += 2;
        } else {
            *out++ = *in == '\\' ? '/' : *in;
        }
    }
    *out = '\0';
    return path;
}

/* `relative` from the folder of `path`, with "." and ".." followed. NULL if that leaves the top. */
static char *joined(const char *path, const char *relative) {
    char *whole = text_format("%.*s%s", (int)(text_after_last(path, "/") - path), path, relative);
    char *result = memory_alloc(strlen(whole) + 2), *rest;
    size_t length = 0;
    bool inside = true;
    for (char *part = whole; inside && part; part = rest) {
        if ((rest = strchr(part, '/')))
            *rest++ = '\0';
        if (strcmp(part, "..") == 0) {
            inside = length > 0;
            result[length] = '\0';
            const char *slash = strrchr(result, '/');
            length = slash ? (size_t)(slash - result) : 0;
        } else if (part[0] && strcmp(part, ".") != 0) {
            length += (size_t)sprintf(result + length, "%s%s", length ? "/" : "", part);
        }
    }
    result[length] = '\0';
    free(whole);
    if (inside)
        return result;
    free(result);
    return NULL;
}

static const Source *find_by_name(const Sources *sources, const char *path, const char *name) {
    size_t folder = (size_t)(text_after_last(path, "/") - path);
    const Source *below = NULL;
    for (int i = 0; i < sources->count; i++) {
        const Source *source = sources->items[i];
        const char *own = text_after_last(source->path, "/");
        if (strncmp(source->path, path, folder) != 0 || !text_same_letters(own, name))
            continue;
        if (own == source->path + folder)
            return source;
        if (!below && sources_role(own) == FILE_TEXTURE)
            below = source;
    }
    return below;
}

const Source *asset_find_file(const Sources *sources, const char *path, const char *wanted) {
    const Source *found = NULL;
    for (int decodes = 0; decodes < 2 && !found; decodes++) {
        char *plain = plain_path(wanted, decodes), *full = joined(path, plain);
        FileRole role = sources_role(plain);
        if (role == FILE_MODEL_PART || role == FILE_TEXTURE) {
            found = full ? sources_find(sources, full) : NULL;
            found = found ? found : find_by_name(sources, path, text_after_last(plain, "/"));
        }
        free(full);
        free(plain);
    }
    return found;
}

bool asset_is_current(const Asset *asset, const Sources *sources, const char *path) {
    for (const SideFile *side = asset->side_files; side; side = side->next) {
        const Source *now = asset_find_file(sources, path, side->wanted);
        if (now ? !side->found || now->hash != side->hash : side->found)
            return false;
    }
    return true;
}
