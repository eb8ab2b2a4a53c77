#include "platform/files/source_folder.h"
#include "platform/files/files.h"
#include "platform/files/folder_walk.h"
#include <errno.h>
#include <stdlib.h>

/* Its folders have been asked already, so only a link of its own can lead out. */
static bool stays_inside(const FolderEntry *entry, const char *root) {
    char *target = entry->is_link ? file_real_path(entry->path) : NULL;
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
    bool failed;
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

static bool refuse_file(const char *path, int reason, Problems *problems) {
    if (reason == EFBIG)
        return sources_check_size(path, SIZE_MAX, problems);
    problems_add(problems, "%s: cannot read this: %s", path,
                 reason == EINVAL ? "it is not an ordinary file" : strerror(reason));
    return false;
}

static bool read_file(const FolderReading *reading, const FolderEntry *entry, const char *path) {
    Source *known = reading->earlier ? (Source *)sources_find(reading->earlier, path) : NULL;
    if (known && entry->stamp && known->stamp == entry->stamp) {
        known->references++;
        sources_insert(reading->sources, known);
        return true;
    }
    char *bytes;
    size_t size;
    if (!file_read(entry->path, sources_most_bytes(path), &bytes, &size))
        return refuse_file(path, errno, reading->problems);
    Source *source = sources_adopt(reading->sources, path, bytes, size, reading->problems);
    if (source)
        source->stamp = entry->stamp;
    return source != NULL;
}

static WalkChoice read_entry(void *context, const FolderEntry *entry) {
    FolderReading *reading = context;
    const char *path = entry->path + strlen(reading->root);
    if (is_overfull(reading))
        return WALK_NO_FURTHER;
    if (entry->name[0] == '.' || !(entry->error || entry->is_folder || sources_is_game_file(path)))
        return WALK_PAST_FOLDER;
    bool good = false;
    if (entry->error)
        refuse_file(path, entry->error, reading->problems);
    else if (!stays_inside(entry, reading->root))
        problems_add(reading->problems, "%s: this link leaves the game's folder; put a copy here",
                     path);
    else
        good = entry->is_folder ||
               (count_file(reading, path, entry->size) && read_file(reading, entry, path));
    reading->failed |= !good;
    return good ? WALK_ON : WALK_PAST_FOLDER;
}

static bool read_tree(FolderReading *reading, const char *name) {
    char *top = text_format("%s%s", reading->root, name);
    bool good =
        folder_walk(top, read_entry, reading) || refuse_file(name, errno, reading->problems);
    free(top);
    return good && !reading->failed;
}

bool sources_read(Sources *sources, const char *folder, bool with_tests, Problems *problems) {
    return sources_reread(sources, NULL, folder, with_tests, problems);
}

bool sources_reread(Sources *sources, const Sources *earlier, const char *folder, bool with_tests,
                    Problems *problems) {
    char *real = file_real_path(folder);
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

bool sources_would_take(const char *folder, const char *path) {
    static const char *const PARTS[] = {"content", "scripts", "tests"};
    bool is_within = false;
    for (int i = 0; i < COUNT_OF(PARTS); i++) {
        char *part = text_format("%s/%s", folder, PARTS[i]);
        is_within |= file_is_within(path, part);
        free(part);
    }
    return is_within;
}
