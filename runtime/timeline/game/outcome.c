#include "timeline/game/outcome.h"
#include "sim/fields/fields.h"
#include "sim/world/object.h"
#include <assert.h>
#include <stdlib.h>

/* False if there is no room for it. */
static bool add_column(OutcomeColumns *columns, const char *key, int width) {
    int *used = width ? &columns->number_count : &columns->text_count, size = width ? width : 1;
    if (*used + size > (width ? OUTCOME_NUMBERS : OUTCOME_TEXTS))
        return false;
    columns->items[columns->count++] = (OutcomeColumn){key, width, *used};
    *used += size;
    return true;
}

/* Recordings of format 1 all have these, and do not name them. */
static const OutcomeColumns FORMAT_1_COLUMNS = {{{"character", 0, 0},
                                                 {"state", 0, 1},
                                                 {"weapon", 0, 2},
                                                 {"montage", 0, 3},
                                                 {"section", 0, 4},
                                                 {"health", 1, 0},
                                                 {"ammo", 1, 1},
                                                 {"position", 3, 2},
                                                 {"velocity", 3, 5},
                                                 {"yaw", 1, 8}},
                                                10,
                                                5,
                                                9};

static int width_of(const PartField *row) {
    switch (row->holds) {
    case HOLDS_NAME:
    case HOLDS_CLIP:
    case HOLDS_CHOICE: return 0;
    case HOLDS_VECTOR:
    case HOLDS_PLACE: return 3;
    default: return 1;
    }
}

static void take_value(EntityOutcome *entity, OutcomeColumn column, Value value) {
    int64_t *numbers = &entity->numbers[column.first];
    switch (value.type) {
    case VALUE_TEXT: entity->texts[column.first] = value.text; break;
    case VALUE_FLAG: numbers[0] = value.flag * 100; break;
    case VALUE_INTEGER: numbers[0] = value.integer * 100; break;
    case VALUE_NUMBER: numbers[0] = llround(value.number * 100); break;
    case VALUE_VECTOR:
        numbers[0] = llround(value.vector.x * 100);
        numbers[1] = llround(value.vector.y * 100);
        numbers[2] = llround(value.vector.z * 100);
        break;
    default: assert(value.type == VALUE_NIL);
    }
}

static const EntityOutcome NOBODY = {.texts = {"", "", "", "", "", "", "", ""}};

/* The field of each column in one kind of entity; its row is NULL where the kind has none. */
typedef struct {
    EntityField items[OUTCOME_TEXTS + OUTCOME_NUMBERS];
} ColumnFields;

static ColumnFields add_columns(OutcomeColumns *columns, const EntityKind *kind) {
    EntityField fields[MOST_ENTITY_FIELDS];
    ColumnFields found = {0};
    for (int i = 0, count = fields_list(kind, FOR_OUTCOME, fields); i < count; i++) {
        int column = 0;
        while (column < columns->count &&
               strcmp(columns->items[column].key, fields[i].row->key) != 0)
            column++;
        if (column == columns->count)
            add_column(columns, fields[i].row->key, width_of(fields[i].row));
        assert(column < columns->count);
        found.items[column] = fields[i];
    }
    return found;
}

static void take_entity(Outcome *outcome, const World *world, const Entity *entity,
                        const ColumnFields *fields) {
    EntityOutcome taken = NOBODY;
    taken.id = entity->id;
    FieldRoom room;
    for (int i = 0; i < outcome->columns.count; i++)
        if (fields->items[i].row)
            take_value(&taken, outcome->columns.items[i],
                       field_get(world, entity, fields->items[i], &room));
    list_push(&outcome->entities, taken);
}

static void take_entities(Outcome *outcome, const World *world) {
    outcome->columns = (OutcomeColumns){0};
    ColumnFields of_actors = add_columns(&outcome->columns, &actor_kind);
    ColumnFields of_objects = add_columns(&outcome->columns, &object_entity_kind);
    outcome->entities.count = 0;
    for (int a = 0, o = 0; a < world->actors.count || o < world->objects.count;) {
        bool is_actor = o == world->objects.count ||
                        (a < world->actors.count &&
                         world->actors.items[a]->entity.id < world->objects.items[o]->entity.id);
        const Entity *entity =
            is_actor ? &world->actors.items[a++]->entity : &world->objects.items[o++]->entity;
        if (!entity->removed)
            take_entity(outcome, world, entity, is_actor ? &of_actors : &of_objects);
    }
}

