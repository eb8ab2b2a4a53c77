#include "tools/diff/journal/journal.h"
#include <stdlib.h>

enum { WAS, NOW };

/* The most values of script data that are told of for one window. They are the earliest. */
enum { MOST_TOLD = 100 };

/* What is known of one topic so far. */
typedef struct {
    const Topic *topic;
    Reading latest[2], first[2];
    bool differs;
    int64_t tick, gap_tick; /* of the first difference, and of the widest */
    double gap;
} Tracked;

static double gap_between(const Topic *topic, Value was, Value now) {
    if (was.type != now.type)
        return 0;
    if (was.type == VALUE_VECTOR)
        return vec3_distance(was.vector, now.vector);
    double gap = was.type == VALUE_NUMBER ? now.number - was.number : 0;
    return !isfinite(gap) ? 0 : strcmp(topic->name, "yaw") == 0 ? wrap_degrees(gap) : gap;
}

/* That an entity is missing is told once, and not for each of its fields. That a file has no such
   local any more is an edit, and no effect. */
static bool is_comparable(const Tracked *all, const Tracked *tracked) {
    const Tracked *root = &all[tracked->topic->root];
    return (root == tracked && tracked->topic->kind != TOPIC_FILE_DATA) ||
           (root->latest[WAS].hash && root->latest[NOW].hash);
}

static void weigh(Tracked *all, int topic, int64_t tick) {
    Tracked *tracked = &all[topic];
    if (tracked->latest[WAS].hash == tracked->latest[NOW].hash || !is_comparable(all, tracked))
        return;
    double gap =
        gap_between(tracked->topic, tracked->latest[WAS].value, tracked->latest[NOW].value);
    if (!tracked->differs) {
        memcpy(tracked->first, tracked->latest, sizeof tracked->first);
        tracked->tick = tracked->gap_tick = tick;
    }
    if (fabs(gap) > fabs(tracked->gap)) {
        tracked->gap = gap;
        tracked->gap_tick = tick;
    }
    tracked->differs = true;
}

static int64_t tick_at(const Journal *journal, int index) {
    return index < journal->readings.count ? journal->readings.items[index].tick : INT64_MAX;
}

static void track(Tracked *all, const Journal *const journals[2], int64_t last_tick) {
    for (int next[2] = {0, 0};;) {
        int from[2] = {next[WAS], next[NOW]};
        int64_t tick = tick_at(journals[WAS], next[WAS]), other = tick_at(journals[NOW], next[NOW]);
        tick = other < tick ? other : tick;
        if (tick > last_tick)
            return;
        for (int side = WAS; side <= NOW; side++) {
            for (; tick_at(journals[side], next[side]) == tick; next[side]++) {
                Reading reading = journals[side]->readings.items[next[side]];
                all[reading.topic].latest[side] = reading;
            }
        }
        for (int side = WAS; side <= NOW && tick != GIVEN; side++)
            for (int i = from[side]; i < next[side]; i++)
                weigh(all, journals[side]->readings.items[i].topic, tick);
    }
}

static int earliest_first(const void *left, const void *right) {
    const Tracked *a = left, *b = right;
    if (a->tick != b->tick)
        return a->tick < b->tick ? -1 : 1;
    int order = strcmp(a->topic->who ? a->topic->who : "", b->topic->who ? b->topic->who : "");
    order = order ? order : strcmp(a->topic->name, b->topic->name);
    return order ? order : (a->topic->hash > b->topic->hash) - (a->topic->hash < b->topic->hash);
}

static cJSON *describe(const Journal *journal, const Tracked *tracked) {
    const Topic *topic = tracked->topic;
    static const char *const KINDS[] = {"field", "data", "file"};
    return journal_describe(
        journal,
        VALUE_FIELDS({"kind", value_text(KINDS[topic->kind])}, {"who", value_text(topic->who)},
                     {"name", value_text(topic->name)}, {"tick", value_integer(tracked->tick)},
                     {"was", tracked->first[WAS].value}, {"now", tracked->first[NOW].value},
                     {"gap", value_number(tracked->gap)},
                     {"gap_tick", value_integer(tracked->gap_tick)}));
}

