#include "sim/data/event.h"
#include "base/text.h"
#include <inttypes.h>
#include <stdlib.h>

enum { ALWAYS_KEPT = 16384, TRIM_BATCH = 1024, MOST_KEPT_BYTES = 32 << 20 };

static size_t size_of(const Event *event) {
    return sizeof *event + value_size(event->fields);
}

Event *event_copy(const Event *event) {
    Event *copy = memory_resize(NULL, size_of(event));
    *copy = *event;
    copy->fields = value_copy(event->fields, copy + 1);
    return copy;
}

void event_describe(char **text, const Event *event) {
    text_append(text, "tick %" PRId64 ": ", event->tick);
    if (event->actor)
        text_append(text, "actor %" PRIu32 " ", event->actor);
    text_append(text, "%s ", event->kind);
    value_describe(text, event->fields);
}

int64_t event_log_end(const EventLog *log) {
    return log->first + log->kept.count;
}

const Event *event_log_at(const EventLog *log, int64_t number) {
    bool kept = number >= log->first && number < event_log_end(log);
    return kept ? log->kept.items[number - log->first] : NULL;
}

int64_t event_log_first_since(const EventLog *log, int64_t tick) {
    int index = log->kept.count;
    while (index > 0 && log->kept.items[index - 1]->tick >= tick)
        index--;
    return log->first + index;
}

void event_log_add(EventLog *log, const Event *event) {
    list_push(&log->kept, event_copy(event));
    log->bytes += size_of(event);
}

static void drop(EventLog *log, Event *event) {
    log->bytes -= size_of(event);
    free(event);
}

void event_log_cut(EventLog *log, int64_t end) {
    /* Going forward to a later snapshot leaves a gap, so nothing before it can be kept either. */
    int64_t first_dropped = end > event_log_end(log) ? log->first : end;
    while (log->kept.count > 0 && event_log_end(log) > first_dropped)
        drop(log, log->kept.items[--log->kept.count]);
    if (log->kept.count == 0)
        log->first = end;
}

static void move_event(EventLog *to, EventLog *from, Event *event) {
    list_push(&to->kept, event);
    to->bytes += size_of(event);
    from->bytes -= size_of(event);
}

EventLog event_log_split(EventLog *log, int64_t end) {
    EventLog rest = {.first = end > log->first ? end : log->first};
    for (int64_t i = rest.first - log->first; i < log->kept.count; i++)
        move_event(&rest, log, log->kept.items[i]);
    log->kept.count -= rest.kept.count;
    return rest;
}

void event_log_join(EventLog *log, EventLog *rest) {
    for (int i = 0; i < rest->kept.count; i++) {
        if (rest->first + i == event_log_end(log))
            move_event(log, rest, rest->kept.items[i]);
        else
            drop(rest, rest->kept.items[i]);
    }
    free(rest->kept.items);
    *rest = (EventLog){0};
}

void event_log_trim(EventLog *log) {
    int extra = log->kept.count - ALWAYS_KEPT, dropped = 0;
    if (log->keeps_all || (extra < TRIM_BATCH && log->bytes <= MOST_KEPT_BYTES))
        return;
    while (dropped < extra || log->bytes > MOST_KEPT_BYTES)
        drop(log, log->kept.items[dropped++]);
    log->kept.count -= dropped;
    memmove(log->kept.items, log->kept.items + dropped, (size_t)log->kept.count * sizeof(Event *));
    log->first += dropped;
}

void event_log_free(EventLog *log) {
    event_log_cut(log, 0);
    free(log->kept.items);
    *log = (EventLog){0};
}

bool event_is_of(const Event *event, EntityId id) {
    Value object = value_get(event->fields, "object");
    return event->actor == id || (object.type == VALUE_OBJECT && object.object == id);
}
