#include "timeline/outcome.h"
#include <stdlib.h>

/* The order of both lists is part of the recording format. */
static const char *const TEXT_NAMES[OUTCOME_TEXTS] = {"character", "state", "weapon", "montage",
                                                      "section"};
static const struct {
    const char *name;
    int first, count;
} NUMBER_FIELDS[] = {
    {"health", 0, 1}, {"ammo", 1, 1}, {"position", 2, 3}, {"velocity", 5, 3}, {"yaw", 8, 1}};

static const ActorOutcome NOBODY = {.texts = {"", "", "", "", ""}};

static ActorOutcome take_actor(const Actor *actor) {
    const Weapon *weapon = actor_weapon(actor);
    const Playback *body = &actor->slots[SLOT_BODY];
    ActorOutcome taken = {
        .id = actor->id,
        .texts = {actor->character->name, actor->state ? actor->state->class_name : "",
                  weapon ? weapon->type->name : "", body->serial ? body->montage->name : "",
                  body->serial ? playback_section(body)->name : ""}};
    Vec3 at = actor->position, velocity = actor->velocity;
    double numbers[OUTCOME_NUMBERS] = {actor->health, weapon ? weapon->ammo : 0,
                                       at.x,          at.y,
                                       at.z,          velocity.x,
                                       velocity.y,    velocity.z,
                                       actor->yaw};
    for (int i = 0; i < OUTCOME_NUMBERS; i++)
        taken.numbers[i] = llround(numbers[i] * 100);
    return taken;
}

void outcome_take(Outcome *outcome, const World *world) {
    outcome->hash = (uint32_t)world_hash(world);
    outcome->actors.count = 0;
    outcome->events.size = 0;
    for (int i = 0; i < world->actors.count; i++)
        if (!world->actors.items[i]->removed)
            list_push(&outcome->actors, take_actor(world->actors.items[i]));
    const EventLog *log = &world->host->events;
    for (int64_t i = event_log_first_since(log, world->tick); i < event_log_end(log); i++) {
        char *text = NULL;
        event_describe(&text, event_log_at(log, i));
        bytes_add_text(&outcome->events, strchr(text, ':') + 2); /* without its tick */
        free(text);
    }
}

/* For rising ids: `*index` remembers how far the search has got. */
static const ActorOutcome *find_actor(const Outcome *outcome, int *index, ActorId id) {
    while (*index < outcome->actors.count && outcome->actors.items[*index].id < id)
        ++*index;
    bool found = *index < outcome->actors.count && outcome->actors.items[*index].id == id;
    return found ? &outcome->actors.items[*index] : &NOBODY;
}

static void encode_actor(Bytes *bytes, const ActorOutcome *old, const ActorOutcome *actor) {
    unsigned changed = 0;
    for (int i = 0; i < OUTCOME_TEXTS; i++)
        changed |= (unsigned)(strcmp(old->texts[i], actor->texts[i]) != 0) << i;
    for (int i = 0; i < OUTCOME_NUMBERS; i++)
        changed |= (unsigned)(old->numbers[i] != actor->numbers[i]) << (OUTCOME_TEXTS + i);
    bytes_add_unsigned(bytes, changed);
    for (int i = 0; i < OUTCOME_TEXTS; i++)
        if (changed >> i & 1)
            bytes_add_text(bytes, actor->texts[i]);
    for (int i = 0; i < OUTCOME_NUMBERS; i++)
        if (changed >> (OUTCOME_TEXTS + i) & 1)
            bytes_add_signed(bytes, actor->numbers[i] - old->numbers[i]);
}

void outcome_encode(Bytes *bytes, const Outcome *previous, const Outcome *outcome) {
    bytes_add_unsigned(bytes, outcome->hash);
    bytes_add_unsigned(bytes, (uint64_t)outcome->actors.count);
    for (int i = 0, index = 0; i < outcome->actors.count; i++) {
        const ActorOutcome *actor = &outcome->actors.items[i];
        bytes_add_unsigned(bytes, actor->id - (i ? actor[-1].id : 0));
        encode_actor(bytes, find_actor(previous, &index, actor->id), actor);
    }
    bytes_add_unsigned(bytes, outcome->events.size);
    bytes_add(bytes, outcome->events.data, outcome->events.size);
}

