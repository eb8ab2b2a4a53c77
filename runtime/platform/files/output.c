#include "platform/files/output.h"
#include "base/text.h"
#include "platform/files/files.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static bool starts_with(const char *path, const char *opening) {
    FILE *file = fopen(path, "rbe");
    if (!file)
        return false;
    while (*opening && fgetc(file) == (unsigned char)*opening)
        opening++;
    bool is_alike = !*opening || feof(file); /* it may be empty, or have been cut short */
    fclose(file);
    return is_alike;
}

static bool is_regular(const char *path, struct stat *status) {
    return stat(path, status) == 0 && S_ISREG(status->st_mode);
}

bool output_may_replace(const char *path, const char *kind, const char *opening,
                        Problems *problems) {
    if (!is_regular(path, &(struct stat){0}) || starts_with(path, opening))
        return true;
    problems_add(problems,
                 "%s: not replaced, since it is not %s; choose another name, or delete it first",
                 path, kind);
    return false;
}

bool output_check(const char *path, const char *kind, const char *opening) {
    Problems problems = {0};
    bool may = !path || output_may_replace(path, kind, opening, &problems);
    problems_print(&problems, stderr);
    problems_clear(&problems);
    return may;
}

char *output_free_name(const char *stem, const char *extension) {
    char *path = text_format("%s%s", stem, extension);
    for (int number = 2; file_exists(path); number++) {
        free(path);
        path = text_format("%s-%d%s", stem, number, extension);
    }
    return path;
}

static FILE *close_for(FILE *file, int reason) {
    fclose(file);
    errno = reason;
    return NULL;
}

/* A file system with no locks gives no protection, and is no reason to refuse. */
static FILE *open_locked(const char *path) {
    FILE *file = fopen(path, "abe");
    if (!file)
        return NULL;
    bool is_held = flock(fileno(file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    struct stat opened, named;
    bool is_replaced = fstat(fileno(file), &opened) != 0 || stat(path, &named) != 0 ||
                       opened.st_ino != named.st_ino;
    return is_held || is_replaced ? close_for(file, EBUSY) : file;
}

/* The new file is locked before it takes the name, so the name is never free. */
static FILE *replace_locked(const char *path, mode_t mode, const void *bytes, size_t size) {
    int folder_length = (int)(text_after_last(path, "/") - path);
    char *draft = text_format("%.*s.riposte-%d.new", folder_length, path, (int)gettid());
    FILE *file = file_write(draft, bytes, size) ? open_locked(draft) : NULL;
    if (file && (chmod(draft, mode & 0777) != 0 || rename(draft, path) != 0))
        file = close_for(file, errno);
    int reason = errno;
    unlink(draft);
    free(draft);
    errno = reason;
    return file;
}

FILE *output_claim(const char *path, const void *bytes, size_t size) {
    bool is_new = file_create(path, "", 0);
    if (!is_new && errno != EEXIST)
        return NULL;
    struct stat status;
    if (!is_regular(path, &status))
        return file_write(path, bytes, size) ? fopen(path, "abe") : NULL;
    char *target = realpath(path, NULL);
    FILE *old = target ? open_locked(target) : NULL;
    FILE *file = old ? replace_locked(target, status.st_mode, bytes, size) : NULL;
    int reason = errno;
    if (old && !file && is_new)
        unlink(target);
    if (old)
        fclose(old);
    free(target);
    errno = reason;
    return file;
}
