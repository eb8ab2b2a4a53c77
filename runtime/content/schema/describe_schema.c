/* A file with `extends` may leave out any key of an object that merges, so a required key is
   demanded only within a list, which is replaced whole, or at the top of a file without it. */
#include "content/schema/describe.h"
#include "content/schema/fields.h"
#include <stdlib.h>

static cJSON *field_schema(const ContentField *field, bool in_list);

static cJSON *of_type(const char *type) {
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddStringToObject(schema, "type", type);
    return schema;
}

static cJSON *wrapped(const char *key, cJSON *value) {
    cJSON *schema = cJSON_CreateObject();
    cJSON_AddItemToObject(schema, key, value);
    return schema;
}

static cJSON *either(cJSON *first, cJSON *second) {
    cJSON *both = cJSON_CreateArray();
    cJSON_AddItemToArray(both, first);
    cJSON_AddItemToArray(both, second);
    return wrapped("anyOf", both);
}

static cJSON *array_of(cJSON *items, double least, double most) {
    cJSON *schema = of_type("array");
    cJSON_AddItemToObject(schema, "items", items);
    if (least > 0)
        cJSON_AddNumberToObject(schema, "minItems", least);
    if (most > 0)
        cJSON_AddNumberToObject(schema, "maxItems", most);
    return schema;
}

static cJSON *number_schema(const ContentField *field) {
    double least, most;
    field_range(field, &least, &most);
    cJSON *schema = of_type(field->type == FIELD_INTEGER ? "integer" : "number");
    cJSON_AddNumberToObject(schema, "minimum", least);
    cJSON_AddNumberToObject(schema, "maximum", most);
    return schema;
}

static cJSON *required_keys(const Record *record) {
    cJSON *keys = cJSON_CreateArray();
    for (const ContentField *field = record->fields; field->key; field++)
        if (field->required && !field->fallback)
            cJSON_AddItemToArray(keys, cJSON_CreateString(field->key));
    return keys;
}

static cJSON *record_schema(const Record *record, bool in_list) {
    cJSON *schema = of_type("object"), *properties = cJSON_AddObjectToObject(schema, "properties");
    for (const ContentField *field = record->fields; field->key; field++) {
        cJSON *property = field_schema(field, in_list);
        cJSON_AddStringToObject(property, "description", field->doc);
        if (field->fallback)
            cJSON_AddItemToObject(property, "default", cJSON_Parse(field->fallback));
        cJSON_AddItemToObject(properties, field->key, property);
    }
    if (in_list)
        cJSON_AddItemToObject(schema, "required", required_keys(record));
    cJSON_AddBoolToObject(schema, "additionalProperties", record->open);
    return schema;
}

static cJSON *item_schema(const ContentField *field, bool in_list) {
    return field->item ? field_schema(field->item, in_list) : record_schema(field->record, in_list);
}

static cJSON *map_schema(const ContentField *field, bool in_list) {
    cJSON *schema = of_type("object");
    cJSON_AddObjectToObject(schema, "properties");
    cJSON_AddItemToObject(schema, "additionalProperties", item_schema(field, in_list));
    return schema;
}

static cJSON *custom_schema(const ContentField *field, bool in_list) {
    if (!field->record)
        return cJSON_Parse(field->schema ? field->schema : "{}");
    cJSON *objects = field_is_list(field) ? array_of(record_schema(field->record, true), 0, 0)
                                          : record_schema(field->record, in_list);
    return field->schema ? either(objects, cJSON_Parse(field->schema)) : objects;
}

static cJSON *choice_schema(const ContentField *field) {
    cJSON *choices = cJSON_CreateArray();
    for (const char *const *choice = field->choices; *choice; choice++)
        cJSON_AddItemToArray(choices, cJSON_CreateString(*choice));
    return wrapped("enum", choices);
}

static cJSON *value_schema(const ContentField *field, bool in_list) {
    switch (field->type) {
    case FIELD_BOOL: return of_type("boolean");
    case FIELD_INTEGER:
    case FIELD_NUMBER: return number_schema(field);
    case FIELD_VEC3:
    case FIELD_ANGLES: return array_of(number_schema(field), 3, 3);
    case FIELD_COLOR:
        return cJSON_Parse("{\"type\": \"string\", \"format\": \"color-hex\", "
                           "\"pattern\": \"^#[0-9a-fA-F]{6}([0-9a-fA-F]{2})?$\"}");
    case FIELD_TEXT: return of_type("string");
    case FIELD_CHOICE: return choice_schema(field);
    case FIELD_NAME:
    case FIELD_REFERENCE:
    case FIELD_CLASS: return cJSON_Parse(NAME_SCHEMA);
    case FIELD_DATA: return of_type("object");
    case FIELD_OBJECT:
    case FIELD_OPTIONAL: return record_schema(field->record, in_list);
    case FIELD_LIST: return array_of(item_schema(field, true), field->least, field->most);
    case FIELD_MAP: return map_schema(field, in_list);
    case FIELD_CUSTOM: break;
    }
    return custom_schema(field, in_list);
}

static cJSON *field_schema(const ContentField *field, bool in_list) {
    cJSON *schema = value_schema(field, in_list);
    return field_takes_none(field) ? either(schema, cJSON_Parse(NONE_SCHEMA)) : schema;
}

static cJSON *file_schema(const ContentKind *kind) {
    cJSON *schema =
        kind->record ? record_schema(kind->record, false) : map_schema(kind->entries, false);
    cJSON *properties = cJSON_GetObjectItemCaseSensitive(schema, "properties");
    cJSON *extends = cJSON_Parse(NAME_OR_NONE_SCHEMA);
    cJSON_AddStringToObject(extends, "description", "Another file of this kind to start from.");
    cJSON_AddItemToObject(properties, "extends", extends);
    cJSON_AddItemToObject(properties, "$schema", of_type("string"));
    if (kind->record) {
        cJSON_AddItemToObject(schema, "if", cJSON_Parse("{\"required\": [\"extends\"]}"));
        cJSON_AddItemToObject(schema, "else", wrapped("required", required_keys(kind->record)));
    }
    cJSON_AddStringToObject(schema, "$schema", "http://json-schema.org/draft-07/schema#");
    cJSON_AddStringToObject(schema, "description", kind->doc);
    /* VS Code's own words for JSON with comments. */
    cJSON_AddTrueToObject(schema, "allowComments");
    cJSON_AddTrueToObject(schema, "allowTrailingCommas");
    return schema;
}

ContentSchema content_schema(const ContentKind *kind) {
    ContentSchema result;
    snprintf(result.name, sizeof result.name, "%.*s", (int)strcspn(kind->path, "."), kind->path);
    snprintf(result.pattern, sizeof result.pattern, "content/%s%s", kind->path,
             kind_is_folder(kind) ? "/**/*.json" : "");
    cJSON *schema = file_schema(kind);
    result.text = cJSON_Print(schema);
    text_append(&result.text, "\n");
    cJSON_Delete(schema);
    return result;
}