static ActorOutcome decode_actor(ByteReader *reader, ActorOutcome actor, ActorId id) {
    uint64_t changed = bytes_read_unsigned(reader, (1 << (OUTCOME_TEXTS + OUTCOME_NUMBERS)) - 1);
    actor.id = id;
    for (int i = 0; i < OUTCOME_TEXTS; i++)
        if (changed >> i & 1)
            actor.texts[i] = bytes_read_text(reader, SIZE_MAX);
    for (int i = 0; i < OUTCOME_NUMBERS; i++)
        if (changed >> (OUTCOME_TEXTS + i) & 1)
            reader->failed |= __builtin_add_overflow(actor.numbers[i], bytes_read_signed(reader),
                                                     &actor.numbers[i]);
    return actor;
}

void outcome_decode(ByteReader *reader, const Outcome *previous, Outcome *outcome) {
    outcome->hash = (uint32_t)bytes_read_unsigned(reader, UINT32_MAX);
    outcome->actors.count = 0;
    outcome->events.size = 0;
    int count = (int)bytes_read_unsigned(reader, MOST_ACTORS), index = 0;
    for (ActorId id = 0; count > 0 && !reader->failed; count--) {
        id += (ActorId)bytes_read_unsigned(reader, UINT32_MAX - id);
        list_push(&outcome->actors, decode_actor(reader, *find_actor(previous, &index, id), id));
    }
    size_t size = bytes_read_unsigned(reader, SIZE_MAX);
    const uint8_t *events = bytes_read(reader, size);
    reader->failed |= events && size && events[size - 1] != 0;
    if (!reader->failed)
        bytes_add(&outcome->events, events, size);
}

static void describe_text(char **text, const char *value) {
    value_describe(text, value_text(value[0] ? value : NULL));
}

static void describe_numbers(char **text, const int64_t *numbers, int count) {
    text_append(text, "%s", count > 1 ? "vec3(" : "");
    for (int i = 0; i < count; i++)
        text_append(text, "%s%.12g", i ? ", " : "", (double)numbers[i] / 100);
    text_append(text, "%s", count > 1 ? ")" : "");
}

static char *actor_difference(const ActorOutcome *recorded, const ActorOutcome *now) {
    for (int i = 0; i < OUTCOME_TEXTS; i++) {
        if (strcmp(recorded->texts[i], now->texts[i]) == 0)
            continue;
        char *text =
            text_format("actor %u (%s): %s was ", now->id, recorded->texts[0], TEXT_NAMES[i]);
        describe_text(&text, recorded->texts[i]);
        text_append(&text, ", and is now ");
        describe_text(&text, now->texts[i]);
        return text;
    }
    for (int i = 0; i < COUNT_OF(NUMBER_FIELDS); i++) {
        int first = NUMBER_FIELDS[i].first, count = NUMBER_FIELDS[i].count;
        if (memcmp(recorded->numbers + first, now->numbers + first, count * sizeof(int64_t)) == 0)
            continue;
        char *text =
            text_format("actor %u (%s): %s was ", now->id, now->texts[0], NUMBER_FIELDS[i].name);
        describe_numbers(&text, recorded->numbers + first, count);
        text_append(&text, ", and is now ");
        describe_numbers(&text, now->numbers + first, count);
        return text;
    }
    return NULL;
}

static char *fields_difference(const Outcome *recorded, const Outcome *now) {
    for (int i = 0; i < recorded->actors.count || i < now->actors.count; i++) {
        const ActorOutcome *old = i < recorded->actors.count ? &recorded->actors.items[i] : NULL;
        const ActorOutcome *actor = i < now->actors.count ? &now->actors.items[i] : NULL;
        if (old && (!actor || old->id < actor->id))
            return text_format("actor %u (%s): was there, and now is not", old->id, old->texts[0]);
        if (!actor)
            break;
        if (!old || actor->id < old->id)
            return text_format("actor %u (%s): was not there, and now is", actor->id,
                               actor->texts[0]);
        char *text = actor_difference(old, actor);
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
    free(outcome->actors.items);
    free(outcome->events.data);
    *outcome = (Outcome){0};
}
