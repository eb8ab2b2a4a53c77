#include "tools/diff/journal/journal.h"
#include <stdlib.h>

enum { FIRST_SLOTS = 4096, LONGEST_TEXT = 200 };

#define STEPS_PER_CM 100
#define STEPS_PER_UNIT 1e6

Topics topics_create(void) {
    return (Topics){names_create(), .slots = memory_alloc(FIRST_SLOTS * sizeof(int)), FIRST_SLOTS};
}

void topics_free(Topics *topics) {
    names_destroy(topics->texts);
    free(topics->list.items);
    free(topics->slots);
}

static int *slot_of(const Topics *topics, Hash hash) {
    size_t mask = (size_t)topics->slot_count - 1, at = hash & mask;
    while (topics->slots[at] && topics->list.items[topics->slots[at] - 1].hash != hash)
        at = (at + 1) & mask;
    return &topics->slots[at];
}

int topics_find(const Topics *topics, Hash hash) {
    return *slot_of(topics, hash) - 1;
}

int topics_add(Topics *topics, Topic topic) {
    if (topics->list.count * 2 >= topics->slot_count) {
        free(topics->slots);
        topics->slot_count *= 4;
        topics->slots = memory_alloc((size_t)topics->slot_count * sizeof(int));
        for (int i = 0; i < topics->list.count; i++)
            *slot_of(topics, topics->list.items[i].hash) = i + 1;
    }
    topic.who = names_intern(topics->texts, topic.who);
    topic.name = names_intern(topics->texts, topic.name);
    topic.root = topic.root < 0 ? topics->list.count : topic.root;
    list_push(&topics->list, topic);
    *slot_of(topics, topic.hash) = topics->list.count;
    return topics->list.count - 1;
}

void journal_free(Journal *journal) {
    free(journal->readings.items);
    cJSON_Delete(journal->events);
    free(journal->chance.items);
    free(journal->error);
    free(journal->latest.items);
    free(journal->held[0].items);
    free(journal->held[1].items);
}

static double rounded(double number, double steps) {
    return fabs(number) < LARGEST_NUMBER ? round(number * steps) / steps : number;
}

/* A table stays one. */
static Value simplify(const Journal *journal, Value value) {
    switch (value.type) {
    case VALUE_INTEGER: return value_number((double)value.integer);
    case VALUE_NUMBER: return value_number(rounded(value.number, STEPS_PER_UNIT));
    case VALUE_VECTOR:
        return value_vector((Vec3){rounded(value.vector.x, STEPS_PER_CM),
                                   rounded(value.vector.y, STEPS_PER_CM),
                                   rounded(value.vector.z, STEPS_PER_CM)});
    case VALUE_ACTOR: return value_text(cast_name(journal->cast, value.actor));
    case VALUE_OBJECT: return value_text(cast_name(journal->cast, value.object));
    default: return value;
    }
}

/* A long text ends with its hash, so that two which differ still read differently. */
static char *shorten(const char *text) {
    size_t size = text_fitting_size(text, LONGEST_TEXT);
    char *shown = text_printable(text, size, "");
    if (text[size])
        text_append(&shown, "... (%08x)", (unsigned)hash_text(0, text));
    return shown;
}

static cJSON *describe_text(char *text) {
    cJSON *json = cJSON_CreateString(text);
    free(text);
    return json;
}

static cJSON *describe_table(const Journal *journal, Value table) {
    bool is_list = table.table.count && !table.table.fields[0].key;
    cJSON *json = is_list ? cJSON_CreateArray() : cJSON_CreateObject();
    for (int i = 0; i < table.table.count; i++) {
        const ValueField *field = &table.table.fields[i];
        char *key = shorten(field->key ? field->key : "");
        if (field->value.type != VALUE_NIL)
            cJSON_AddItemToObject(json, key, journal_describe(journal, field->value));
        free(key);
    }
    return json;
}

cJSON *journal_describe(const Journal *journal, Value value) {
    value = simplify(journal, value);
    switch (value.type) {
    case VALUE_FLAG: return cJSON_CreateBool(value.flag);
    case VALUE_NUMBER:
        return isfinite(value.number) ? cJSON_CreateNumber(value.number + 0.0)
                                      : describe_text(text_format("%g", value.number));
    case VALUE_TEXT: return describe_text(shorten(value.text));
    case VALUE_TABLE: return describe_table(journal, value);
    case VALUE_VECTOR:
        return describe_table(journal, VALUE_FIELDS({"x", value_number(value.vector.x)},
                                                    {"y", value_number(value.vector.y)},
                                                    {"z", value_number(value.vector.z)}));
    default: return cJSON_CreateNull();
    }
}

/* One that borrows only from the topics. */
static Value keep(const Journal *journal, Value value) {
    if (value.type != VALUE_TEXT && value.type != VALUE_TABLE)
        return value;
    char *text = NULL;
    if (value.type == VALUE_TABLE)
        value_describe(&text, value);
    value = value_text(names_intern(journal->topics->texts, text ? text : value.text));
    free(text);
    return value;
}

void journal_begin_look(Journal *journal, int64_t tick) {
    journal->look++;
    journal->tick = tick;
}

bool journal_has_noted(const Journal *journal, int topic) {
    return topic < journal->latest.count && journal->latest.items[topic].look == journal->look;
}

void journal_note_holder(Journal *journal, int topic) {
    while (journal->latest.count <= topic)
        list_push(&journal->latest, (Latest){0});
    journal->latest.items[topic].look = journal->look;
}

void journal_note(Journal *journal, int topic, Value value) {
    if (value.type == VALUE_NIL)
        return;
    journal_note_holder(journal, topic);
    Latest *latest = &journal->latest.items[topic];
    value = simplify(journal, value);
    Hash hash = value_hash(0, value) | 1;
    if (!latest->hash)
        list_push(&journal->held[journal->topics->list.items[topic].kind == TOPIC_FILE_DATA],
                  topic);
    if (hash != latest->hash)
        list_push(&journal->readings, (Reading){journal->tick, topic, hash, keep(journal, value)});
    latest->hash = hash;
}

void journal_end_look(Journal *journal, bool with_files) {
    for (int list = 0; list <= with_files; list++) {
        int kept = 0;
        for (int i = 0; i < journal->held[list].count; i++) {
            int topic = journal->held[list].items[i];
            if (journal_has_noted(journal, topic)) {
                journal->held[list].items[kept++] = topic;
            } else {
                journal->latest.items[topic].hash = 0;
                list_push(&journal->readings, (Reading){.tick = journal->tick, .topic = topic});
            }
        }
        journal->held[list].count = kept;
    }
}

void journal_add_event(Journal *journal, const Event *event) {
    if (!journal->events)
        journal->events = cJSON_CreateArray();
    Value who = event->actor ? value_actor(event->actor) : value_get(event->fields, "object");
    cJSON_AddItemToArray(
        journal->events,
        describe_table(
            journal,
            VALUE_FIELDS(
                {"tick", value_integer(event->tick)}, {"kind", value_text(event->kind)},
                {"who", who.type == VALUE_ACTOR || who.type == VALUE_OBJECT ? who : (Value){0}},
                {"fields", event->fields})));
}