static cJSON *compare_values(const Journal *const journals[2], int64_t last_tick,
                             bool *is_visible) {
    const Topics *topics = journals[WAS]->topics;
    Tracked *all = memory_alloc(((size_t)topics->list.count + 1) * sizeof *all);
    for (int i = 0; i < topics->list.count; i++)
        all[i].topic = &topics->list.items[i];
    track(all, journals, last_tick);
    int count = 0;
    for (int i = 0; i < topics->list.count; i++)
        if (all[i].differs)
            all[count++] = all[i];
    qsort(all, (size_t)count, sizeof *all, earliest_first);
    cJSON *values = cJSON_CreateArray();
    for (int i = 0, told = 0; i < count; i++) {
        bool is_field = all[i].topic->kind == TOPIC_FIELD;
        *is_visible |= is_field;
        if (is_field || told++ < MOST_TOLD)
            cJSON_AddItemToArray(values, describe(journals[WAS], &all[i]));
    }
    free(all);
    return values;
}

static int64_t tick_of(const cJSON *event) {
    return event ? (int64_t)cJSON_GetObjectItemCaseSensitive(event, "tick")->valuedouble
                 : INT64_MAX;
}

/* Lists the events of each that the other does not have in the same place in their tick. */
static void compare_events(const Journal *const journals[2], int64_t last_tick, cJSON *lists[2]) {
    const cJSON *next[2];
    for (int side = WAS; side <= NOW; side++)
        next[side] = journals[side]->events ? journals[side]->events->child : NULL;
    while (tick_of(next[WAS]) <= last_tick || tick_of(next[NOW]) <= last_tick) {
        int64_t ticks[2] = {tick_of(next[WAS]), tick_of(next[NOW])};
        bool is_same = cJSON_Compare(next[WAS], next[NOW], true);
        for (int side = WAS; side <= NOW; side++) {
            if (!next[side] || ticks[side] > ticks[!side])
                continue;
            if (!is_same)
                cJSON_AddItemToArray(lists[side], cJSON_Duplicate(next[side], true));
            next[side] = next[side]->next;
        }
    }
}

static void add_error(cJSON *window, const char *key, const Journal *journal) {
    cJSON *error = journal->error ? cJSON_AddObjectToObject(window, key) : NULL;
    if (!error)
        return;
    char *text = text_printable(journal->error, strlen(journal->error), "\n");
    cJSON_AddStringToObject(error, "text", text);
    cJSON_AddNumberToObject(error, "tick", (double)journal->error_tick);
    free(text);
}

/* The tick at which math.random has first been called more or less often. */
static void add_chance(cJSON *window, const Journal *was, const Journal *now) {
    int same = 0, count = (int)lesser(was->chance.count, now->chance.count);
    while (same < count && was->chance.items[same] == now->chance.items[same])
        same++;
    if (same < count)
        cJSON_AddNumberToObject(window, "chance",
                                (double)(was->tick - was->chance.count + 1 + same));
}

cJSON *journals_compare(const Journal *was, const Journal *now, bool *is_visible) {
    const Journal *const journals[2] = {was, now};
    int64_t last_tick = was->tick < now->tick ? was->tick : now->tick;
    /* An edit moves the line that an error names, so two at one tick are taken for the same. */
    bool errors_differ = !was->error != !now->error || was->error_tick != now->error_tick;
    *is_visible = errors_differ;
    cJSON *window = cJSON_CreateObject(), *values = compare_values(journals, last_tick, is_visible);
    cJSON *events[2] = {cJSON_AddArrayToObject(window, "events_were"),
                        cJSON_AddArrayToObject(window, "events_now")};
    cJSON_AddItemToObject(window, "values", values);
    compare_events(journals, last_tick, events);
    *is_visible |= events[WAS]->child || events[NOW]->child;
    if (errors_differ) {
        add_error(window, "error_was", was);
        add_error(window, "error_now", now);
    }
    add_chance(window, was, now);
    if (*is_visible || values->child)
        return window;
    cJSON_Delete(window);
    return NULL;
}
