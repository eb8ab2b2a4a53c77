/* A weapon's montages come from its tag. Each is sought on its own, from the whole tag up through
   its parents, and the first entry that mentions it decides, even by saying false. */
#include "content/kinds/readers.h"
#include "content/schema/json.h"
#include <stdlib.h>

typedef struct {
    Name tag;
    cJSON *json;
} TagEntry;

static const ContentField view_fields[] = {
    {"equip", FIELD_REFERENCE, NOT_STORED, .kind = &montage_kind,
     .doc = "The draw. In third person, a weapon's own `equipment.montage` wins."},
    {"reload", FIELD_REFERENCE, NOT_STORED, .kind = &montage_kind,
     .doc = "A gun needs one. In third person, its `reload` notify moves the rounds."},
    {"fire", FIELD_REFERENCE, NOT_STORED, .kind = &montage_kind,
     .doc = "A gun needs one. It plays with each shot."},
    {0}};
static const Record view_record = {.size = 1, .fields = view_fields};

static const ContentField entry_fields[] = {
    {"third_person", FIELD_OBJECT, NOT_STORED, .record = &view_record, .fallback = "{}",
     .doc = "These drive notifies and timing."},
    {"first_person", FIELD_OBJECT, NOT_STORED, .record = &view_record, .fallback = "{}",
     .doc = "These are only shown."},
    {0}};

static void finish_entry(const Node *node, void *item, bool sound) {
    (void)sound;
    ((TagEntry *)item)->json = node->json;
}

static const Record entry_record = {
    .size = sizeof(TagEntry), .fields = entry_fields, .finish = finish_entry};

const ContentKind weapon_montages_kind = {
    .path = "weapon_montages.json",
    .noun = "tag",
    .entries = &(const ContentField){.type = FIELD_MAP, .record = &entry_record, .most = 4096},
    .doc = "Montages by weapon tag. A montage that a tag leaves out comes from its parent: "
           "`weapon.gun.rifle`, then `weapon.gun`, then `weapon`. `false` stops the search."};

static cJSON *mention(const TagEntry *entry, const char *view, const char *use) {
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItemCaseSensitive(entry->json, view),
                                            use);
}

/* The entry that decides a montage, or NULL. */
static const TagEntry *find_entry(Items tags, Name tag, const char *view, const char *use) {
    char *text = text_copy(tag);
    const TagEntry *entry;
    for (;;) {
        entry = content_search(tags.items, tags.count, sizeof *entry, text);
        if (entry && mention(entry, view, use))
            break;
        entry = NULL;
        char *dot = strrchr(text, '.');
        if (!dot)
            break;
        *dot = '\0';
    }
    free(text);
    return entry;
}

static const Montage *find_montage(const Content *content, Items tags, Name tag, const char *view,
                                   const char *use) {
    const TagEntry *entry = find_entry(tags, tag, view, use);
    return entry ? content_find(content->montages, cJSON_GetStringValue(mention(entry, view, use)))
                 : NULL;
}

static WeaponMontages find_view(const Content *content, Items tags, Name tag, const char *view) {
    return (WeaponMontages){find_montage(content, tags, tag, view, "equip"),
                            find_montage(content, tags, tag, view, "reload"),
                            find_montage(content, tags, tag, view, "fire")};
}

static void check_gun_has_montages(const Node *node, const WeaponType *gun, Items tags) {
    const struct {
        const char *keys;
        const Montage *montage;
    } needs[] = {{"third_person.fire", gun->third_person.fire},
                 {"third_person.reload", gun->third_person.reload},
                 {"first_person.fire", gun->first_person.fire},
                 {"first_person.reload", gun->first_person.reload}};
    char *missing = NULL;
    for (int i = 0; i < COUNT_OF(needs); i++)
        if (!needs[i].montage)
            text_append(&missing, "%s%s", missing ? ", " : "", needs[i].keys);
    if (!missing)
        return;
    Node tag = node_child(node, "tag");
    Suggestion suggestion = {.wanted = gun->tag};
    if (!content_search(tags.items, tags.count, sizeof(TagEntry), gun->tag) && !node_is_muted(node))
        content_offer_names(tags.items, tags.count, sizeof(TagEntry), &suggestion);
    node_fail(&tag,
              "a gun needs montages that content/weapon_montages.json does not give \"%s\" or its "
              "parents: %s%s",
              gun->tag, missing, suggestion_text(&suggestion));
    free(missing);
}

static bool has_notify(const Montage *montage, Name name) {
    for (int i = 0; i < montage->section_count; i++) {
        const Section *section = &montage->sections[i];
        for (int j = 0; j < section->cue_count; j++)
            if (section->cues[j].kind == CUE_NOTIFY && section->cues[j].name == name)
                return true;
    }
    return false;
}

static void check_reload_notify(const Node *node, const WeaponType *gun, Items tags) {
    Loader *loader = node->loader;
    const Montage *montage = gun->third_person.reload;
    if (!montage || !loader_is_sound(loader, &montage_kind, montage->name) ||
        has_notify(montage, node_intern(node, "reload")))
        return;
    Node root = node_root(loader, loader_document(loader, &weapon_montages_kind, NULL));
    Node entry = node_child(&root, find_entry(tags, gun->tag, "third_person", "reload")->tag);
    Node view = node_child(&entry, "third_person"), reload = node_child(&view, "reload");
    node_fail(&reload,
              "the montage \"%s\" has no \"reload\" notify to move the rounds; add one in %s",
              montage->name, loader_document(loader, &montage_kind, montage->name)->path);
}

static void settle_draw(const Node *node, WeaponType *weapon) {
    Node equipment = node_child(node, "equipment"), own = node_child(&equipment, "montage");
    if (own.json)
        weapon->third_person.equip =
            content_find(node->loader->content->montages, cJSON_GetStringValue(own.json));
    const Montage *draw = weapon->third_person.equip;
    if (cJSON_IsObject(equipment.json))
        json_set(equipment.json, "montage",
                 draw ? cJSON_CreateString(draw->name) : cJSON_CreateFalse());
}

void weapon_resolve_montages(const Node *node, WeaponType *weapon, Items tags) {
    if (!weapon->tag)
        return;
    const Content *content = node->loader->content;
    weapon->third_person = find_view(content, tags, weapon->tag, "third_person");
    weapon->first_person = find_view(content, tags, weapon->tag, "first_person");
    settle_draw(node, weapon);
    if (!weapon->fire)
        return;
    if (loader_is_sound(node->loader, &weapon_montages_kind, NULL))
        check_gun_has_montages(node, weapon, tags);
    check_reload_notify(node, weapon, tags);
}
