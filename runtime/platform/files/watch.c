/* inotify watches one folder at a time, so every folder of the game has a watch, and the set is
   rebuilt whenever a folder comes or goes. Events only say which paths to look at: whether a save
   is over is judged from the files themselves. */
#include "platform/files/watch.h"
#include "base/sources/sources.h"
#include "platform/clock.h"
#include "platform/files/files.h"
#include <errno.h>
#include <fcntl.h>
#include <fts.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

#define QUIET_SECONDS 0.015 /* under one frame at 60 Hz, so the next frame's call settles */
#define GRACE_SECONDS 0.3   /* for a deleted or emptied file to come back */
#define PATIENCE_SECONDS 5  /* for a silent writer that the system cannot vouch for */

#define ARRIVALS (IN_CREATE | IN_MOVED_TO)
#define DEPARTURES (IN_DELETE | IN_MOVED_FROM)
#define EVENTS (ARRIVALS | DEPARTURES | IN_MODIFY | IN_CLOSE_WRITE | IN_ATTRIB | IN_EXCL_UNLINK)

typedef struct {
    int descriptor;
    char *path; /* whole, and ending in a slash */
} Folder;

typedef LIST(Folder) Folders;

typedef struct {
    char *path;
    double seconds; /* when it last changed */
    bool writing;   /* it was made or written to, and has not been closed since */
} TouchedFile;

struct Watch {
    int inotify;
    char *root; /* ends in a slash */
    Folders folders;
    LIST(TouchedFile) changes; /* of this burst */
    double last_seconds;
};

typedef enum { WRITER_NONE, WRITER_PRESENT, WRITER_UNKNOWN } WriterPresence;

/* No close follows a hard link or a truncate(), so the kernel is asked: it grants a read lease
   only when nobody has the file open for writing. */
static WriterPresence find_writer(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return WRITER_NONE;
    /* A writer that arrives during the lease raises a signal; this one is ignored by default. */
    fcntl(file, F_SETSIG, SIGURG);
    WriterPresence writer = WRITER_NONE;
    if (fcntl(file, F_SETLEASE, F_RDLCK) != 0)
        writer = errno == EAGAIN ? WRITER_PRESENT : WRITER_UNKNOWN;
    close(file);
    return writer;
}

static TouchedFile *note_change(Watch *watch, const char *path) {
    int at = watch->changes.count - 1;
    while (at >= 0 && strcmp(watch->changes.items[at].path, path) != 0)
        at--;
    if (at < 0) {
        at = watch->changes.count;
        list_push(&watch->changes, (TouchedFile){.path = text_copy(path)});
    }
    watch->last_seconds = watch->changes.items[at].seconds = clock_seconds();
    return &watch->changes.items[at];
}

static void forget_changes(Watch *watch) {
    for (int i = 0; i < watch->changes.count; i++)
        free(watch->changes.items[i].path);
    watch->changes.count = 0;
}

static const Folder *find_folder(const Folders *folders, int descriptor) {
    for (int i = 0; i < folders->count; i++)
        if (folders->items[i].descriptor == descriptor)
            return &folders->items[i];
    return NULL;
}

static void free_folders(Folders *folders) {
    for (int i = 0; i < folders->count; i++)
        free(folders->items[i].path);
    free(folders->items);
}

/* Takes over `path`. False, with errno set, if the system refuses. */
static bool add_folder(Watch *watch, char *path) {
    int descriptor = inotify_add_watch(watch->inotify, path, EVENTS | IN_ONLYDIR);
    if (descriptor >= 0)
        list_push(&watch->folders, (Folder){descriptor, path});
    else
        free(path);
    return descriptor >= 0;
}

/* The files of a folder that has only now got its watch arrived unseen. Returns false if the
   system has no more watches to give. */
static bool visit(Watch *watch, FTS *walk, FTSENT *entry, const Folders *old) {
    if (entry->fts_name[0] == '.') {
        fts_set(walk, entry, FTS_SKIP);
    } else if (entry->fts_info == FTS_D) {
        if (!add_folder(watch, text_format("%s/", entry->fts_path)))
            return errno != ENOSPC;
        const Folder *added = &watch->folders.items[watch->folders.count - 1];
        const Folder *known = find_folder(old, added->descriptor);
        entry->fts_number = !known || strcmp(known->path, added->path) != 0;
    } else if (entry->fts_info == FTS_F && entry->fts_parent->fts_number && old->count > 0 &&
               sources_is_game_file(entry->fts_path + strlen(watch->root))) {
        note_change(watch, entry->fts_path)->writing =
            find_writer(entry->fts_path) == WRITER_PRESENT;
    }
    return true;
}

