#include "base/sources.h"
#include "platform/files.h"
#include <errno.h>
#include <fts.h>
#include <iconv.h>
#include <stdlib.h>
#include <strings.h>
#include <sys/stat.h>
#include <time.h>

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
        if (strcasecmp(ending, roles[i].ending) == 0)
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
    size_t kept = 0;
    for (size_t i = text_starts_with(text, "\xef\xbb\xbf") ? 3 : 0; i < size; i++) {
        if (text[i] != '\r')
            text[kept++] = text[i];
        else if (text[i + 1] != '\n')
            text[kept++] = '\n';
    }
    text[kept] = '\0';
    return kept;
}

/* How many bytes are UTF-8 before the first that is not, or the first zero. */
static size_t valid_length(const char *text) {
    size_t left = strlen(text), room = left;
    char *in = (char *)text, *copy = memory_alloc(room), *out = copy;
    iconv_t converter = iconv_open("UTF-8", "UTF-8");
    iconv(converter, &in, &left, &out, &room);
    iconv_close(converter);
    free(copy);
    return (size_t)(in - text);
}

static bool check_text(const char *path, const char *text, size_t size, Problems *problems) {
    size_t valid = valid_length(text);
    if (valid == size)
        return true;
    int line = 1;
    for (size_t i = 0; i < valid; i++)
        line += text[i] == '\n';
    problems_add(problems, "%s:%d: this is not UTF-8 text; save this file as UTF-8", path, line);
    return false;
}

static bool check_path(const char *path, Problems *problems) {
    int valid = (int)valid_length(path);
    if (path[valid])
        problems_add(problems, "%.*s...: this file's name is not UTF-8; rename it", valid, path);
    else if (path[0] == '/' || text_starts_with(path, "../") || strstr(path, "/../"))
        problems_add(problems, "%s: this path leaves the game's folder", path);
    else
        return true;
    return false;
}

static void insert(Sources *sources, Source *source) {
    sources_remove(sources, source->path);
    int at = position_of(sources, source->path);
    list_push(sources, source);
    memmove(sources->items + at + 1, sources->items + at,
            (size_t)(sources->count - 1 - at) * sizeof *sources->items);
    sources->items[at] = source;
}

/* Takes over `bytes`, which are followed by a zero. */
static bool adopt(Sources *sources, const char *path, char *bytes, size_t size, Hash stamp,
                  Problems *problems) {
    bool is_text = sources_role(path) == FILE_TEXT;
    if (is_text)
        size = clean_text(bytes, size);
    if (!check_path(path, problems) || (is_text && !check_text(path, bytes, size, problems))) {
        free(bytes);
        return false;
    }
    Source *source = memory_alloc(sizeof *source);
    *source = (Source){text_copy(path), bytes, size, hash_bytes(0, bytes, size), 1, stamp};
    insert(sources, source);
    return true;
}

static bool refuse_file(const char *path, int reason, Problems *problems) {
    if (reason == EFBIG)
        problems_add(problems, "%s: this file is larger than the limit of %d MB", path,
                     most_megabytes(path));
    else
        problems_add(problems, "%s: cannot read this: %s", path,
                     reason == EINVAL ? "it is not an ordinary file" : strerror(reason));
    return false;
}

bool sources_put(Sources *sources, const char *path, const char *bytes, size_t size,
                 Problems *problems) {
    if (size > sources_most_bytes(path))
        return refuse_file(path, EFBIG, problems);
    char *copy = memory_alloc(size + 1);
    if (size)
        memcpy(copy, bytes, size);
    return adopt(sources, path, copy, size, 0, problems);
}

/* Its folders have been asked already, so only a link of its own can lead out. */
static bool stays_inside(const char *full_path, const char *root) {
    struct stat status;
    if (lstat(full_path, &status) == 0 && !S_ISLNK(status.st_mode))
        return true;
    char *target = realpath(full_path, NULL);
    bool inside = !target || text_starts_with(target, root);
    free(target);
    return inside;
}

typedef struct {
    Sources *sources;
    const Sources *earlier; /* or NULL */
    const char *root;       /* the game's real path, ending in a slash */
    Problems *problems;
    size_t files, bytes; /* so far */
} FolderReading;

/* An entry of the input log must hold a whole game, and the removal of another. */
enum { MOST_FILES = 30000, MOST_BYTES_IN_ALL = 1 << 30 };

static bool is_overfull(const FolderReading *reading) {
    return reading->files > MOST_FILES || reading->bytes > MOST_BYTES_IN_ALL;
}

