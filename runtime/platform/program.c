#include "platform/program.h"
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

bool program_output(const char *const *words, Bytes *output) {
    int ends[2], status = 1;
    if (pipe2(ends, O_CLOEXEC) != 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    pid_t process;
    int error = posix_spawnp(&process, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    char piece[1 << 16];
    ssize_t size;
    while ((size = read(ends[0], piece, sizeof piece)) > 0 || (size < 0 && errno == EINTR))
        if (size > 0)
            bytes_add(output, piece, (size_t)size);
    close(ends[0]);
    while (!error && waitpid(process, &status, 0) < 0 && errno == EINTR)
        continue;
    return size == 0 && status == 0;
}
