#include "collision/trace/trace.h"
#include "content/kinds/level_empties.h"
#include "content/kinds/readers.h"
#include "content/rig/skin_read.h"
#include "content/schema/json.h"
#include <stdlib.h>

enum { MOST_SOLIDS = 200000, MOST_PLACEMENTS = 16384, MOST_MARKERS = 16384, MOST_SIGNS = 1024 };
enum { MOST_LINKS = 16384 };

static const ContentField placement_fields[] = {
    {"character", FIELD_NAME, offsetof(Placement, character), .kind = &character_kind,
     .required = true, .doc = "What it is."},
    {"name", FIELD_NAME, offsetof(Placement, name),
     .doc =
         "What a save knows it by, so that it stays the same actor however the level is edited."},
    {"position", FIELD_VEC3, offsetof(Placement, position), .fallback = "[0, 0, 0]",
     .doc = "Where its feet are."},
    {"yaw", FIELD_NUMBER, offsetof(Placement, yaw), .fallback = "0", .doc = "The way it faces."},
    {"team", FIELD_NAME, offsetof(Placement, team), .doc = "In place of the character's team."},
    {"brain", FIELD_CLASS, offsetof(Placement, brain), .class_kind = CLASS_BRAIN,
     .doc = "In place of the character's brain; `false` gives it none."},
    {"data", FIELD_DATA, offsetof(Placement, data), .doc = "Laid over the character's `data`."},
    {0}};

static void finish_placement(const Node *node, void *item, bool sound) {
    (void)sound;
    Node brain = node_child(node, "brain");
    ((Placement *)item)->brainless = brain.json && node_is_none(&brain);
}

static const Record placement_record = {
    .size = sizeof(Placement), .fields = placement_fields, .finish = finish_placement};

static const ContentField marker_fields[] = {
    {"name", FIELD_NAME, offsetof(Marker, name), .required = true,
     .doc = "What `world.marker` finds it by."},
    {"position", FIELD_VEC3, offsetof(Marker, position), .fallback = "[0, 0, 0]",
     .doc = "Where it is."},
    {"yaw", FIELD_NUMBER, offsetof(Marker, yaw), .fallback = "0", .doc = "The way it faces."},
    {"data", FIELD_DATA, offsetof(Marker, data), .doc = "Anything else."},
    {0}};
static const Record marker_record = {.size = sizeof(Marker), .fields = marker_fields};

static const ContentField link_fields[] = {
    {"from", FIELD_VEC3, offsetof(LevelLink, from), .required = true,
     .doc = "Where feet are as the move starts."},
    {"to", FIELD_VEC3, offsetof(LevelLink, to), .required = true, .doc = "And as it ends."},
    {"move", FIELD_NAME, offsetof(LevelLink, move), .required = true,
     .doc = "The word for it in a path's `moves`, such as \"ladder\"."},
    {"both_ways", FIELD_BOOL, offsetof(LevelLink, both_ways), .fallback = "true",
     .doc = "Whether it also leads from `to` to `from`."},
    {0}};
static const Record link_record = {.size = sizeof(LevelLink), .fields = link_fields};

static const ContentField sign_fields[] = {
    {"text", FIELD_TEXT, offsetof(Sign, text), .required = true, .doc = "What it says."},
    {"position", FIELD_VEC3, offsetof(Sign, position), .fallback = "[0, 0, 0]",
     .doc = "Where it hangs."},
    {0}};
static const Record sign_record = {.size = sizeof(Sign), .fields = sign_fields};

static const ContentField start_fields[] = {
    {"position", FIELD_VEC3, offsetof(Level, start_position), .fallback = "[0, 0, 0]",
     .doc = "Where the player's feet are."},
    {"yaw", FIELD_NUMBER, offsetof(Level, start_yaw), .fallback = "0",
     .doc = "The way the player faces."},
    {0}};
static const Record start_record = {.size = sizeof(Level), .fields = start_fields};

