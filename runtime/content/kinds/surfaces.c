#include "content/kinds/readers.h"
#include "content/schema/json.h"
#include <stdlib.h>

static const ContentField surface_fields[] = {
    {"color", FIELD_COLOR, offsetof(Surface, color), .fallback = "\"#9aa0a8\"",
     .doc = "The colour of its solids. With an alpha below `ff` they are see-through."},
    {"shine", FIELD_NUMBER, offsetof(Surface, shine), .fallback = "0", .most = 1,
     .doc = "0 is matt and 1 is polished."},
    {"materials", FIELD_LIST, offsetof(Surface, materials), offsetof(Surface, material_count),
     .fallback = "[]", .item = &(const ContentField){.type = FIELD_NAME, .required = true},
     .item_size = sizeof(Name),
     .doc = "The names of imported materials that count as this surface."},
    {0}};
static const Record surface_record = {.size = sizeof(Surface), .fields = surface_fields};

const ContentKind surface_kind = {
    .path = "surfaces.json",
    .noun = "surface",
    .entries = &(const ContentField){.type = FIELD_MAP, .record = &surface_record, .most = 1024},
    .table = offsetof(Content, surfaces),
    .doc = "What solids are made of, by name. Traces and shots report the surface that they "
           "struck. `default`, `concrete` and `character` exist even when they are not listed."};

static void check_materials_are_claimed_once(const Node *root) {
    Names *claimed = names_create();
    NODE_EACH(surface, root) {
        Node materials = node_child(&surface, "materials");
        NODE_EACH(material, &materials) {
            const char *name = cJSON_GetStringValue(material.json);
            if (names_find(claimed, name))
                node_fail(&material, "the material \"%s\" already has a surface", name);
            names_intern(claimed, name);
        }
    }
    names_destroy(claimed);
}

void surfaces_read(Loader *loader) {
    static const char *const built_in[] = {"default", "concrete", "character"};
    Node root = node_root(loader, loader_document(loader, &surface_kind, NULL));
    for (int i = 0; i < COUNT_OF(built_in) && cJSON_IsObject(root.json); i++)
        if (!node_child(&root, built_in[i]).json)
            json_set(root.json, built_in[i], cJSON_CreateObject());
    Items surfaces = {0};
    loader_read_file(loader, &surface_kind, &surfaces);
    loader->content->surfaces.items = surfaces.items;
    loader->content->surfaces.count = surfaces.count;
    check_materials_are_claimed_once(&root);
}
