/* Commands: what a player's menus tell the rules. One comes from outside the game, as input does,
   and online from a stranger, so its size and its rate are limited. */
#pragma once
#include "base/bytes.h"
#include "base/memory.h"

/* In bytes. */
enum { LONGEST_COMMAND_NAME = 64, LONGEST_COMMAND_FIELDS = 1024, LONGEST_PLAYER_NAME = 32 };

/* One player's commands pass at these many bytes a second, after a burst of a second's worth. A
   small one counts as SMALLEST_COMMAND. */
enum { COMMAND_BYTES_PER_SECOND = 4096, SMALLEST_COMMAND = 32 };

/* It borrows its text. */
typedef struct {
    int player; /* from 0 */
    const char *name;
    const char *fields; /* plain_data.h */
} Command;

/* Whether it is one line of UTF-8 with something in it, in at most `longest` bytes. */
bool label_is_sound(const char *text, size_t longest);

/* Its name and its fields. Reading fails the reader unless both are sound. */
void command_encode(Bytes *bytes, const Command *command);
void command_decode(ByteReader *reader, Command *command);

/* One player's commands, waiting for the rate to let them pass. All zero is empty. */
typedef struct {
    Bytes waiting;
    size_t taken; /* of those bytes */
    int count;
    int64_t tick; /* of the last take */
    double spent; /* of the burst, as of then */
} CommandQueue;

void command_queue_add(CommandQueue *queue, const Command *command);

/* The oldest, if it may go to this tick; its `player` is left as it is. Its text lasts until the
   queue is next added to. */
bool command_queue_take(CommandQueue *queue, int64_t tick, Command *command);

/* Leaves it empty. */
void command_queue_free(CommandQueue *queue);
