#include "tools/live/marks.h"
#include <stdlib.h>

/* How many are before `tick`. New marks nearly always go at the end. */
static int count_before(const Ticks *ticks, int64_t tick) {
    int count = ticks->count;
    while (count > 0 && ticks->items[count - 1] >= tick)
        count--;
    return count;
}

void marks_set(Marks *marks, MarkKind kind, int64_t tick, bool is_marked) {
    Ticks *ticks = &marks->ticks[kind];
    int at = count_before(ticks, tick);
    bool was_marked = at < ticks->count && ticks->items[at] == tick;
    if (was_marked && !is_marked)
        list_remove(ticks, at);
    if (was_marked || !is_marked)
        return;
    list_push(ticks, tick);
    memmove(ticks->items + at + 1, ticks->items + at,
            (size_t)(ticks->count - 1 - at) * sizeof tick);
    ticks->items[at] = tick;
}

void marks_note_damage(Marks *marks, const World *world) {
    bool hurts = false;
    for (int64_t number = world->event_count - 1; !hurts; number--) {
        const Event *event = event_log_at(&world->host->events, number);
        if (!event || event->tick != world->tick)
            break;
        hurts = strcmp(event->kind, "damage") == 0;
    }
    marks_set(marks, MARK_DAMAGE, world->tick, hurts);
}

void marks_read_log(Marks *marks, const InputLog *log) {
    bool is_opening = marks->read.offset == 0;
    for (LogEntry entry; input_log_read(log, &marks->read, &entry); is_opening = false)
        if (!is_opening && (entry.kind == ENTRY_FILES || entry.kind == ENTRY_CONSOLE))
            marks_set(marks, entry.kind == ENTRY_FILES ? MARK_RELOAD : MARK_CONSOLE,
                      marks->read.tick, true);
}

void marks_cut(Marks *marks, int64_t tick) {
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        bool is_logged = kind == MARK_RELOAD || kind == MARK_CONSOLE;
        marks->ticks[kind].count = is_logged ? 0 : count_before(&marks->ticks[kind], tick + 1);
    }
    marks->read = (LogCursor){0};
}

int64_t marks_next(const Marks *marks, int64_t tick, int direction, int64_t fallback) {
    int64_t best = fallback;
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        const Ticks *ticks = &marks->ticks[kind];
        int at = direction < 0 ? count_before(ticks, tick) - 1 : count_before(ticks, tick + 1);
        if (at >= 0 && at < ticks->count && (ticks->items[at] - best) * direction < 0)
            best = ticks->items[at];
    }
    return best;
}

void marks_free(Marks *marks) {
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++)
        free(marks->ticks[kind].items);
    *marks = (Marks){0};
}
