#include "tools/diff/journal/observer.h"
#include "sim/combat/projectile.h"
#include "sim/world/field.h"
#include "sim/world/object.h"

/* What a player can tell of an entity. A number that only tunes it, such as its jump speed, is left
   out, since that is a change and not yet an effect. So is what merely follows from other fields.
 */
static bool is_watched(const PartField *row) {
    static const char *const DERIVED[] = {"id", "eye", "label", "weapon_tag", "height"};
    for (int i = 0; i < COUNT_OF(DERIVED); i++)
        if (strcmp(row->key, DERIVED[i]) == 0)
            return false;
    return row->uses & FOR_OUTCOME || (row->uses & FOR_SCRIPTS && row->uses & FOR_HUD) ||
           (row->uses & FOR_WRITING && row->holds != HOLDS_NUMBER);
}

typedef struct {
    EntityField items[MOST_ENTITY_FIELDS];
    int count;
} WatchedFields;

static WatchedFields watched_fields(const EntityKind *kind) {
    WatchedFields fields = {.count = 0};
    for (int i = 0, count = fields_list(kind, 0, fields.items); i < count; i++)
        if (is_watched(fields.items[i].row))
            fields.items[fields.count++] = fields.items[i];
    return fields;
}

/* `name` is static, and known by its address. */
static int field_topic(Journal *journal, Hash seed, int root, const char *who, const char *name) {
    Hash hash = hash_integer(seed, (int64_t)(intptr_t)name);
    int topic = topics_find(journal->topics, hash);
    return topic >= 0 ? topic
                      : topics_add(journal->topics, (Topic){hash, TOPIC_FIELD, root, who, name});
}

int observer_entity_topic(Journal *journal, const Entity *entity) {
    const char *who = cast_name(journal->cast, entity->id);
    Hash hash = hash_text(TOPIC_FIELD, who);
    int topic = topics_find(journal->topics, hash);
    return topic >= 0 ? topic
                      : topics_add(journal->topics, (Topic){hash, TOPIC_FIELD, -1, who, "exists"});
}

static void note_entities(Journal *journal, const World *world, Entity *const *entities,
                          int count) {
    if (count == 0)
        return;
    WatchedFields fields = watched_fields(entities[0]->kind);
    for (int i = 0; i < count; i++) {
        if (entities[i]->removed)
            continue;
        int root = observer_entity_topic(journal, entities[i]);
        Topic entity = journal->topics->list.items[root];
        journal_note(journal, root, value_flag(true));
        for (int j = 0; j < fields.count; j++) {
            FieldRoom room;
            journal_note(
                journal,
                field_topic(journal, entity.hash, root, entity.who, fields.items[j].row->key),
                field_get(world, entities[i], fields.items[j], &room));
        }
    }
}

/* One is known by its turn among those in flight. */
static void note_projectiles(Journal *journal, const World *world) {
    for (int i = 0, turn = 0; i < world->projectiles.count; i++) {
        const Projectile *projectile = world->projectiles.items[i];
        if (projectile && !projectile->stuck)
            journal_note(journal,
                         field_topic(journal, hash_integer(0, ++turn), -1, NULL, "projectile"),
                         value_vector(projectile->position));
    }
}

void observer_look(Journal *journal, Game *game, int64_t tick, bool with_files) {
    const World *world = game->world;
    cast_update(journal->cast, world);
    journal_begin_look(journal, tick);
    note_entities(journal, world, (Entity *const *)world->actors.items, world->actors.count);
    note_entities(journal, world, (Entity *const *)world->objects.items, world->objects.count);
    note_projectiles(journal, world);
    journal_note(journal, field_topic(journal, 0, -1, NULL, "paused"), value_flag(world->paused));
    journal_note(journal, field_topic(journal, 0, -1, NULL, "time_scale"),
                 value_number(world->time_scale));
    observer_note_data(journal, game, with_files);
    journal_end_look(journal, with_files);
}
