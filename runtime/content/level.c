#include "content/json.h"
#include "content/readers.h"

enum { MOST_SOLIDS = 200000, MOST_PLACEMENTS = 16384, MOST_SIGNS = 1024 };

static const char *const shape_names[] = {[SOLID_BOX] = "box", [SOLID_RAMP] = "ramp", NULL};

static const Field solid_fields[] = {
    {"name", FIELD_NAME, offsetof(Solid, name), .doc = "What a trace reports as `solid`."},
    {"shape", FIELD_CHOICE, offsetof(Solid, form.shape), .choices = shape_names,
     .fallback = "\"box\"",
     .doc = "A ramp is the wedge in its box that rises toward the box's +X."},
    {"center", FIELD_VEC3, offsetof(Solid, form.center), .fallback = "[0, 0, 0]",
     .doc = "The middle of its box."},
    {"size", FIELD_VEC3, offsetof(Solid, form.size), .fallback = "[100, 100, 100]", .least = 0.01,
     .most = 2 * WORLD_EXTENT, .doc = "The full extent of its box."},
    {"yaw", FIELD_NUMBER, offsetof(Solid, form.yaw), .fallback = "0",
     .doc = "Turns it about its centre."},
    {"surface", FIELD_NAME, offsetof(Solid, surface), .kind = &surface_kind, .required = true,
     .fallback = "\"default\"", .doc = "What it is made of."},
    {"color", FIELD_COLOR, offsetof(Solid, color), .doc = "In place of the surface's colour."},
    {0}};
static const Record solid_record = {.size = sizeof(Solid), .fields = solid_fields};

static const Field placement_fields[] = {
    {"character", FIELD_NAME, offsetof(Placement, character), .kind = &character_kind,
     .required = true, .doc = "What it is."},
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

static const Field sign_fields[] = {
    {"text", FIELD_TEXT, offsetof(Sign, text), .required = true, .doc = "What it says."},
    {"position", FIELD_VEC3, offsetof(Sign, position), .fallback = "[0, 0, 0]",
     .doc = "Where it hangs."},
    {0}};
static const Record sign_record = {.size = sizeof(Sign), .fields = sign_fields};

static const Field start_fields[] = {{"position", FIELD_VEC3, offsetof(Level, start_position),
                                      .fallback = "[0, 0, 0]",
                                      .doc = "Where the player's feet are."},
                                     {"yaw", FIELD_NUMBER, offsetof(Level, start_yaw),
                                      .fallback = "0", .doc = "The way the player faces."},
                                     {0}};
static const Record start_record = {.size = sizeof(Level), .fields = start_fields};

static const Field level_fields[] = {
    {"player_start", FIELD_OBJECT, 0, .record = &start_record, .fallback = "{}",
     .doc = "Where a player appears."},
    {"solids", FIELD_LIST, offsetof(Level, solids), offsetof(Level, solid_count),
     .record = &solid_record, .most = MOST_SOLIDS, .fallback = "[]",
     .doc = "The floors, walls and ramps."},
    {"actors", FIELD_LIST, offsetof(Level, actors), offsetof(Level, actor_count),
     .record = &placement_record, .most = MOST_PLACEMENTS, .fallback = "[]",
     .doc = "Who is there at the start."},
    {"signs", FIELD_LIST, offsetof(Level, signs), offsetof(Level, sign_count),
     .record = &sign_record, .most = MOST_SIGNS, .fallback = "[]",
     .doc = "Words that hang in the air."},
    {0}};

static void destroy_geometry(void *geometry) {
    geometry_destroy(geometry);
}

static Hash hash_solid(Hash hash, const Solid *solid) {
    hash = hash_vec3(hash_vec3(hash, solid->form.center), solid->form.size);
    hash = hash_integer(hash_number(hash, solid->form.yaw), solid->form.shape);
    return hash_bytes(hash_text(hash, solid->surface), &solid->color, sizeof solid->color);
}

static void finish_level(const Node *node, void *item, bool sound) {
    (void)sound;
    /* After a fault anywhere, nothing will be played. */
    if (node->loader->failures > 0)
        return;
    Level *level = item;
    Region scratch = {0};
    SolidForm *forms = region_alloc(&scratch, (size_t)level->solid_count, sizeof *forms);
    for (int i = 0; i < level->solid_count; i++) {
        forms[i] = level->solids[i].form;
        level->solids_hash = hash_solid(level->solids_hash, &level->solids[i]);
    }
    level->geometry = region_adopt(node->loader->region, geometry_create(forms, level->solid_count),
                                   destroy_geometry);
    region_free(&scratch);
}

static const Record level_record = {
    .size = sizeof(Level), .fields = level_fields, .finish = finish_level};

const Kind level_kind = {.path = "levels",
                         .noun = "level",
                         .record = &level_record,
                         .table = offsetof(Content, levels),
                         .doc = "A place to play in. It has no floor unless a solid makes one."};

const Level *content_parse_level(const Content *content, cJSON *json, const char *label,
                                 Region *region, Problems *problems) {
    Loader loader = {
        .content = (Content *)content, .region = region, .problems = problems, .from_script = true};
    Document document = {.path = label, .json = json_keep(region, json)};
    Node root = node_root(&loader, &document);
    Level *level = node_alloc(&root, 1, sizeof *level);
    level->name = node_intern(&root, label);
    json_check(&root);
    record_read(&root, &level_record, level);
    return loader.failures == 0 ? level : NULL;
}
