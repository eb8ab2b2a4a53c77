#include "platform/processes/program.h"
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/socket.h>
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

/* Through a socket, since writing to a closed pipe would end this program. */
bool program_start(FedProgram *program, const char *const *words) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    pid_t process = 0;
    int error = posix_spawnp(&process, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    if (error)
        close(ends[0]);
    *program = (FedProgram){process, ends[0]};
    errno = error;
    return !error;
}

bool program_feed(const FedProgram *program, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t sent =
            send((int)program->channel, (const char *)bytes + done, size - done, MSG_NOSIGNAL);
        if (sent < 0 && errno != EINTR)
            return false;
        done += sent < 0 ? 0 : (size_t)sent;
    }
    return true;
}

bool program_finish(const FedProgram *program) {
    int status = 1;
    close((int)program->channel);
    while (waitpid((pid_t)program->process, &status, 0) < 0 && errno == EINTR)
        continue;
    return status == 0;
}
