#include "content/schema/fields.h"
#include "base/maths/color.h"
#include "base/maths/transform.h"
#include <stdlib.h>

void field_range(const ContentField *field, double *least, double *most) {
    bool stated = field->least != 0 || field->most != 0;
    *least = stated ? field->least : -WORLD_EXTENT;
    *most = stated ? field->most : WORLD_EXTENT;
}

bool field_takes_none(const ContentField *field) {
    switch (field->type) {
    case FIELD_NAME:
    case FIELD_REFERENCE:
    case FIELD_CLASS:
    case FIELD_OPTIONAL: return !field->required;
    case FIELD_COLOR: return !field->required && !field->fallback;
    default: return false;
    }
}

bool field_is_list(const ContentField *field) {
    return field->type == FIELD_LIST || (field->form && strcmp(field->form, "list") == 0);
}

/* NaN if it is wrong. */
static double read_number(const Node *node, const ContentField *field) {
    double least, most, value = cJSON_GetNumberValue(node->json);
    field_range(field, &least, &most);
    bool whole = field->type == FIELD_INTEGER;
    bool is_position = field->type == FIELD_VEC3 && most == WORLD_EXTENT;
    if (cJSON_IsNumber(node->json) && !isfinite(value))
        node_fail_quietly(node); /* json_check has reported it */
    else if (!cJSON_IsNumber(node->json) || (whole && value != floor(value)))
        node_expected(node, whole ? "a whole number" : "a number");
    else if (value < least || value > most)
        node_fail(node, "%.15g is out of range; it must be from %.15g to %.15g%s", value, least,
                  most, is_position ? " (10 km)" : "");
    else
        return value + 0.0; /* never -0 */
    return NAN;
}

static Vec3 read_triple(const Node *node, const ContentField *field, const char *form) {
    double parts[3] = {0};
    if (!cJSON_IsArray(node->json) || cJSON_GetArraySize(node->json) != 3) {
        node_expected(node, form);
        return (Vec3){0, 0, 0};
    }
    NODE_EACH(part, node) {
        double value = read_number(&part, field);
        parts[part.index] = isnan(value) ? 0 : value;
    }
    return (Vec3){parts[0], parts[1], parts[2]};
}

static int read_choice(const Node *node, const ContentField *field) {
    const char *text = cJSON_GetStringValue(node->json);
    for (int i = 0; text && field->choices[i]; i++)
        if (strcmp(text, field->choices[i]) == 0)
            return i;
    Suggestion suggestion = {.wanted = text ? text : ""};
    char *all = NULL;
    for (int i = 0; field->choices[i]; i++) {
        suggestion_offer(&suggestion, field->choices[i]);
        const char *joint = i == 0 ? "" : field->choices[i + 1] ? ", " : " or ";
        text_append(&all, "%s\"%s\"", joint, field->choices[i]);
    }
    if (text)
        node_fail(node, "expected %s, but found \"%s\"%s", all, text, suggestion_text(&suggestion));
    else
        node_expected(node, all);
    free(all);
    return 0;
}

static Name read_name(const Node *node, const ContentField *field) {
    const char *text = cJSON_GetStringValue(node->json);
    if (text && text[0])
        return node_intern(node, text);
    node_expected(node, field->required ? "a name" : "a name, or false for none");
    return NULL;
}

/* The item, which starts with its Name; or NULL. */
static const Name *read_reference(const Node *node, const ContentField *field) {
    Name name = read_name(node, field);
    if (!name)
        return NULL;
    const ContentKind *kind = field->kind;
    Items table = loader_table(node->loader, kind);
    size_t size = kind->record ? kind->record->size : kind->entries->record->size;
    const Name *item = content_search(table.items, table.count, size, name);
    if (item)
        return item;
    const Document *list = kind_is_folder(kind) ? NULL : loader_document(node->loader, kind, NULL);
    if (node_is_muted(node) || (list && !cJSON_IsObject(list->json))) {
        node_fail_quietly(node);
        return NULL;
    }
    Suggestion suggestion = {.wanted = name};
    content_offer_names(table.items, table.count, size, &suggestion);
    if (suggestion_text(&suggestion)[0])
        node_fail(node, "no %s \"%s\"%s", kind->noun, name, suggestion_text(&suggestion));
    else
        node_fail(node, "no %s \"%s\" in content/%s", kind->noun, name, kind->path);
    return NULL;
}

