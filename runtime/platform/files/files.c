#include "platform/files/files.h"
#include "base/memory.h"
#include "base/text.h"
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static bool refuse(int reason) {
    errno = reason;
    return false;
}

static bool read_open_file(int file, size_t limit, char **bytes, size_t *size) {
    struct stat status;
    if (fstat(file, &status) != 0)
        return false;
    if (!S_ISREG(status.st_mode))
        return refuse(S_ISDIR(status.st_mode) ? EISDIR : EINVAL);
    size_t expected = (size_t)status.st_size, filled = 0;
    if (expected > limit)
        return refuse(EFBIG);
    char *buffer = memory_alloc(expected + 1);
    while (filled < expected) {
        ssize_t got = read(file, buffer + filled, expected - filled);
        if (got == 0)
            break;
        if (got > 0) {
            filled += (size_t)got;
        } else if (errno != EINTR) {
            free(buffer);
            return false;
        }
    }
    *bytes = buffer;
    *size = filled;
    return true;
}

bool file_read(const char *path, size_t limit, char **bytes, size_t *size) {
    /* Without O_NONBLOCK, opening a pipe would wait for a writer. */
    int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (file < 0)
        return false;
    bool done = read_open_file(file, limit, bytes, size);
    int reason = errno;
    close(file);
    return done || refuse(reason);
}

static bool make_folders_above(const char *path) {
    char *folder = text_copy(path);
    bool made = true;
    for (char *slash = strchr(folder, '/'); slash && made; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        made = !folder[0] || folder_exists(folder) || mkdir(folder, 0777) == 0 || errno == EEXIST;
        *slash = '/';
    }
    free(folder);
    return made;
}

static bool write_in_place(const char *path, const char *mode, const void *bytes, size_t size) {
    FILE *file = fopen(path, mode);
    if (!file)
        return false;
    bool written = size == 0 || fwrite(bytes, size, 1, file) == 1;
    int reason = errno;
    return fclose(file) == 0 && (written || refuse(reason));
}

/* Of a file or a folder. Some file systems have no such thing, and nothing more can be done there.
 */
static bool flush_to_disk(const char *path) {
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    bool done = fsync(file) == 0 || errno == EINVAL;
    int reason = errno;
    close(file);
    return done || refuse(reason);
}

/* `old` is the status of the file being replaced, or NULL. */
static bool write_by_rename(const char *path, const struct stat *old, const void *bytes,
                            size_t size, bool is_durable) {
    int folder_length = (int)(text_after_last(path, "/") - path);
    char *draft = text_format("%.*s.riposte-%d.tmp", folder_length, path, (int)gettid());
    unlink(draft);
    bool done = write_in_place(draft, "wbxe", bytes, size) &&
                (!is_durable || flush_to_disk(draft)) &&
                (!old || chmod(draft, old->st_mode & 0777) == 0) && rename(draft, path) == 0;
    int reason = errno;
    if (!done)
        unlink(draft);
    draft[folder_length] = '\0';
    if (done && is_durable) /* for the new name; the file is whole whether or not this works */
        flush_to_disk(folder_length ? draft : ".");
    free(draft);
    return done || refuse(reason);
}

static bool write_whole(const char *path, const void *bytes, size_t size, bool is_durable) {
    struct stat old;
    if (stat(path, &old) != 0)
        return make_folders_above(path) && write_by_rename(path, NULL, bytes, size, is_durable);
    /* A device or a pipe is written to, never replaced. */
    if (!S_ISREG(old.st_mode))
        return write_in_place(path, "wbe", bytes, size);
    char *target = realpath(path, NULL);
    bool done = target && access(target, W_OK) == 0 &&
                write_by_rename(target, &old, bytes, size, is_durable);
    free(target);
    return done;
}

bool file_write(const char *path, const void *bytes, size_t size) {
    return write_whole(path, bytes, size, false);
}

bool file_write_durably(const char *path, const void *bytes, size_t size) {
    return write_whole(path, bytes, size, true);
}

bool file_append(FILE *file, const void *bytes, size_t size) {
    off_t end = lseek(fileno(file), 0, SEEK_END);
    for (size_t done = 0; done < size;) {
        ssize_t written = write(fileno(file), (const char *)bytes + done, size - done);
        int reason = errno;
        if (written < 0 && reason != EINTR)
            return refuse(end >= 0 && done && ftruncate(fileno(file), end) != 0 ? errno : reason);
        done += written < 0 ? 0 : (size_t)written;
    }
    return true;
}

bool file_create(const char *path, const void *bytes, size_t size) {
    if (file_exists(path))
        return refuse(EEXIST);
    if (make_folders_above(path) && write_in_place(path, "wbxe", bytes, size))
        return true;
    int reason = errno;
    if (reason != EEXIST)
        unlink(path);
    return refuse(reason);
}

bool file_let_run(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 &&
           chmod(path, (status.st_mode & 0777) | (status.st_mode & 0444) >> 2) == 0;
}

char *file_real_path(const char *path) {
    return realpath(path, NULL);
}

bool file_is_within(const char *path, const char *folder) {
    char *existing = text_copy(path), *real, *root = realpath(folder, NULL);
    while (!(real = realpath(existing, NULL)) && strrchr(existing, '/'))
        *strrchr(existing, '/') = '\0';
    size_t length = root && root[1] ? strlen(root) : 0;
    bool within = root && real && strncmp(real, root, length) == 0 &&
                  (real[length] == '/' || real[length] == '\0');
    free(existing);
    free(real);
    free(root);
    return within;
}

bool file_exists(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0;
}

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

char *user_data_path(const char *game, const char *file) {
    enum { LONGEST_FOLDER = 100 };
    const char *data = getenv("XDG_DATA_HOME"), *home = getenv("HOME");
    bool has_data = data && data[0] == '/';
    if (!has_data && !(home && home[0]))
        return NULL;
    char *folder = text_copy_part(game, text_fitting_size(game, LONGEST_FOLDER));
    for (char *at = folder; *at; at++)
        if (*at == '/' || (unsigned char)*at < ' ' || (at == folder && *at == '.'))
            *at = '_';
    char *path = text_format("%s%s/riposte/%s/%s", has_data ? data : home,
                             has_data ? "" : "/.local/share", folder, file);
    free(folder);
    return path;
}
