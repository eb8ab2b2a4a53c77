#include "collision/trace/trace.h"
#include "content/kinds/readers.h"
#include "content/rig/skin_read.h"
#include "content/schema/json.h"
#include <stdlib.h>

enum { MOST_SOLIDS = 200000, MOST_PLACEMENTS = 16384, MOST_SIGNS = 1024 };

static const char *const shape_names[] = {
    [SOLID_BOX] = "box", [SOLID_RAMP] = "ramp", [SOLID_MESH] = "mesh", NULL};

static const ContentField solid_fields[] = {
    {"name", FIELD_NAME, offsetof(Solid, name), .doc = "What a trace reports as `solid`."},
    {"shape", FIELD_CHOICE, offsetof(Solid, form.shape), .choices = shape_names,
     .fallback = "\"box\"",
     .doc = "A ramp is the wedge in its box that rises toward the box's +X. A mesh is the "
            "triangles of `file`."},
    {"center", FIELD_VEC3, offsetof(Solid, form.center), .fallback = "[0, 0, 0]",
     .doc = "The middle of its box, or the origin of its file."},
    {"size", FIELD_VEC3, offsetof(Solid, form.size), .fallback = "[100, 100, 100]", .least = 0.01,
     .most = 2 * WORLD_EXTENT, .doc = "The full extent of its box."},
    {"yaw", FIELD_NUMBER, offsetof(Solid, form.yaw), .fallback = "0",
     .doc = "Turns it about its centre."},
    {"surface", FIELD_NAME, offsetof(Solid, surface), .kind = &surface_kind, .required = true,
     .fallback = "\"default\"",
     .doc = "What it is made of; for a mesh, where `surfaces.json` does not list the material."},
    {"color", FIELD_COLOR, offsetof(Solid, color),
     .doc = "In place of the surface's colour, or a mesh's materials."},
    SKIN_FILE_FIELD(
        "For a mesh: a glTF, FBX or OBJ file. See [Your own assets](../guides/assets.md)."),
    SKIN_HIDE_FIELD,
    SKIN_WARN_FIELD,
    {"scale", FIELD_NUMBER, offsetof(Solid, form.scale), .least = LEAST_SCALE, .most = MOST_SCALE,
     .doc = "Sizes a mesh about its origin."},
    {0}};

/* Blender calls the copies of a material "Stone.001" and so on. */
static bool is_copy_of(const char *material, const char *original) {
    if (!text_starts_with(material, original))
        return false;
    const char *rest = material + strlen(original);
    return rest[0] == '.' && rest[1] && !rest[1 + strspn(rest + 1, "0123456789")];
}

static Name surface_of_material(const Content *content, const char *material, Name fallback) {
    for (int i = 0; i < content->surfaces.count; i++) {
        const Surface *surface = &content->surfaces.items[i];
        for (int j = 0; j < surface->material_count; j++) {
            Name listed = surface->materials[j];
            if (listed && strcmp(material, listed) == 0)
                return surface->name;
            if (listed && is_copy_of(material, listed))
                fallback = surface->name;
        }
    }
    return fallback;
}

static void read_mesh(const Node *node, Solid *solid) {
    Node file = node_child(node, "file");
    if (node_is_none(&file))
        node_fail(node, "a mesh needs a \"file\"");
    Node size = node_child(node, "size");
    if (!vec3_equal(solid->form.size, (Vec3){100, 100, 100}))
        node_fail(&size, "a mesh has the size of its file; change that with \"scale\"");
    Skin *skin = skin_read(node);
    if (!skin)
        return;
    solid->form.scale = skin->scale = node_number_or(node, "scale", 1);
    solid->skin = skin;
    for (int i = 0; i < 8; i++) {
        Vec3 corner =
            vec3_turned(vec3_scale(box_corner(skin->box, i), skin->scale), solid->form.yaw);
        if (!vec3_in_world(vec3_add(corner, solid->form.center)))
            node_fail(node, "this mesh reaches further than 10 km from the origin");
    }
    Name *surfaces = node_alloc(node, skin->asset->material_count, sizeof *surfaces);
    for (int i = 0; i < skin->asset->material_count; i++)
        surfaces[i] = surface_of_material(node->loader->content, skin->asset->materials[i].name,
                                          solid->surface);
    solid->surfaces = surfaces;
}

static void finish_solid(const Node *node, void *item, bool sound) {
    static const char *const mesh_keys[] = {"file", "hide", "scale", "warn_passed_over"};
    Solid *solid = item;
    if (sound && solid->form.shape == SOLID_MESH) {
        read_mesh(node, solid);
        return;
    }
    for (int i = 0; sound && i < COUNT_OF(mesh_keys); i++) {
        Node key = node_child(node, mesh_keys[i]);
        if (!node_is_none(&key))
            node_fail(&key, "this is only for a solid with \"shape\": \"mesh\"");
    }
}

static const Record solid_record = {
    .size = sizeof(Solid), .fields = solid_fields, .finish = finish_solid};

static const ContentField placement_fields[] = {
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
    Hit hit = trace_sweep((Scene){level->geometry, NULL}, (Shape){0}, knee, knee, (TraceFilter){0});
    Node start = node_child(node, "player_start");
    if (hit.started_inside && level->solids[hit.solid].skin)
        node_warn(&start,
                  "this is within the mesh solids[%d], so the player is moved out of it; if that "
                  "is a room, flip its normals to face inward",
                  hit.solid);
}

static void finish_level(const Node *node, void *item, bool sound) {
    (void)sound;
    Level *level = item;
    build_meshes(node, level);
    /* After a fault anywhere, nothing will be played. */
    if (node->loader->failures > 0)
        return;
    Region scratch = {0};
    SolidForm *forms = region_alloc(&scratch, (size_t)level->solid_count, sizeof *forms);
    for (int i = 0; i < level->solid_count; i++) {
        forms[i] = level->solids[i].form;
        level->solids_hash = hash_solid(level->solids_hash, &level->solids[i]);
    }
    level->geometry = region_adopt(node->loader->region, geometry_create(forms, level->solid_count),
                                   destroy_geometry);
    region_free(&scratch);
    check_start(node, level);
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
