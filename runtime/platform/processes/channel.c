/* Doors are Unix sockets in Linux's abstract namespace, which leaves no file behind. Anyone can
   reach those, so both ends check who the other is. */
#include "platform/processes/channel.h"
#include "base/memory.h"
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

enum { PIECE = 1 << 16 };

struct ChannelDoor {
    int socket;
};

/* A file, since a pipe that its own writer reads would block when full. */
static void capture(int stream) {
    int file = memfd_create("printed", 0);
    fcntl(file, F_SETFL, O_APPEND);
    dup2(file, stream);
    close(file);
}

ByteChannel channel_take_standard(void) {
    ByteChannel channel = {fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3),
                           fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3)};
    signal(SIGPIPE, SIG_IGN);
    capture(STDIN_FILENO);
    capture(STDOUT_FILENO);
    capture(STDERR_FILENO);
    return channel;
}

void channel_take_printed(bool errors, Bytes *printed) {
    static off_t taken[2];
    int file = errors ? STDERR_FILENO : STDOUT_FILENO;
    off_t before = taken[errors];
    char piece[PIECE];
    for (ssize_t size; (size = pread(file, piece, sizeof piece, taken[errors])) > 0;) {
        bytes_add(printed, piece, (size_t)size);
        taken[errors] += size;
    }
    if (taken[errors] > before)
        fallocate(file, FALLOC_FL_PUNCH_HOLE | FALLOC_FL_KEEP_SIZE, 0, taken[errors]);
}

static struct sockaddr_un address_of(const char *name) {
    struct sockaddr_un address = {.sun_family = AF_UNIX};
    snprintf(address.sun_path + 1, sizeof address.sun_path - 1, "riposte/%u/%s", getuid(), name);
    return address;
}

/* Takes over the socket. */
static bool open_to_own_user(int socket, ByteChannel *channel) {
    struct ucred peer;
    socklen_t size = sizeof peer;
    if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != getuid()) {
        close(socket);
        return false;
    }
    *channel = (ByteChannel){socket, socket};
    return true;
}

ChannelDoor *channel_door_open(const char *name) {
    struct sockaddr_un address = address_of(name);
    int file = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0);
    if (bind(file, (struct sockaddr *)&address, sizeof address) != 0 || listen(file, 4) != 0) {
        close(file);
        return NULL;
    }
    ChannelDoor *door = memory_alloc(sizeof *door);
    door->socket = file;
    return door;
}

void channel_door_close(ChannelDoor *door) {
    close(door->socket);
    free(door);
}

bool channel_accept(ChannelDoor *door, ByteChannel *channel) {
    int file = accept4(door->socket, NULL, NULL, SOCK_CLOEXEC);
    return file >= 0 && open_to_own_user(file, channel);
}

bool channel_connect(const char *name, ByteChannel *channel) {
    struct sockaddr_un address = address_of(name);
    int file = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
    if (connect(file, (struct sockaddr *)&address, sizeof address) == 0)
        return open_to_own_user(file, channel);
    close(file);
    return false;
}

void channels_await(const ByteChannel *channels, int count, double seconds) {
    struct pollfd files[2];
    assert(count <= COUNT_OF(files));
    for (int i = 0; i < count; i++)
        files[i] = (struct pollfd){(int)channels[i].input, .events = POLLIN};
    poll(files, (nfds_t)count, (int)(seconds * 1000));
}

bool channel_read(const ByteChannel *channel, Bytes *bytes) {
    char piece[PIECE];
    if (poll(&(struct pollfd){(int)channel->input, .events = POLLIN}, 1, 0) <= 0)
        return true;
    ssize_t size = read((int)channel->input, piece, sizeof piece);
    if (size > 0)
        bytes_add(bytes, piece, (size_t)size);
    return size > 0 || (size < 0 && (errno == EINTR || errno == EAGAIN));
}

bool channel_write(const ByteChannel *channel, const void *bytes, size_t size) {
    int file = (int)channel->output;
    for (const char *at = bytes; size > 0;) {
        ssize_t written = channel->input == channel->output ? send(file, at, size, MSG_NOSIGNAL)
                                                            : write(file, at, size);
        if (written >= 0) {
            at += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){file, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}

void channel_close(const ByteChannel *channel) {
    close((int)channel->input);
    if (channel->output != channel->input)
        close((int)channel->output);
}
