#include "platform/files/folder_walk.h"
#include <errno.h>
#include <fts.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

/* A file written a moment ago may be written again before the disk's clock moves on. */
static Hash stamp_of(const struct stat *status) {
    struct timespec now, changed = status->st_ctim;
    clock_gettime(CLOCK_REALTIME, &now);
    double age = (double)(now.tv_sec - changed.tv_sec) + (now.tv_nsec - changed.tv_nsec) / 1e9;
    const int64_t facts[] = {status->st_dev, status->st_ino, status->st_size, changed.tv_sec,
                             changed.tv_nsec};
    return age > (changed.tv_nsec ? 0.05 : 2) ? hash_bytes(0, facts, sizeof facts) : 0;
}

static FolderEntry describe(const FTSENT *found) {
    struct stat own;
    FolderEntry entry = {found->fts_path, found->fts_name, found->fts_level,
                         .is_folder = found->fts_info == FTS_D,
                         .is_link = lstat(found->fts_path, &own) == 0 && S_ISLNK(own.st_mode)};
    if (found->fts_info == FTS_DNR || found->fts_info == FTS_ERR)
        entry.error = found->fts_errno;
    if (found->fts_info == FTS_DC)
        entry.error = ELOOP;
    if (found->fts_info == FTS_F) {
        entry.size = (size_t)found->fts_statp->st_size;
        entry.stamp = stamp_of(found->fts_statp);
    }
    return entry;
}

static int compare_names(const FTSENT **a, const FTSENT **b) {
    return strcmp((*a)->fts_name, (*b)->fts_name);
}

bool folder_walk(const char *folder, WalkChoice (*visit)(void *context, const FolderEntry *entry),
                 void *context) {
    FTS *walk = fts_open((char *[]){(char *)folder, NULL}, FTS_LOGICAL, compare_names);
    if (!walk)
        return false;
    WalkChoice choice = WALK_ON;
    for (FTSENT *found; choice != WALK_NO_FURTHER && (found = fts_read(walk));) {
        if (found->fts_info == FTS_DP)
            continue;
        FolderEntry entry = describe(found);
        choice = visit(context, &entry);
        if (choice == WALK_PAST_FOLDER)
            fts_set(walk, found, FTS_SKIP);
    }
    fts_close(walk);
    return true;
}