void outcome_take(Outcome *outcome, const World *world) {
    outcome->hash = (uint32_t)world_hash(world);
    take_entities(outcome, world);
    outcome->events.size = 0;
    const EventLog *log = &world->host->events;
    for (int64_t i = event_log_first_since(log, world->tick); i < event_log_end(log); i++) {
        char *text = NULL;
        event_describe(&text, event_log_at(log, i));
        bytes_add_text(&outcome->events, strchr(text, ':') + 2); /* without its tick */
        free(text);
    }
}

/* For rising ids: `*index` remembers how far the search has got. */
static const EntityOutcome *find_entity(const Outcome *outcome, int *index, ActorId id) {
    while (*index < outcome->entities.count && outcome->entities.items[*index].id < id)
        ++*index;
    bool found = *index < outcome->entities.count && outcome->entities.items[*index].id == id;
    return found ? &outcome->entities.items[*index] : &NOBODY;
}

static void encode_entity(Bytes *bytes, const OutcomeColumns *columns, const EntityOutcome *old,
                          const EntityOutcome *entity) {
    int texts = columns->text_count;
    unsigned changed = 0;
    for (int i = 0; i < texts; i++)
        changed |= (unsigned)(strcmp(old->texts[i], entity->texts[i]) != 0) << i;
    for (int i = 0; i < columns->number_count; i++)
        changed |= (unsigned)(old->numbers[i] != entity->numbers[i]) << (texts + i);
    bytes_add_unsigned(bytes, changed);
    for (int i = 0; i < texts; i++)
        if (changed >> i & 1)
            bytes_add_text(bytes, entity->texts[i]);
    for (int i = 0; i < columns->number_count; i++)
        if (changed >> (texts + i) & 1)
            bytes_add_signed(bytes, entity->numbers[i] - old->numbers[i]);
}

void outcome_encode(Bytes *bytes, const Outcome *previous, const Outcome *outcome) {
    bytes_add_unsigned(bytes, outcome->hash);
    const OutcomeColumns *columns = &outcome->columns;
    if (previous->entities.count == 0) {
        bytes_add_unsigned(bytes, (uint64_t)columns->count);
        for (int i = 0; i < columns->count; i++) {
            bytes_add_text(bytes, columns->items[i].key);
            bytes_add_unsigned(bytes, (uint64_t)columns->items[i].width);
        }
    }
    bytes_add_unsigned(bytes, (uint64_t)outcome->entities.count);
    for (int i = 0, index = 0; i < outcome->entities.count; i++) {
        const EntityOutcome *entity = &outcome->entities.items[i];
        bytes_add_unsigned(bytes, entity->id - (i ? entity[-1].id : 0));
        encode_entity(bytes, columns, find_entity(previous, &index, entity->id), entity);
    }
    bytes_add_unsigned(bytes, outcome->events.size);
    bytes_add(bytes, outcome->events.data, outcome->events.size);
}

static OutcomeColumns decode_columns(ByteReader *reader) {
    OutcomeColumns columns = {0};
    for (uint64_t left = bytes_read_unsigned(reader, COUNT_OF(columns.items)); left > 0; left--) {
        const char *key = bytes_read_text(reader, SIZE_MAX);
        int width = (int)bytes_read_unsigned(reader, 3);
        reader->failed |= !add_column(&columns, key, width);
    }
    return columns;
}

static void decode_entity(ByteReader *reader, const OutcomeColumns *columns,
                          EntityOutcome *entity) {
    int texts = columns->text_count;
    uint64_t changed =
        bytes_read_unsigned(reader, ((uint64_t)1 << (texts + columns->number_count)) - 1);
    for (int i = 0; i < texts; i++)
        if (changed >> i & 1)
            entity->texts[i] = bytes_read_text(reader, SIZE_MAX);
    for (int i = 0; i < columns->number_count; i++)
        if (changed >> (texts + i) & 1)
            reader->failed |= __builtin_add_overflow(entity->numbers[i], bytes_read_signed(reader),
                                                     &entity->numbers[i]);
}

void outcome_decode(ByteReader *reader, int format, const Outcome *previous, Outcome *outcome) {
    outcome->hash = (uint32_t)bytes_read_unsigned(reader, UINT32_MAX);
    outcome->columns = format == 1                ? FORMAT_1_COLUMNS
                       : previous->entities.count ? previous->columns
                                                  : decode_columns(reader);
    outcome->entities.count = 0;
    outcome->events.size = 0;
    int count = (int)bytes_read_unsigned(reader, MOST_ACTORS + MOST_OBJECTS), index = 0;
    for (ActorId id = 0; count > 0 && !reader->failed; count--) {
        id += (ActorId)bytes_read_unsigned(reader, UINT32_MAX - id);
        EntityOutcome entity = *find_entity(previous, &index, id);
        entity.id = id;
        decode_entity(reader, &outcome->columns, &entity);
        list_push(&outcome->entities, entity);
    }
    size_t size = bytes_read_unsigned(reader, SIZE_MAX);
    const uint8_t *events = bytes_read(reader, size);
    reader->failed |= events && size && events[size - 1] != 0;
    if (!reader->failed)
        bytes_add(&outcome->events, events, size);
}

