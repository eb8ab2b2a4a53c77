/* A stream of bytes to and from another program of this user's, on this machine. */
#pragma once
#include "base/bytes.h"

typedef struct {
    intptr_t input, output;
} ByteChannel;

/* Takes standard input and output for the channel. From then on, what this program and its children
   print is kept for channel_take_printed. */
ByteChannel channel_take_standard(void);

/* Adds what has been printed since the last call, on standard error or standard output. */
void channel_take_printed(bool errors, Bytes *printed);

/* A name at which channels are made. It is no network address, and only its own user gets in. */
typedef struct ChannelDoor ChannelDoor;

/* `name` is at most 64 bytes. NULL if another program has it. */
ChannelDoor *channel_door_open(const char *name);
void channel_door_close(ChannelDoor *door);

/* Never waits. False if nobody has come. */
bool channel_accept(ChannelDoor *door, ByteChannel *channel);

/* False if this user has no such door open. */
bool channel_connect(const char *name, ByteChannel *channel);

/* Waits up to `seconds` for any of at most two to have input, or to end. */
void channels_await(const ByteChannel *channels, int count, double seconds);

/* Adds some of what has come, and never waits. False once the other end has gone. */
bool channel_read(const ByteChannel *channel, Bytes *bytes);

/* Blocks. False once the other end has gone. */
bool channel_write(const ByteChannel *channel, const void *bytes, size_t size);

void channel_close(const ByteChannel *channel);