static const ContentField level_fields[] = {
    {"player_start", FIELD_OBJECT, 0, .record = &start_record, .fallback = "{}",
     .doc = "Where a player appears."},
    {"solids", FIELD_LIST, offsetof(Level, solids), offsetof(Level, solid_count),
     .record = &solid_record, .most = MOST_SOLIDS, .fallback = "[]",
     .doc = "The floors, walls and ramps."},
    {"actors", FIELD_LIST, offsetof(Level, actors), offsetof(Level, actor_count),
     .record = &placement_record, .most = MOST_PLACEMENTS, .fallback = "[]",
     .doc = "Who is there at the start."},
    {"objects", FIELD_LIST, offsetof(Level, objects), offsetof(Level, object_count),
     .record = &object_entry_record, .most = MOST_OBJECTS,
     .doc = "The doors, lifts, pickups and triggers."},
    {"markers", FIELD_LIST, offsetof(Level, markers), offsetof(Level, marker_count),
     .record = &marker_record, .most = MOST_MARKERS, .doc = "Named places, for scripts to find."},
    {"links", FIELD_LIST, offsetof(Level, links), offsetof(Level, link_count),
     .record = &link_record, .most = MOST_LINKS,
     .doc = "Moves of the game's own that paths may use. See [Enemies](../guides/enemies.md)."},
    {"signs", FIELD_LIST, offsetof(Level, signs), offsetof(Level, sign_count),
     .record = &sign_record, .most = MOST_SIGNS, .fallback = "[]",
     .doc = "Words that hang in the air."},
    {"lighting", FIELD_OBJECT, offsetof(Level, lighting), .record = &lighting_record,
     .fallback = "{}", .doc = "The sun, the sky and the fog. See [Light](../guides/light.md)."},
    {"lights", FIELD_LIST, offsetof(Level, lights), offsetof(Level, light_count),
     .record = &light_record, .most = MOST_LIGHTS, .doc = "Lamps and fires."},
    {0}};

static void destroy_geometry(void *geometry) {
    geometry_destroy(geometry);
}

static Hash hash_solid(Hash hash, const Solid *solid) {
    hash = hash_vec3(hash_vec3(hash, solid->form.center), solid->form.size);
    hash = hash_integer(hash_number(hash, solid->form.yaw), solid->form.shape);
    return hash_bytes(hash_text(hash, solid->surface), &solid->color, sizeof solid->color);
}

static Hash hash_for_navigation(const Level *level) {
    Hash hash = 0;
    for (int i = 0; i < level->solid_count; i++)
        hash = solid_shape_hash(hash, &level->solids[i], level->solids[i].form);
    for (int i = 0; i < level->link_count; i++) {
        const LevelLink *link = &level->links[i];
        hash = hash_vec3(hash_vec3(hash + link->both_ways, link->from), link->to);
        hash = hash_text(hash, link->move);
    }
    return hash;
}

/* The count comes first, so that a level past the limit builds nothing. */
static void build_meshes(const Node *node, Level *level) {
    LIST(const Solid *) meshes = {0};
    double triangles = 0;
    for (int i = 0; i < level->solid_count; i++)
        if (level->solids[i].skin) {
            list_push(&meshes, &level->solids[i]);
            triangles += level->solids[i].skin->triangle_count;
        }
    level->meshes = region_adopt(node->loader->region, meshes.items, free);
    level->mesh_count = meshes.count;
    Node solids = node_child(node, "solids");
    if (triangles > MOST_TRIANGLES)
        node_fail(&solids, "these have %.0f triangles, but the limit is %d", triangles,
                  MOST_TRIANGLES);
    for (int i = 0; i < meshes.count && node->loader->failures == 0; i++)
        ((Solid *)meshes.items[i])->form.mesh = skin_mesh(node, meshes.items[i]->skin);
}

/* A room whose faces look outward is a block with the player in it. */
static void check_start(const Node *node, const Level *level) {
    Vec3 knee = vec3_raised(level->start_position, 50);
    Hit hit =
        trace_sweep((Scene){.geometry = level->geometry}, (Shape){0}, knee, knee, (TraceFilter){0});
    Node start = node_child(node, "player_start");
    if (hit.started_inside && level->solids[hit.solid].skin)
        node_warn(&start,
                  "this is within the mesh solids[%d], so the player is moved out of it; if that "
                  "is a room, flip its normals to face inward",
                  hit.solid);
}

typedef struct {
    Name name;
    Node node;
    int order;
} NamedEntry;

typedef LIST(NamedEntry) NamedEntries;

static int compare_named(const void *left, const void *right) {
    const NamedEntry *a = left, *b = right;
    return a->name == b->name ? a->order - b->order : strcmp(a->name, b->name);
}

static void note_name(NamedEntries *named, const Node *entry) {
    Name name = node_intern(entry, cJSON_GetStringValue(node_child(entry, "name").json));
    int order = named->count;
    if (name)
        list_push(named, (NamedEntry){name, *entry, order});
}

