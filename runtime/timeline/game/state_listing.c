#include "timeline/game/state_listing.h"
#include "sim/world/object.h"
#include <inttypes.h>
#include <stdlib.h>

#define EVENT_KEY "event"

typedef struct {
    const char *key, *value; /* both NULL at the end */
} ListedValue;

static void add_text(Bytes *listing, const char *key, char *text) {
    bytes_add_text(listing, key);
    bytes_add_text(listing, text);
    free(text);
}

static bool add_value(void *listing, const char *key, Value value) {
    char *text = NULL;
    if (value.type == VALUE_NUMBER)
        text = text_format("%.17g", value.number);
    else if (value.type == VALUE_VECTOR)
        text = text_format("vec3(%.17g, %.17g, %.17g)", value.vector.x, value.vector.y,
                           value.vector.z);
    else
        value_describe(&text, value);
    add_text(listing, key, text);
    return ((Bytes *)listing)->size < FULL_LISTING;
}

static void add_entity(Bytes *listing, const World *world, const Entity *entity) {
    EntityField fields[MOST_ENTITY_FIELDS];
    int count = entity->removed ? 0 : fields_list(entity->kind, FOR_HASH, fields);
    for (int i = 0; i < count && listing->size < FULL_LISTING; i++) {
        const PartField *row = fields[i].row;
        FieldRoom room;
        char *key = text_format("%s %" PRIu32 "'s %s", entity->kind->noun, entity->id, row->key);
        if (row->hash)
            add_text(listing, key, text_format("hashed as %016" PRIx64, row->hash(entity)));
        else
            add_value(listing, key,
                      row->is_stored ? field_stored(entity, fields[i])
                                     : field_get(world, entity, fields[i], &room));
        free(key);
    }
}

typedef struct {
    Script *script;
    Bytes *listing;
} DataListing;

static void add_script_data(void *context) {
    const DataListing *work = context;
    script_list_data(work->script, add_value, work->listing);
}

Bytes state_listing_take(Game *game, int64_t first_event_tick) {
    const World *world = game->world;
    const EventLog *events = &game->host.events;
    Bytes listing = {0};
    for (int64_t i = event_log_first_since(events, first_event_tick);
         i < event_log_end(events) && listing.size < FULL_LISTING / 4; i++) {
        char *text = NULL;
        event_describe(&text, event_log_at(events, i));
        add_text(&listing, EVENT_KEY, text);
    }
    for (int i = 0; i < world->actors.count; i++)
        add_entity(&listing, world, &world->actors.items[i]->entity);
    for (int i = 0; i < world->objects.count; i++)
        add_entity(&listing, world, &world->objects.items[i]->entity);
    add_value(&listing, "the state of math.random", value_integer((int64_t)world->random.state));
    Snapshot before = {0};
    game_save(game, &before);
    script_run(game->script, add_script_data, &(DataListing){game->script, &listing},
               &(ScriptError){0});
    game_restore(game, &before);
    snapshot_free(&before);
    return listing;
}

/* The next of the events, or of the rest. */
static ListedValue read_next(ByteReader *reader, bool of_events) {
    while (reader->at < reader->size && !reader->failed) {
        ListedValue listed = {bytes_read_text(reader, reader->size), NULL};
        listed.value = bytes_read_text(reader, reader->size);
        if ((strcmp(listed.key, EVENT_KEY) == 0) == of_events)
            return listed;
    }
    return (ListedValue){0};
}

/* False if they are alike to the end. */
static bool find_first(ByteReader ours, ByteReader theirs, bool of_events, ListedValue found[2]) {
    for (;;) {
        found[0] = read_next(&ours, of_events);
        found[1] = read_next(&theirs, of_events);
        if (!found[0].key || !found[1].key)
            return found[0].key || found[1].key;
        if (strcmp(found[0].key, found[1].key) != 0 || strcmp(found[0].value, found[1].value) != 0)
            return true;
    }
}

static const char *value_of(ByteReader listing, const char *key) {
    for (ListedValue listed; (listed = read_next(&listing, false)).key;)
        if (strcmp(listed.key, key) == 0)
            return listed.value;
    return NULL;
}

static void add_sides(char **text, const char *clients, const char *servers) {
    text_append(text, "\n  client: %.400s\n  server: %.400s", clients ? clients : "none",
                servers ? servers : "none");
}

char *state_listing_difference(ByteReader clients, ByteReader servers) {
    char *text = NULL;
    ListedValue found[2];
    if (find_first(clients, servers, true, found)) {
        text_append(&text, "The first event that differs is:");
        add_sides(&text, found[0].value, found[1].value);
    }
    if (find_first(clients, servers, false, found)) {
        bool is_clients = found[0].key && (!found[1].key || !value_of(servers, found[0].key));
        const char *key = found[!is_clients].key;
        text_append(&text, "%sThe first field that differs is %.400s:", text ? "\n" : "", key);
        add_sides(&text, value_of(clients, key), value_of(servers, key));
    }
    for (char *at = text; at && *at; at++)
        if (((uint8_t)*at < ' ' && *at != '\n') || *at == 127)
            *at = '?';
    return text;
}