static Name read_checked_name(const Node *node, const ContentField *field) {
    if (!field->kind)
        return read_name(node, field);
    const Name *item = read_reference(node, field);
    return item ? *item : NULL;
}

static Name read_class(const Node *node, const ContentField *field) {
    Name name = read_name(node, field);
    Loader *loader = node->loader;
    if (name && !loader->from_script) {
        const char *place = region_adopt(loader->region, node_place(node), free);
        list_push(loader->class_uses, (ClassUse){field->class_kind, name, place});
    }
    return name;
}

/* Returns the items, and their number through `count`. */
static void *read_items(const Node *node, const ContentField *field, int *count) {
    bool is_map = field->type == FIELD_MAP;
    if (is_map ? !cJSON_IsObject(node->json) : !cJSON_IsArray(node->json)) {
        node_expected(node, is_map ? "an object" : "a list");
        return NULL;
    }
    int length = cJSON_GetArraySize(node->json);
    if (length < field->least) {
        node_fail(node, "has %d entries, but needs at least %.0f", length, field->least);
        return NULL;
    }
    if (field->most > 0 && !node_check_length(node, (int)field->most))
        return NULL;
    size_t size = field->item ? field->item_size : field->record->size;
    char *items = node_alloc(node, length, size);
    NODE_EACH(entry, node) {
        char *item = items + entry.index * size;
        if (is_map && !entry.key[0])
            node_fail(node, "a name cannot be empty");
        if (is_map)
            *(Name *)item = node_intern(node, entry.key);
        if (field->item)
            field_read(&entry, field->item, item);
        else
            record_read(&entry, field->record, item);
    }
    *count = length;
    return items;
}

static void read_optional(const Node *node, const ContentField *field, void **target) {
    if (!cJSON_IsObject(node->json)) {
        node_expected(node, "an object, or false for none");
        return;
    }
    *target = node_alloc(node, 1, field->record->size);
    record_read(node, field->record, *target);
}

static void read_value(const Node *node, const ContentField *field, void *target, int *count) {
    const char *text = cJSON_GetStringValue(node->json);
    switch (field->type) {
    case FIELD_BOOL:
        if (!cJSON_IsBool(node->json))
            node_expected(node, "true or false");
        *(bool *)target = cJSON_IsTrue(node->json);
        break;
    case FIELD_INTEGER: {
        double value = read_number(node, field);
        *(int *)target = isnan(value) ? 0 : (int)value;
        break;
    }
    case FIELD_NUMBER: *(double *)target = read_number(node, field); break;
    case FIELD_VEC3: *(Vec3 *)target = read_triple(node, field, "[x, y, z]"); break;
    case FIELD_ANGLES: {
        Vec3 angles = read_triple(node, field, "[pitch, yaw, roll]");
        *(Quat *)target = quat_from_angles(angles.x, angles.y, angles.z);
        break;
    }
    case FIELD_COLOR:
        if (!text || !color_parse(text, target))
            node_expected(node, "a colour, \"#rrggbb\" or \"#rrggbbaa\"");
        break;
    case FIELD_TEXT:
        if (!text)
            node_expected(node, "text in double quotes");
        *(const char **)target = text;
        break;
    case FIELD_CHOICE: *(int *)target = read_choice(node, field); break;
    case FIELD_NAME: *(Name *)target = read_checked_name(node, field); break;
    case FIELD_REFERENCE: *(const void **)target = read_reference(node, field); break;
    case FIELD_CLASS: *(Name *)target = read_class(node, field); break;
    case FIELD_DATA:
        if (cJSON_IsObject(node->json))
            *(const cJSON **)target = node->json;
        else
            node_expected(node, "an object");
        break;
    case FIELD_OBJECT: record_read(node, field->record, target); break;
    case FIELD_OPTIONAL: read_optional(node, field, target); break;
    case FIELD_LIST:
    case FIELD_MAP: *(void **)target = read_items(node, field, count); break;
    case FIELD_CUSTOM: field->read(node, target); break;
    }
}