static void check_names(const Node *list, const EmptyEntries *empties) {
    NamedEntries named = {0};
    NODE_EACH(entry, list) {
        note_name(&named, &entry);
    }
    for (int i = 0; i < empties->count; i++)
        note_name(&named, &empties->items[i]);
    if (named.count > 1)
        qsort(named.items, (size_t)named.count, sizeof *named.items, compare_named);
    for (int i = 1; i < named.count; i++) {
        const NamedEntry *first = &named.items[i - 1], *second = &named.items[i];
        if (first->name != second->name)
            continue;
        char *other = second->node.parent ? text_format("%s[%d]", list->key, first->node.index)
                                          : node_place(&first->node);
        node_fail(&second->node, "%s is called \"%s\" too; each needs a name of its own", other,
                  second->name);
        free(other);
    }
    free(named.items);
}

/* Returns the `*count` items of one of the level's lists, followed by those of its empties. */
static const void *complete_list(const Node *level, const char *key, const void *items, int *count,
                                 const EmptyEntries *empties) {
    const ContentField *field = level_fields;
    while (strcmp(field->key, key) != 0)
        field++;
    Node list = node_child(level, key);
    check_names(&list, empties);
    if (empties->count == 0)
        return items;
    if (*count + empties->count > field->most) {
        node_fail(&list, "with the empties of its meshes it has %d entries, but the limit is %.0f",
                  *count + empties->count, field->most);
        return items;
    }
    size_t size = field->record->size;
    char *all = node_alloc(level, *count + empties->count, size);
    if (*count > 0)
        memcpy(all, items, *count * size);
    for (int i = 0; i < empties->count; i++)
        record_read(&empties->items[i], field->record, all + (*count)++ * size);
    return all;
}

/* `first` is the first of the markers that came from empties. */
static void take_player_start(const Node *node, Level *level, int first) {
    for (int i = first; i < level->marker_count; i++) {
        const Marker *marker = &level->markers[i];
        if (!marker->name || strcmp(marker->name, "player_start") != 0)
            continue;
        Node own = node_child(node, "player_start");
        if (!vec3_is_zero(level->start_position) || level->start_yaw != 0)
            node_warn(&own, "this has no effect, since an empty is the marker \"player_start\"");
        level->start_position = marker->position;
        level->start_yaw = marker->yaw;
    }
}

static void complete_lists(const Node *node, Level *level) {
    EmptyEntries empties[EMPTY_KIND_COUNT] = {0};
    level_list_empties(node, level, empties);
    int own_markers = level->marker_count;
    level->actors = complete_list(node, "actors", level->actors, &level->actor_count,
                                  &empties[EMPTY_CHARACTER]);
    level->objects = complete_list(node, "objects", level->objects, &level->object_count,
                                   &empties[EMPTY_OBJECT]);
    level->markers = complete_list(node, "markers", level->markers, &level->marker_count,
                                   &empties[EMPTY_MARKER]);
    take_player_start(node, level, own_markers);
    for (int kind = 0; kind < EMPTY_KIND_COUNT; kind++)
        free(empties[kind].items);
}

static void finish_level(const Node *node, void *item, bool sound) {
    (void)sound;
    Level *level = item;
    build_meshes(node, level);
    complete_lists(node, level);
    /* After a fault anywhere, nothing will be played. */
    if (node->loader->failures > 0)
        return;
    if (level->marker_count > 0)
        content_sort(level->markers, level->marker_count, sizeof *level->markers);
    Region scratch = {0};
    SolidForm *forms = region_alloc(&scratch, (size_t)level->solid_count, sizeof *forms);
    for (int i = 0; i < level->solid_count; i++) {
        forms[i] = level->solids[i].form;
        level->solids_hash = hash_solid(level->solids_hash, &level->solids[i]);
    }
    level->geometry = region_adopt(node->loader->region, geometry_create(forms, level->solid_count),
                                   destroy_geometry);
    region_free(&scratch);
    level->navigation_hash = hash_for_navigation(level);
    check_start(node, level);
    lights_check_objects(node, level);
}

static const Record level_record = {
    .size = sizeof(Level), .fields = level_fields, .finish = finish_level};

const ContentKind level_kind = {
    .path = "levels",
    .noun = "level",
    .record = &level_record,
    .table = offsetof(Content, levels),
    .doc = "A place to play in. It has no floor unless a solid makes one."};

const Level *content_parse_level(const Content *content, cJSON *json, const char *label,
                                 Region *region, Problems *problems) {
    Loader loader = content_loader((Content *)content, region, problems);
    loader.from_script = true;
    Document document = {.path = label, .json = json_keep(region, json)};
    Node root = node_root(&loader, &document);
    Level *level = node_alloc(&root, 1, sizeof *level);
    level->name = node_intern(&root, label);
    json_check(&root);
    record_read(&root, &level_record, level);
    return loader.failures == 0 ? level : NULL;
}
