#include "platform/child.h"
#include "base/memory.h"
#include "base/text.h"
#include <errno.h>
#include <poll.h>
#include <sched.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

/* On the socket, the text follows this. */
typedef struct {
    Message message;
    size_t text_size; /* with its zero byte; 0 for none */
} Envelope;

bool child_start(Child *child, void (*body)(const Child *parent, void *context), void *context) {
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    fflush(NULL);
    pid_t parent = getpid(), process = fork();
    if (process == 0) {
        close(ends[0]);
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (getppid() == parent)
            body(&(Child){parent, ends[1]}, context);
        exit(0);
    }
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    *child = (Child){process, ends[0]};
    return true;
}

void child_run_afresh(const Child *parent, const char *const *arguments) {
    if (dup2(parent->socket, STDIN_FILENO) == STDIN_FILENO)
        execv("/proc/self/exe", (char *const *)arguments);
    _exit(1);
}

static bool transfer(const Child *peer, bool sends, void *bytes, size_t size) {
    for (char *at = bytes; size > 0;) {
        ssize_t moved =
            sends ? send(peer->socket, at, size, MSG_NOSIGNAL) : recv(peer->socket, at, size, 0);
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
    Envelope envelope = {message, message.text ? strlen(message.text) + 1 : 0};
    return transfer(peer, true, &envelope, sizeof envelope) &&
           transfer(peer, true, message.text, envelope.text_size);
}

bool child_receive(const Child *peer, Message *message) {
    Envelope envelope;
    if (!transfer(peer, false, &envelope, sizeof envelope))
        return false;
    char *text = envelope.text_size ? memory_alloc(envelope.text_size) : NULL;
    if (!transfer(peer, false, text, envelope.text_size)) {
        free(text);
        return false;
    }
    *message = envelope.message;
    message->text = text;
    return true;
}

void children_await(const Child *children, int count, double seconds, bool *ready) {
    struct pollfd *sockets = memory_alloc((size_t)count * sizeof *sockets);
    for (int i = 0; i < count; i++)
        sockets[i] = (struct pollfd){children[i].process ? children[i].socket : -1, POLLIN, 0};
    poll(sockets, (nfds_t)count, (int)(seconds * 1000));
    for (int i = 0; i < count; i++)
        ready[i] = sockets[i].revents != 0;
    free(sockets);
}

char *child_finish(Child *child) {
    /* Closing would not do: children started since have copies of this end. */
    shutdown(child->socket, SHUT_RDWR);
    close(child->socket);
    int status = 0;
    while (waitpid(child->process, &status, 0) < 0 && errno == EINTR)
        continue;
    *child = (Child){0};
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGPROF)
        return text_copy("ran out of time");
    if (WIFSIGNALED(status))
        return text_format("crashed (%s)", strsignal(WTERMSIG(status)));
    return WEXITSTATUS(status) ? text_format("crashed (exit status %d)", WEXITSTATUS(status))
                               : NULL;
}

void child_kill(Child *child) {
    kill(child->process, SIGKILL);
    free(child_finish(child));
}

void child_limit_time(int seconds) {
    setitimer(ITIMER_PROF, &(struct itimerval){.it_value.tv_sec = seconds}, NULL);
}

void *children_share(size_t size) {
    void *block = mmap(NULL, size + 1, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) {
        fputs("riposte: out of memory\n", stderr);
        exit(1);
    }
    return block;
}

void children_unshare(void *block, size_t size) {
    munmap(block, size + 1);
}

int children_processors(void) {
    cpu_set_t allowed;
    return sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
}
