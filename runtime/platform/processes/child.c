#include "platform/processes/child.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/streams.h"
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#define JOB_VARIABLE "RIPOSTE_CHILD_JOB"

/* The child's end of the socket. */
enum { PARENT_CHANNEL = 3 };

/* On the socket, the text and then the bytes follow this. */
typedef struct {
    Message message;
    size_t text_size;
} ChildEnvelope;

void child_run_if_asked(const ChildJob *job) {
    const char *asked = getenv(JOB_VARIABLE);
    if (!asked || strcmp(asked, job->name) != 0)
        return;
    unsetenv(JOB_VARIABLE);
    fcntl(PARENT_CHANNEL, F_SETFD, FD_CLOEXEC);
    /* If the parent has gone already, the first message fails. */
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_NAME, "riposte");
    streams_prepare();
    job->run(&(Child){getppid(), PARENT_CHANNEL});
    exit(0);
}

/* Returns an errno. */
static int spawn(pid_t *process, const ChildJob *job, int channel) {
    LIST(char *) environment = {0};
    list_push(&environment, text_format(JOB_VARIABLE "=%s", job->name));
    for (char **variable = environ; *variable; variable++)
        list_push(&environment, *variable);
    list_push(&environment, NULL);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, channel, PARENT_CHANNEL);
    /* This path is the running program even after its file has been built again. */
    const char *program = getenv("RIPOSTE_PROGRAM");
    int error = posix_spawn(process, program ? program : "/proc/self/exe", &actions, NULL,
                            (char *[]){"riposte", (char *)job->name, NULL}, environment.items);
    posix_spawn_file_actions_destroy(&actions);
    free(environment.items[0]);
    free(environment.items);
    return error;
}

bool child_start(Child *child, const ChildJob *job) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    fflush(NULL);
    pid_t process;
    int error = spawn(&process, job, ends[1]);
    close(ends[1]);
    if (error) {
        close(ends[0]);
        errno = error;
        return false;
    }
    *child = (Child){process, ends[0]};
    return true;
}

static bool transfer(const Child *peer, bool sends, void *bytes, size_t size) {
    for (char *at = bytes; size > 0;) {
        ssize_t moved = sends ? send((int)peer->channel, at, size, MSG_NOSIGNAL)
                              : recv((int)peer->channel, at, size, 0);
        if (moved < 0 && errno == EINTR)
            continue;
        if (moved <= 0)
            return false;
        at += moved;
        size -= (size_t)moved;
    }
    return true;
}

bool child_send(const Child *peer, Message message) {
    assert(message.bytes || message.size == 0);
    ChildEnvelope envelope = {message, message.text ? strlen(message.text) : 0};
    return transfer(peer, true, &envelope, sizeof envelope) &&
           transfer(peer, true, message.text, envelope.text_size) &&
           transfer(peer, true, message.bytes, message.size);
}

bool child_receive(const Child *peer, Message *message) {
    ChildEnvelope envelope;
    if (!transfer(peer, false, &envelope, sizeof envelope))
        return false;
    Message received = envelope.message;
    received.text = received.text ? memory_alloc(envelope.text_size + 1) : NULL;
    received.bytes = received.bytes ? memory_alloc(received.size + 1) : NULL;
    if (!transfer(peer, false, received.text, envelope.text_size) ||
        !transfer(peer, false, received.bytes, received.size)) {
        free(received.text);
        free(received.bytes);
        return false;
    }
    *message = received;
    return true;
}

/* A message for each file, and an empty one to end. */
bool child_send_sources(const Child *peer, const Sources *sources) {
    for (int i = 0; i < sources->count; i++) {
        const Source *file = sources->items[i];
        child_send(peer, (Message){.text = (char *)file->path,
                                   .bytes = (void *)file->bytes,
                                   .size = file->size});
    }
    return child_send(peer, (Message){0});
}

bool child_receive_sources(const Child *peer, Sources *sources) {
    for (Message file; child_receive(peer, &file);) {
        if (!file.text)
            return true;
        sources_insert(sources, source_create(file.text, file.bytes, file.size));
    }
    return false;
}

void children_await(const Child *children, int count, double seconds, bool *ready) {
    struct pollfd *sockets = memory_alloc((size_t)count * sizeof *sockets);
    for (int i = 0; i < count; i++)
        sockets[i] =
            (struct pollfd){children[i].process ? (int)children[i].channel : -1, POLLIN, 0};
    poll(sockets, (nfds_t)count, (int)(seconds * 1000));
    for (int i = 0; i < count; i++)
        ready[i] = sockets[i].revents != 0;
    free(sockets);
}

char *child_finish(Child *child) {
    close((int)child->channel);
    int status = 0;
    while (waitpid((pid_t)child->process, &status, 0) < 0 && errno == EINTR)
        continue;
    *child = (Child){0};
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)
        return text_copy(CHILD_RAN_OUT_OF_TIME);
    if (WIFSIGNALED(status))
        return text_format("crashed (%s)", strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) ? text_format("crashed (exit status %d)", WEXITSTATUS(status))
                               : NULL;
}

void child_kill(Child *child) {
    kill((pid_t)child->process, SIGKILL);
    free(child_finish(child));
}

void child_limit_time(int seconds) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

static size_t address_space_in_use(void) {
    char line[128] = "";
    FILE *file = fopen("/proc/self/statm", "r");
    bool known = file && fgets(line, sizeof line, file);
    if (file)
        fclose(file);
    return known ? strtoull(line, NULL, 10) * (size_t)getpagesize() : 0;
}

void child_confine(size_t bytes) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    size_t in_use = address_space_in_use();
    if (in_use)
        setrlimit(RLIMIT_AS, &(struct rlimit){in_use + bytes, in_use + bytes});
    int nowhere = open("/dev/null", O_WRONLY);
    dup2(nowhere, STDOUT_FILENO);
    dup2(nowhere, STDERR_FILENO);
}
