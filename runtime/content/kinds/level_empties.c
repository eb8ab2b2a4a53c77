#include "content/kinds/level_empties.h"
#include "content/rig/skin.h"
#include "content/schema/json.h"
#include <stdlib.h>

enum { MOST_EMPTIES = 3 * MOST_OBJECTS }; /* in a level; each list has a limit of its own too */

/* One solid that shows a file. */
typedef struct {
    const Node *node;
    const Solid *solid;
    const char *suffix; /* of its empties' names: "" for the first solid of a file, then "#2" */
    EmptyEntries *entries;
    LIST(Name) markers; /* the names that its empties have asked for */
} FileUse;

static const char *keep_text(const Node *node, char *text) {
    return region_adopt(node->loader->region, text, free);
}

/* The ".001" of one of Blender's copies, or else the "" that ends the name. */
static const char *copy_number(const char *name) {
    const char *dot = strrchr(name, '.');
    return dot && dot[1] && !dot[1 + strspn(dot + 1, "0123456789")] ? dot : name + strlen(name);
}

/* Blender before 3.5 has no true and false, and gives a new property the value 1. */
static bool is_off(const Node *value) {
    return node_is_none(value) || (cJSON_IsNumber(value->json) && value->json->valuedouble == 0);
}

static bool means_own_name(const cJSON *value) {
    return cJSON_IsTrue(value) || (cJSON_IsNumber(value) && value->valuedouble == 1) ||
           (cJSON_IsString(value) && !value->valuestring[0]);
}

/* -1 if it is none, or cannot be known. */
static int kind_of(const Node *properties, const AssetEmpty *empty) {
    int kind = -1;
    for (int i = 0; i < EMPTY_KIND_COUNT; i++) {
        Node value = node_child(properties, empty_keys[i]);
        if (is_off(&value))
            continue;
        if (empty->has_mesh) {
            node_warn(&value, "this is a mesh, so it stays part of the scenery; put the property "
                              "on an empty");
            return -1;
        }
        if (kind >= 0) {
            node_fail(properties,
                      "it has both \"%s\" and \"%s\", but can be only one; give the "
                      "other property another name",
                      empty_keys[kind], empty_keys[i]);
            return -1;
        }
        if (!cJSON_IsString(value.json) && !means_own_name(value.json)) {
            node_expected(&value, "a name, or true or 1 to use the empty's own");
            return -1;
        }
        kind = i;
    }
    return kind;
}

/* A copy of an empty has the same property, so it takes its number along to tell them apart. */
static char *marker_name(FileUse *use, const AssetEmpty *empty, const cJSON *value) {
    if (means_own_name(value))
        return text_format("%s%s", empty->name, use->suffix);
    Name name = node_intern(use->node, value->valuestring);
    for (int i = 0; i < use->markers.count; i++)
        if (use->markers.items[i] == name)
            return text_format("%s%s%s", name, copy_number(empty->name), use->suffix);
    list_push(&use->markers, name);
    return text_format("%s%s", name, use->suffix);
}

static void take_text(cJSON *entry, const char *key, char *text) {
    cJSON_AddStringToObject(entry, key, text);
    free(text);
}

static void add_place(cJSON *entry, const SolidForm *form, const AssetEmpty *empty) {
    Vec3 at =
        vec3_add(form->center, vec3_turned(vec3_scale(empty->position, form->scale), form->yaw));
    cJSON_AddItemToObject(entry, "position",
                          cJSON_CreateDoubleArray((double[]){at.x, at.y, at.z}, 3));
    cJSON_AddNumberToObject(entry, "yaw", wrap_degrees(form->yaw + empty->yaw));
}

/* These are data like the rest, but nobody who sets one means only that. */
static void add_allegiance(cJSON *entry, const Node *properties) {
    static const char *const keys[] = {"team", "brain"};
    for (int i = 0; i < COUNT_OF(keys); i++) {
        Node value = node_child(properties, keys[i]);
        if (value.json)
            cJSON_AddItemToObject(entry, keys[i],
                                  is_off(&value) ? cJSON_CreateFalse()
                                                 : cJSON_Duplicate(value.json, true));
    }
}

