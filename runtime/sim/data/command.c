#include "sim/data/command.h"
#include "base/maths/maths.h"
#include "base/text.h"
#include "sim/data/plain_data.h"
#include "sim/data/ticks.h"
#include <stdlib.h>

bool label_is_sound(const char *text, size_t longest) {
    size_t length = text_length_within(text, longest + 1);
    if (length == 0 || length > longest)
        return false;
    char *printable = text_printable(text, length, "");
    bool is_sound = strcmp(printable, text) == 0;
    free(printable);
    return is_sound;
}

void command_encode(Bytes *bytes, const Command *command) {
    bytes_add_text(bytes, command->name);
    bytes_add_text(bytes, command->fields);
}

static void read_texts(ByteReader *reader, Command *command) {
    command->name = bytes_read_text(reader, LONGEST_COMMAND_NAME);
    command->fields = bytes_read_text(reader, LONGEST_COMMAND_FIELDS);
}

void command_decode(ByteReader *reader, Command *command) {
    read_texts(reader, command);
    reader->failed |= !label_is_sound(command->name, LONGEST_COMMAND_NAME) ||
                      !plain_data_is_sound(command->fields);
}

void command_queue_add(CommandQueue *queue, const Command *command) {
    Bytes *waiting = &queue->waiting;
    if (queue->taken) {
        waiting->size -= queue->taken;
        memmove(waiting->data, waiting->data + queue->taken, waiting->size);
        queue->taken = 0;
    }
    command_encode(waiting, command);
    queue->count++;
}

bool command_queue_take(CommandQueue *queue, int64_t tick, Command *command) {
    double seconds = (double)llabs(tick - queue->tick) / TICK_RATE;
    queue->spent = greater(queue->spent - seconds * COMMAND_BYTES_PER_SECOND, 0);
    queue->tick = tick;
    if (queue->count == 0 || queue->spent >= COMMAND_BYTES_PER_SECOND)
        return false;
    ByteReader reader = {queue->waiting.data, queue->waiting.size, .at = queue->taken};
    read_texts(&reader, command);
    queue->spent += greater((double)(reader.at - queue->taken), SMALLEST_COMMAND);
    queue->taken = reader.at;
    queue->count--;
    return true;
}

void command_queue_free(CommandQueue *queue) {
    free(queue->waiting.data);
    *queue = (CommandQueue){0};
}