/* False, with errno set, if some folder goes unwatched. */
static bool watch_folders(Watch *watch) {
    Folders old = watch->folders;
    watch->folders = (Folders){0};
    int reason = add_folder(watch, text_copy(watch->root)) ? 0 : errno;
    char *tops[] = {text_format("%sscripts", watch->root), text_format("%scontent", watch->root),
                    text_format("%stests", watch->root), NULL};
    FTS *walk = fts_open(tops, FTS_LOGICAL, NULL);
    for (FTSENT *entry; walk && (entry = fts_read(walk));)
        if (!visit(watch, walk, entry, &old))
            reason = ENOSPC;
    if (walk)
        fts_close(walk);
    for (int i = 0; tops[i]; i++)
        free(tops[i]);
    for (int i = 0; i < old.count; i++)
        if (!find_folder(&watch->folders, old.items[i].descriptor))
            inotify_rm_watch(watch->inotify, old.items[i].descriptor);
    free_folders(&old);
    errno = reason;
    return reason == 0;
}

static bool is_watched_folder(const Watch *watch, const char *path) {
    size_t length = strlen(path);
    for (int i = 0; i < watch->folders.count; i++) {
        const char *folder = watch->folders.items[i].path;
        if (strncmp(folder, path, length) == 0 && strcmp(folder + length, "/") == 0)
            return true;
    }
    return false;
}

/* Returns whether the set of folders may have changed. */
static bool take_event(Watch *watch, const struct inotify_event *event) {
    if (event->mask & IN_Q_OVERFLOW) {
        note_change(watch, watch->root);
        return true;
    }
    const Folder *folder = find_folder(&watch->folders, event->wd);
    if (!folder || event->len == 0 || event->name[0] == '.')
        return false;
    char *path = text_format("%s%s", folder->path, event->name);
    bool folder_left = (event->mask & DEPARTURES) && is_watched_folder(watch, path);
    bool folder_came = (event->mask & (ARRIVALS | IN_ATTRIB)) && folder_exists(path);
    if (folder_left || sources_is_game_file(path + strlen(watch->root))) {
        TouchedFile *change = note_change(watch, path);
        if (!(event->mask & IN_ATTRIB))
            change->writing = !folder_came && (event->mask & (IN_CREATE | IN_MODIFY));
    }
    free(path);
    return folder_left || folder_came;
}

static void take_events(Watch *watch) {
    _Alignas(struct inotify_event) char buffer[16384];
    bool folders_changed = false;
    for (ssize_t size; (size = read(watch->inotify, buffer, sizeof buffer)) > 0;) {
        for (char *at = buffer; at < buffer + size;) {
            const struct inotify_event *event = (const struct inotify_event *)at;
            folders_changed |= take_event(watch, event);
            at += sizeof *event + event->len;
        }
    }
    if (folders_changed)
        watch_folders(watch);
}

static bool is_finished(const TouchedFile *change, double now) {
    struct stat status;
    double age = now - change->seconds;
    bool present = stat(change->path, &status) == 0;
    if ((!present || (S_ISREG(status.st_mode) && status.st_size == 0)) && age < GRACE_SECONDS)
        return false;
    if (!change->writing)
        return true;
    WriterPresence writer = find_writer(change->path);
    return writer == WRITER_NONE || (writer == WRITER_UNKNOWN && age >= PATIENCE_SECONDS);
}

bool watch_disturbed(Watch *watch) {
    take_events(watch);
    return watch->changes.count > 0;
}

bool watch_settled(Watch *watch) {
    if (!watch_disturbed(watch))
        return false;
    double now = clock_seconds();
    if (now - watch->last_seconds < QUIET_SECONDS)
        return false;
    for (int i = 0; i < watch->changes.count; i++)
        if (!is_finished(&watch->changes.items[i], now))
            return false;
    forget_changes(watch);
    return true;
}

Watch *watch_create(const char *folder) {
    Watch *watch = memory_alloc(sizeof *watch);
    watch->root = text_format("%s/", folder);
    watch->inotify = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    if (watch->inotify >= 0 && watch_folders(watch))
        return watch;
    int reason = errno;
    watch_destroy(watch);
    errno = reason;
    return NULL;
}

void watch_destroy(Watch *watch) {
    if (!watch)
        return;
    if (watch->inotify >= 0)
        close(watch->inotify);
    forget_changes(watch);
    free(watch->changes.items);
    free_folders(&watch->folders);
    free(watch->root);
    free(watch);
}