static cJSON *entry_of(FileUse *use, const AssetEmpty *empty, int kind, const Node *properties) {
    cJSON *entry = cJSON_CreateObject(), *data = cJSON_Duplicate(properties->json, true);
    cJSON *value = cJSON_DetachItemFromObjectCaseSensitive(data, empty_keys[kind]);
    if (kind == EMPTY_MARKER) {
        take_text(entry, "name", marker_name(use, empty, value));
    } else {
        size_t stem = (size_t)(copy_number(empty->name) - empty->name);
        take_text(entry, "name", text_format("%s%s", empty->name, use->suffix));
        take_text(entry, empty_keys[kind],
                  means_own_name(value) ? text_copy_part(empty->name, stem)
                                        : text_copy(value->valuestring));
    }
    cJSON_Delete(value);
    add_place(entry, &use->solid->form, empty);
    if (kind == EMPTY_CHARACTER)
        add_allegiance(entry, properties);
    cJSON_AddItemToObject(entry, "data", data);
    return entry;
}

static Node root_of(const Node *near, const char *place, cJSON *json) {
    Document *document = node_alloc(near, 1, sizeof *document);
    *document = (Document){.path = place, .json = json_keep(near->loader->region, json)};
    return node_root(near->loader, document);
}

static void add_empty(FileUse *use, const AssetEmpty *empty) {
    const char *file = node_child(use->node, "file").json->valuestring;
    const char *place = keep_text(use->node, text_format("content/%s: \"%s\"", file, empty->name));
    Node properties = root_of(use->node, place, cJSON_Parse(empty->properties));
    json_check(&properties);
    int kind = kind_of(&properties, empty);
    if (kind < 0)
        return;
    if (empty->is_tilted)
        node_warn(&properties, "it is tilted, but a %s stands upright; turn it only about Z",
                  empty_keys[kind]);
    if (empty->is_scaled && kind != EMPTY_MARKER)
        node_warn(&properties,
                  "its scale has no effect, since the %s has the size that its own "
                  "file gives it; clear the scale",
                  empty_keys[kind]);
    list_push(&use->entries[kind],
              root_of(use->node, place, entry_of(use, empty, kind, &properties)));
}

static bool places_empties(const Node *node, const Solid *solid) {
    return solid->skin && solid->skin->asset->empty_count > 0 &&
           !cJSON_IsFalse(node_child(node, "empties").json);
}

typedef LIST(const Asset *) UsedFiles;

static const char *suffix_of(const Node *node, const Solid *solid, UsedFiles *used) {
    int number = 1;
    for (int i = 0; i < used->count; i++)
        number += used->items[i] == solid->skin->asset;
    list_push(used, solid->skin->asset);
    if (number == 1)
        return "";
    return keep_text(node,
                     solid->name ? text_format("#%s", solid->name) : text_format("#%d", number));
}

void level_list_empties(const Node *node, const Level *level, EmptyEntries *entries) {
    Node solids = node_child(node, "solids"), each = node_first(&solids);
    UsedFiles used = {0};
    for (int i = 0, count = 0; i < level->solid_count; i++, node_advance(&each)) {
        const Solid *solid = &level->solids[i];
        if (!places_empties(&each, solid))
            continue;
        const Asset *asset = solid->skin->asset;
        count += asset->empty_count;
        if (count > MOST_EMPTIES) {
            node_fail(&solids, "these place more than %d empties, which is the limit",
                      MOST_EMPTIES);
            break;
        }
        FileUse use = {&each, solid, suffix_of(node, solid, &used), .entries = entries};
        for (int j = 0; j < asset->empty_count; j++)
            add_empty(&use, &asset->empties[j]);
        free(use.markers.items);
    }
    free(used.items);
}
