#include "base/sources/sources.h"
#include <stdlib.h>

enum { MOST_MEGABYTES = 64, MOST_MODEL_MEGABYTES = 256 };

/* Asset packs write endings in either case. */
FileRole sources_role(const char *path) {
    static const struct {
        const char *ending;
        FileRole role;
    } roles[] = {{".glb", FILE_MODEL},   {".gltf", FILE_MODEL},     {".fbx", FILE_MODEL},
                 {".obj", FILE_MODEL},   {".bin", FILE_MODEL_PART}, {".mtl", FILE_MODEL_PART},
                 {".png", FILE_TEXTURE}, {".jpg", FILE_TEXTURE},    {".jpeg", FILE_TEXTURE},
                 {".tga", FILE_TEXTURE}, {".bmp", FILE_TEXTURE},    {".wav", FILE_SOUND},
                 {".ogg", FILE_SOUND}};
    const char *ending = strrchr(path, '.');
    for (int i = 0; ending && i < COUNT_OF(roles); i++)
        if (text_same_letters(ending, roles[i].ending))
            return roles[i].role;
    return FILE_TEXT;
}

static int most_megabytes(const char *path) {
    FileRole role = sources_role(path);
    return role == FILE_MODEL || role == FILE_MODEL_PART ? MOST_MODEL_MEGABYTES : MOST_MEGABYTES;
}

size_t sources_most_bytes(const char *path) {
    return (size_t)most_megabytes(path) << 20;
}

/* Swap and backup files are hidden, or have another ending. */
bool sources_is_game_file(const char *path) {
    if (strstr(path, "/."))
        return false;
    if (text_starts_with(path, "content/"))
        return text_ends_with(path, ".json") || sources_role(path) != FILE_TEXT;
    return (text_starts_with(path, "scripts/") || text_starts_with(path, "tests/")) &&
           text_ends_with(path, ".lua");
}

/* Where `path` is, or belongs. */
static int position_of(const Sources *sources, const char *path) {
    int low = 0, high = sources->count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(sources->items[middle]->path, path) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const Source *sources_find(const Sources *sources, const char *path) {
    int at = position_of(sources, path);
    bool found = at < sources->count && strcmp(sources->items[at]->path, path) == 0;
    return found ? sources->items[at] : NULL;
}

static void release(Source *source) {
    if (--source->references > 0)
        return;
    free((char *)source->path);
    free((char *)source->bytes);
    free(source);
}

void sources_remove(Sources *sources, const char *path) {
    if (!sources_find(sources, path))
        return;
    int at = position_of(sources, path);
    release(sources->items[at]);
    list_remove(sources, at);
}

/* Drops a BOM and turns every line end into LF. Returns the new size. */
static size_t clean_text(char *text, size_t size) {
    bool has_mark = text_starts_with(text, "\xef\xbb\xbf");
    size_t kept = has_mark ? 0 : strcspn(text, "\r");
    for (size_t i = has_mark ? 3 : kept; i < size; i++) {
        if (text[i] != '\r')
            text[kept++] = text[i];
        else if (text[i + 1] != '\n')
            text[kept++] = '\n';
    }
    text[kept] = '\0';
    return kept;
}

static bool check_text(const char *path, const char *text, size_t size, Problems *problems) {
    size_t valid = text_valid_length(text);
    if (valid == size)
        return true;
    int line = 1;
    for (size_t i = 0; i < valid; i++)
        line += text[i] == '\n';
    problems_add(problems, "%s:%d: this is not UTF-8 text; save this file as UTF-8", path, line);
    return false;
}

static bool check_path(const char *path, Problems *problems) {
    int valid = (int)text_valid_length(path);
    if (path[valid])
        problems_add(problems, "%.*s...: this file's name is not UTF-8; rename it", valid, path);
    else if (path[0] == '/' || text_starts_with(path, "../") || strstr(path, "/../"))
        problems_add(problems, "%s: this path leaves the game's folder", path);
    else
        return true;
    return false;
}

Source *source_create(char *path, char *bytes, size_t size) {
    Source *source = memory_alloc(sizeof *source);
    *source = (Source){path, bytes, size, hash_bytes(0, bytes, size), .references = 1};
    return source;
}

void sources_insert(Sources *sources, Source *source) {
    sources_remove(sources, source->path);
    int at = position_of(sources, source->path);
    list_push(sources, source);
    memmove(sources->items + at + 1, sources->items + at,
            (size_t)(sources->count - 1 - at) * sizeof *sources->items);
    sources->items[at] = source;
}

Source *sources_adopt(Sources *sources, const char *path, char *bytes, size_t size,
                      Problems *problems) {
    bool is_text = sources_role(path) == FILE_TEXT;
    if (is_text)
        size = clean_text(bytes, size);
    if (!check_path(path, problems) || (is_text && !check_text(path, bytes, size, problems))) {
        free(bytes);
        return NULL;
    }
    Source *source = source_create(text_copy(path), bytes, size);
    sources_insert(sources, source);
    return source;
}

bool sources_check_size(const char *path, size_t size, Problems *problems) {
    if (size > sources_most_bytes(path))
        problems_add(problems, "%s: this file is larger than the limit of %d MB", path,
                     most_megabytes(path));
    return size <= sources_most_bytes(path);
}

bool sources_put(Sources *sources, const char *path, const char *bytes, size_t size,
                 Problems *problems) {
    if (!sources_check_size(path, size, problems))
        return false;
    char *copy = memory_alloc(size + 1);
    if (size)
        memcpy(copy, bytes, size);
    return sources_adopt(sources, path, copy, size, problems) != NULL;
}

Sources sources_copy(const Sources *sources) {
    Sources copy = {0};
    for (int i = 0; i < sources->count; i++) {
        sources->items[i]->references++;
        list_push(&copy, sources->items[i]);
    }
    return copy;
}

static bool same_file(const Source *a, const Source *b) {
    return a == b || (a->hash == b->hash && a->size == b->size && strcmp(a->path, b->path) == 0 &&
                      memcmp(a->bytes, b->bytes, a->size) == 0);
}

bool sources_equal(const Sources *a, const Sources *b) {
    return a->count == b->count && sources_equal_under(a, b, "");
}

bool sources_equal_under(const Sources *a, const Sources *b, const char *folder) {
    for (int i = position_of(a, folder), j = position_of(b, folder);; i++, j++) {
        bool a_has = i < a->count && text_starts_with(a->items[i]->path, folder);
        bool b_has = j < b->count && text_starts_with(b->items[j]->path, folder);
        if (!a_has || !b_has)
            return a_has == b_has;
        if (!same_file(a->items[i], b->items[j]))
            return false;
    }
}

void sources_free(Sources *sources) {
    for (int i = 0; i < sources->count; i++)
        release(sources->items[i]);
    free(sources->items);
    *sources = (Sources){0};
}