/* Lua has one empty table for both an empty list and an empty object. */
static void settle_empty_table(const Node *node, bool wants_list) {
    cJSON *json = node->json;
    if (node->loader->from_script && (cJSON_IsArray(json) || cJSON_IsObject(json)) && !json->child)
        json->type = wants_list ? cJSON_Array : cJSON_Object;
}

bool field_read(const Node *node, const ContentField *field, void *item) {
    if (field_takes_none(field) && node_is_none(node))
        return true;
    settle_empty_table(node, field->type == FIELD_LIST);
    int failures = node->loader->failures;
    if (field->offset == NOT_STORED) {
        Transform largest_value = {0};
        int count;
        bool is_object = field->type == FIELD_OBJECT;
        read_value(node, field,
                   is_object ? node_alloc(node, 1, field->record->size) : &largest_value, &count);
    } else {
        bool counted = field->type == FIELD_LIST || field->type == FIELD_MAP;
        read_value(node, field, (char *)item + field->offset,
                   counted ? (int *)((char *)item + field->count_offset) : NULL);
    }
    return node->loader->failures == failures;
}

static const ContentField *find_field(const Record *record, const char *key) {
    for (const ContentField *field = record->fields; field->key; field++)
        if (strcmp(field->key, key) == 0)
            return field;
    return NULL;
}

/* One bit for each of a record's first 64 fields. */
static uint64_t bit_of(const Record *record, const ContentField *field) {
    return field && field - record->fields < 64 ? (uint64_t)1 << (field - record->fields) : 0;
}

/* Returns the bits of the fields whose absence this mistake explains. */
static uint64_t report_unknown_key(const Node *entry, const Record *record) {
    if (node_is_muted(entry))
        return node_fail_quietly(entry);
    Suggestion suggestion = {.wanted = entry->key};
    char *all = NULL;
    for (const ContentField *field = record->fields; field->key; field++) {
        suggestion_offer(&suggestion, field->key);
        text_append(&all, "%s%s", all ? ", " : "", field->key);
    }
    if (!entry->parent->parent && !entry->loader->from_script)
        suggestion_offer(&suggestion, "extends");
    if (suggestion_text(&suggestion)[0])
        node_fail(entry, "unknown key \"%s\"%s", entry->key, suggestion_text(&suggestion));
    else
        node_fail(entry, "unknown key \"%s\"; the keys here are %s", entry->key,
                  all ? all : "none");
    free(all);
    if (strcmp(suggestion.best, "extends") == 0)
        return UINT64_MAX;
    return bit_of(record, find_field(record, suggestion.best));
}

static cJSON *default_of(const Loader *loader, const ContentField *field) {
    const Document *file =
        field->defaults_from ? loader_document(loader, field->defaults_from, NULL) : NULL;
    const cJSON *given = file ? cJSON_GetObjectItemCaseSensitive(file->json, field->key) : NULL;
    return given ? cJSON_Duplicate(given, true) : cJSON_Parse(field->fallback);
}

static void read_key(const Node *object, const ContentField *field, void *item, bool misspelt) {
    Node value = node_child(object, field->key);
    if (!value.json && field->fallback && !misspelt) {
        value.json = default_of(object->loader, field);
        cJSON_AddItemToObject(object->json, field->key, value.json);
    }
    if (value.json) {
        field_read(&value, field, item);
        return;
    }
    if (field->required && !misspelt)
        node_fail(object, "the key \"%s\" is missing", field->key);
    if ((field->required || misspelt) && field->type == FIELD_NUMBER && field->offset != NOT_STORED)
        *(double *)((char *)item + field->offset) = NAN;
}

bool record_read(const Node *node, const Record *record, void *item) {
    settle_empty_table(node, false);
    if (!cJSON_IsObject(node->json))
        return node_expected(node, "an object");
    int failures = node->loader->failures;
    uint64_t misspelt = 0;
    NODE_EACH(entry, node) {
        if (!record->open && !find_field(record, entry.key))
            misspelt |= report_unknown_key(&entry, record);
    }
    for (const ContentField *field = record->fields; field->key; field++)
        read_key(node, field, item, misspelt & bit_of(record, field));
    if (record->finish)
        record->finish(node, item, node->loader->failures == failures);
    return node->loader->failures == failures;
}
