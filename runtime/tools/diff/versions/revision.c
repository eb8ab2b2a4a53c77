#include "tools/diff/versions/revision.h"
#include "platform/processes/program.h"
#include <stdlib.h>

#define GIT(reading, output, ...)                                                                  \
    program_output((const char *[]){"git", "-C", (reading)->folder, __VA_ARGS__, NULL}, output)

typedef struct {
    const char *revision, *folder;
    const Sources *now;
    Sources *sources;
    Problems *problems;
    Bytes changed; /* the paths that differ from the folder's, each ended by a zero */
} RevisionReading;

bool revision_exists(const char *revision, const char *folder) {
    char *tree = text_format("%s^{tree}", revision);
    Bytes output = {0};
    bool exists = revision[0] != '-' && GIT(&(RevisionReading){.folder = folder}, &output,
                                            "rev-parse", "--verify", "--quiet", tree);
    free(output.data);
    free(tree);
    return exists;
}

static const char *next_entry(const Bytes *list, const char *entry) {
    const char *start = (const char *)list->data, *next = entry ? entry + strlen(entry) + 1 : start;
    return list->size && next < start + list->size ? next : NULL;
}

static bool has_changed(const RevisionReading *reading, const char *path) {
    for (const char *entry = NULL; (entry = next_entry(&reading->changed, entry));)
        if (strcmp(entry, path) == 0)
            return true;
    return false;
}

/* The file at `path`, or all those under it. False if there is none. */
static bool share(const RevisionReading *reading, const char *path) {
    int before = reading->sources->count;
    for (int i = 0; i < reading->now->count; i++) {
        Source *file = reading->now->items[i];
        if (text_starts_with(file->path, path) && strchr("/", file->path[strlen(path)])) {
            file->references++;
            sources_insert(reading->sources, file);
        }
    }
    return reading->sources->count > before;
}

/* Through git's filters, so that a model in Git LFS is the model. */
static void read_file(const RevisionReading *reading, const char *path) {
    char *name = text_format("%s:./%s", reading->revision, path);
    Bytes bytes = {0};
    if (GIT(reading, &bytes, "cat-file", "--filters", name))
        sources_put(reading->sources, path, bytes.data ? (const char *)bytes.data : "", bytes.size,
                    reading->problems);
    else
        problems_add(reading->problems, "%s: git cannot read it", name);
    free(bytes.data);
    free(name);
}

/* `entry` is a mode, a type, an id, a tab and a path. */
static void take_entry(const RevisionReading *reading, const char *entry) {
    const char *path = strchr(entry, '\t') + 1;
    bool is_file = text_starts_with(entry, "100");
    if (!has_changed(reading, path) && (share(reading, path) || !is_file))
        return;
    if (!is_file)
        problems_add(reading->problems,
                     "%s: this link or submodule has changed since %s; check that revision out "
                     "into a folder, and compare with the folder",
                     path, reading->revision);
    else if (sources_is_game_file(path))
        read_file(reading, path);
}

bool revision_read(Sources *sources, const char *revision, const char *folder, const Sources *now,
                   Problems *problems) {
    RevisionReading reading = {revision, folder, now, sources, problems, {0}};
    size_t before = problems->reports;
    Bytes listed = {0};
    if (!GIT(&reading, &listed, "ls-tree", "-r", "-z", revision, "--", "scripts", "content") ||
        !GIT(&reading, &reading.changed, "diff-index", "--name-only", "--relative", "-z", revision,
             "--", "scripts", "content"))
        problems_add(problems, "%s: git cannot list its files", revision);
    else if (listed.size == 0)
        problems_add(problems, "%s: this revision has no game in \"%s\"", revision, folder);
    for (const char *entry = NULL; (entry = next_entry(&listed, entry));)
        take_entry(&reading, entry);
    free(listed.data);
    free(reading.changed.data);
    return problems->reports == before;
}
