#include "sim/data/debug_draw.h"
#include <stdlib.h>

enum { MOST_MARKS = 8192 };

void debug_enable(DebugDraw *debug, const char *channel) {
    if (strcmp(channel, "all") == 0)
        debug->all = true;
    else if (!debug_wanted(debug, channel))
        list_push(&debug->channels, text_copy(channel));
}

bool debug_wanted(const DebugDraw *debug, const char *channel) {
    for (int i = 0; i < debug->channels.count; i++)
        if (strcmp(debug->channels.items[i], channel) == 0)
            return true;
    return debug->all;
}

void debug_add(DebugDraw *debug, DebugMark mark) {
    if (debug->marks.count < MOST_MARKS)
        list_push(&debug->marks, mark);
    else
        free(mark.text);
}

void debug_clear(DebugDraw *debug) {
    while (debug->marks.count > 0)
        free(debug->marks.items[--debug->marks.count].text);
}

void debug_free(DebugDraw *debug) {
    debug_clear(debug);
    for (int i = 0; i < debug->channels.count; i++)
        free(debug->channels.items[i]);
    free(debug->channels.items);
    free(debug->marks.items);
    *debug = (DebugDraw){0};
}
