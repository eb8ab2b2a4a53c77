#include "content/kinds/readers.h"
#include "content/rig/skin_read.h"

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
    {"empties", FIELD_BOOL, NOT_STORED,
     .doc =
         "`false` stops the empties in a level's mesh from becoming markers, objects and actors. "
         "See [Levels in Blender](../guides/blender.md)."},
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
    static const char *const mesh_keys[] = {"file", "hide", "scale", "warn_passed_over", "empties"};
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

const Record solid_record = {.size = sizeof(Solid), .fields = solid_fields, .finish = finish_solid};

Hash solid_shape_hash(Hash hash, const Solid *solid, SolidForm form) {
    const Skin *skin = solid->skin;
    if (skin)
        hash = hash_bytes(hash_integer(hash, (int64_t)skin->asset->hash), skin->hidden,
                          (size_t)skin->asset->piece_count);
    hash = hash_vec3(hash_vec3(hash, form.center), form.size);
    return hash_vec3(hash, (Vec3){form.yaw, form.scale, form.shape});
}