static bool count_file(FolderReading *reading, const char *path, size_t size) {
    reading->files++;
    reading->bytes += size > sources_most_bytes(path) ? 0 : size; /* that is refused by itself */
    if (is_overfull(reading))
        problems_add(reading->problems, "%s: this file brings the game past its limit of %s", path,
                     reading->files > MOST_FILES ? "30000 files" : "1 GB");
    return !is_overfull(reading);
}

/* A file written a moment ago may be written again before the disk's clock moves on. */
static Hash stamp_of(const struct stat *status) {
    struct timespec now, changed = status->st_ctim;
    clock_gettime(CLOCK_REALTIME, &now);
    double age = (double)(now.tv_sec - changed.tv_sec) + (now.tv_nsec - changed.tv_nsec) / 1e9;
    const int64_t facts[] = {status->st_dev, status->st_ino, status->st_size, changed.tv_sec,
                             changed.tv_nsec};
    return age > (changed.tv_nsec ? 0.05 : 2) ? hash_bytes(0, facts, sizeof facts) : 0;
}

static bool read_file(const FolderReading *reading, const FTSENT *entry, const char *path) {
    Hash stamp = sources_role(path) == FILE_TEXT ? 0 : stamp_of(entry->fts_statp);
    Source *known = reading->earlier ? (Source *)sources_find(reading->earlier, path) : NULL;
    if (known && stamp && known->stamp == stamp) {
        known->references++;
        insert(reading->sources, known);
        return true;
    }
    char *bytes;
    size_t size;
    if (!file_read(entry->fts_path, sources_most_bytes(path), &bytes, &size))
        return refuse_file(path, errno, reading->problems);
    return adopt(reading->sources, path, bytes, size, stamp, reading->problems);
}

static bool read_entry(FolderReading *reading, FTS *walk, FTSENT *entry) {
    const char *root = reading->root;
    Problems *problems = reading->problems;
    const char *path = entry->fts_path + strlen(root);
    if (entry->fts_name[0] == '.') {
        fts_set(walk, entry, FTS_SKIP);
        return true;
    }
    if (entry->fts_info == FTS_DNR || entry->fts_info == FTS_ERR)
        return refuse_file(path, entry->fts_errno, problems);
    if (entry->fts_info == FTS_DC)
        return refuse_file(path, ELOOP, problems);
    bool is_folder = entry->fts_info == FTS_D;
    if (entry->fts_info == FTS_DP || !(is_folder || sources_is_game_file(path)))
        return true;
    if (!stays_inside(entry->fts_path, root)) {
        fts_set(walk, entry, FTS_SKIP);
        problems_add(problems, "%s: this link leaves the game's folder; put a copy here", path);
        return false;
    }
    return is_folder || (count_file(reading, path, (size_t)entry->fts_statp->st_size) &&
                         read_file(reading, entry, path));
}

static int compare_entries(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

static bool read_tree(FolderReading *reading, const char *name) {
    char *tops[] = {text_format("%s%s", reading->root, name), NULL};
    FTS *walk = fts_open(tops, FTS_LOGICAL, compare_entries);
    bool good = walk || refuse_file(name, errno, reading->problems);
    for (FTSENT *entry; walk && !is_overfull(reading) && (entry = fts_read(walk));)
        good &= read_entry(reading, walk, entry);
    if (walk)
        fts_close(walk);
    free(tops[0]);
    return good;
}

bool sources_read(Sources *sources, const char *folder, bool with_tests, Problems *problems) {
    return sources_reread(sources, NULL, folder, with_tests, problems);
}

bool sources_reread(Sources *sources, const Sources *earlier, const char *folder, bool with_tests,
                    Problems *problems) {
    char *real = realpath(folder, NULL);
    if (!real) {
        problems_add(problems, "%s: cannot open this game folder: %s", folder, strerror(errno));
        return false;
    }
    char *root = text_format("%s%s", real, real[1] ? "/" : "");
    char *settings = text_format("%scontent/game.json", root);
    bool good = file_exists(settings);
    if (good) {
        FolderReading reading = {sources, earlier, root, .problems = problems};
        good &= read_tree(&reading, "content");
        good &= read_tree(&reading, "scripts");
        good &= !with_tests || read_tree(&reading, "tests");
    } else {
        problems_add(problems,
                     "%s: this is not a game, since it has no content/game.json; "
                     "`riposte new DIR` makes one",
                     folder);
    }
    free(settings);
    free(root);
    free(real);
    return good;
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
    if (a->count != b->count)
        return false;
    for (int i = 0; i < a->count; i++)
        if (!same_file(a->items[i], b->items[i]))
            return false;
    return true;
}

void sources_free(Sources *sources) {
    for (int i = 0; i < sources->count; i++)
        release(sources->items[i]);
    free(sources->items);
    *sources = (Sources){0};
}
