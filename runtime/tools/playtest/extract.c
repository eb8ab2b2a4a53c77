#include "tools/playtest/extract.h"
#include "platform/files/files.h"
#include "platform/files/folder_walk.h"
#include <errno.h>
#include <stdlib.h>

static WalkChoice note_anything(void *is_empty, const FolderEntry *entry) {
    *(bool *)is_empty = entry->depth == 0 && entry->is_folder && !entry->error;
    return entry->depth == 0 ? WALK_ON : WALK_NO_FURTHER;
}

/* Returns how many saves came after. */
static int read_first_files(const InputLog *log, Sources *sources, Problems *problems) {
    int count = 0;
    LogEntry entry;
    for (LogCursor cursor = {0}; input_log_read(log, &cursor, &entry);)
        if (entry.kind == ENTRY_FILES && count++ == 0)
            input_log_apply_files(log, &entry, sources, problems);
    return count - 1;
}

static void create(const char *folder, const char *within, const void *bytes, size_t size,
                   Problems *problems) {
    char *path = text_format("%s/%s", folder, within);
    if (problems->count == 0 && !file_create(path, bytes, size)) {
        const char *reason = strerror(errno);
        char *shown = text_printable(path, strlen(path), "");
        problems_add(problems, "%s: cannot be written: %s", shown, reason);
        free(shown);
    }
    free(path);
}

/* An empty folder holds no link, and a game's path neither starts at the root nor climbs. */
static void check_places(const char *folder, const Sources *sources, Problems *problems) {
    bool is_empty = !file_exists(folder);
    if (!is_empty)
        folder_walk(folder, note_anything, &is_empty);
    if (!is_empty)
        problems_add(problems, "%s: this is not an empty folder; choose a new one", folder);
    for (int i = 0; i < sources->count && problems->count == 0; i++)
        if (!sources_is_game_file(sources->items[i]->path))
            problems_add(problems, "this recording holds a file that no game could have, so "
                                   "nothing was written");
}

char *extract_recording(const Recording *recording, const char *folder, Problems *problems) {
    const PlaytestReport *report = recording_facts(recording)->report;
    Sources sources = {0};
    int saves = read_first_files(recording_log(recording), &sources, problems);
    check_places(folder, &sources, problems);
    for (int i = 0; i < sources.count; i++)
        create(folder, sources.items[i]->path, sources.items[i]->bytes, sources.items[i]->size,
               problems);
    char *done = text_format("Wrote the game's %d files to %s", sources.count, folder);
    if (saves > 0)
        text_append(&done, ", as they were before the %d save%s made during the play", saves,
                    saves == 1 ? "" : "s");
    if (report) {
        char *text = playtest_report_text(report);
        create(folder, "report/note.txt", text, strlen(text), problems);
        if (report->screenshot.size)
            create(folder, "report/screenshot.jpg", report->screenshot.data,
                   report->screenshot.size, problems);
        text_append(&done, ", and the report to %s/report", folder);
        free(text);
    }
    sources_free(&sources);
    if (problems->count == 0)
        return done;
    free(done);
    return NULL;
}