/* An actor's first text is its character. An object has none, and its only text is its label. */
static char *name_of(const EntityOutcome *entity) {
    int first = 0;
    while (first < OUTCOME_TEXTS - 1 && !*entity->texts[first])
        first++;
    return text_format("%s %u (%s): ", first == 0 ? "actor" : "object", entity->id,
                       entity->texts[first]);
}

static char *said_of(const EntityOutcome *entity, const char *words) {
    char *text = name_of(entity);
    text_append(&text, "%s", words);
    return text;
}

static void describe(char **text, const EntityOutcome *entity, OutcomeColumn column) {
    if (column.width == 0)
        value_describe(
            text, value_text(*entity->texts[column.first] ? entity->texts[column.first] : NULL));
    text_append(text, "%s", column.width > 1 ? "vec3(" : "");
    for (int i = 0; i < column.width; i++)
        text_append(text, "%s%.12g", i ? ", " : "",
                    (double)entity->numbers[column.first + i] / 100);
    text_append(text, "%s", column.width > 1 ? ")" : "");
}

/* The columns that two outcomes share. Texts come first, since they say more of what happened. */
typedef struct {
    OutcomeColumn recorded[OUTCOME_TEXTS + OUTCOME_NUMBERS], now[OUTCOME_TEXTS + OUTCOME_NUMBERS];
    int count;
} SharedColumns;

static SharedColumns share_columns(const OutcomeColumns *recorded, const OutcomeColumns *now) {
    SharedColumns shared = {0};
    for (int of_numbers = 0; of_numbers <= 1; of_numbers++) {
        for (int i = 0; i < recorded->count; i++) {
            OutcomeColumn old = recorded->items[i];
            for (int j = 0; j < now->count && (old.width > 0) == of_numbers; j++) {
                if (old.width == now->items[j].width && strcmp(old.key, now->items[j].key) == 0) {
                    shared.recorded[shared.count] = old;
                    shared.now[shared.count++] = now->items[j];
                }
            }
        }
    }
    return shared;
}

static char *entity_difference(const SharedColumns *shared, const EntityOutcome *recorded,
                               const EntityOutcome *now) {
    for (int i = 0; i < shared->count; i++) {
        OutcomeColumn old = shared->recorded[i], column = shared->now[i];
        if (old.width ? memcmp(recorded->numbers + old.first, now->numbers + column.first,
                               (size_t)old.width * sizeof *now->numbers) == 0
                      : strcmp(recorded->texts[old.first], now->texts[column.first]) == 0)
            continue;
        char *text = name_of(recorded);
        text_append(&text, "%s was ", old.key);
        describe(&text, recorded, old);
        text_append(&text, ", and is now ");
        describe(&text, now, column);
        return text;
    }
    return NULL;
}

static char *fields_difference(const Outcome *recorded, const Outcome *now) {
    SharedColumns shared = share_columns(&recorded->columns, &now->columns);
    for (int i = 0; i < recorded->entities.count || i < now->entities.count; i++) {
        const EntityOutcome *old =
            i < recorded->entities.count ? &recorded->entities.items[i] : NULL;
        const EntityOutcome *entity = i < now->entities.count ? &now->entities.items[i] : NULL;
        if (old && (!entity || old->id < entity->id))
            return said_of(old, "was there, and now is not");
        if (!entity)
            break;
        if (!old || entity->id < old->id)
            return said_of(entity, "was not there, and now is");
        char *text = entity_difference(&shared, old, entity);
        if (text)
            return text;
    }
    return NULL;
}

static const char *event_at(const Outcome *outcome, size_t offset) {
    return offset < outcome->events.size ? (const char *)outcome->events.data + offset : "none";
}

char *outcome_difference(const Outcome *recorded, const Outcome *now) {
    char *text = fields_difference(recorded, now);
    for (size_t at = 0; at < recorded->events.size || at < now->events.size;) {
        const char *old = event_at(recorded, at), *event = event_at(now, at);
        if (strcmp(old, event) != 0) {
            text_append(&text, "%sevent was: %s\nand is now: %s", text ? "\n" : "", old, event);
            break;
        }
        at += strlen(old) + 1;
    }
    return text;
}

void outcome_swap(Outcome *a, Outcome *b) {
    Outcome first = *a;
    *a = *b;
    *b = first;
}

void outcome_free(Outcome *outcome) {
    free(outcome->entities.items);
    free(outcome->events.data);
    *outcome = (Outcome){0};
}
