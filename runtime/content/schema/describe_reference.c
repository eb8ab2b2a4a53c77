#include "content/schema/describe.h"
#include "content/schema/fields.h"
#include <stdlib.h>

static void write_choices(char **page, const ContentField *field) {
    for (int i = 0; field->choices[i]; i++) {
        const char *joint = i == 0 ? "" : field->choices[i + 1] ? ", " : " or ";
        text_append(page, "%s`\"%s\"`", joint, field->choices[i]);
    }
}

static const char *plain_form(const ContentField *field) {
    switch (field->type) {
    case FIELD_BOOL: return "`true` or `false`";
    case FIELD_INTEGER: return "whole number";
    case FIELD_NUMBER: return "number";
    case FIELD_VEC3: return "[x, y, z]";
    case FIELD_ANGLES: return "[pitch, yaw, roll]";
    case FIELD_COLOR: return "colour";
    case FIELD_TEXT: return "text";
    case FIELD_NAME:
    case FIELD_REFERENCE: return field->kind ? field->kind->noun : "name";
    case FIELD_DATA: return "any object";
    case FIELD_LIST: return "list";
    case FIELD_MAP: return "name-keyed object";
    default: return field->form ? field->form : "object";
    }
}

static void write_form(char **page, const ContentField *field) {
    if (field->type == FIELD_CHOICE)
        write_choices(page, field);
    else if (field->type == FIELD_CLASS)
        text_append(page, "`%s` class", class_kind_name(field->class_kind));
    else
        text_append(page, "%s", plain_form(field));
    bool has_entries = field->type == FIELD_LIST || field->type == FIELD_MAP;
    if (has_entries && field->least == 0 && field->most > 0)
        text_append(page, " of up to %.15g", field->most);
    else if (field->least != 0 || field->most != 0)
        text_append(page, "%s %.15g to %.15g", has_entries ? " of" : ",", field->least,
                    field->most);
    if (field->item && !field->item->record) {
        text_append(page, ", each: ");
        write_form(page, field->item);
    }
    if (field->record && field->record->open)
        text_append(page, ", with other keys allowed");
}

static void write_rows(char **page, const char *prefix, const Record *record);

static void write_inner_rows(char **page, const char *key, const ContentField *field) {
    const Record *record = field->item ? field->item->record : field->record;
    if (!record)
        return;
    const char *step = field->type == FIELD_MAP ? ".NAME" : field_is_list(field) ? "[]" : "";
    char *prefix = text_format("%s%s.", key, step);
    write_rows(page, prefix, record);
    free(prefix);
}

static void write_rows(char **page, const char *prefix, const Record *record) {
    for (const ContentField *field = record->fields; field->key; field++) {
        char *key = text_format("%s%s", prefix, field->key);
        text_append(page, "| `%s` | ", key);
        write_form(page, field);
        if (field->fallback)
            text_append(page, " | `%s`", field->fallback);
        else
            text_append(page, " | %s", field->required ? "required" : "");
        text_append(page, " | %s |\n", field->doc);
        write_inner_rows(page, key, field);
        free(key);
    }
}

char *content_reference(const ContentKind *const *kinds) {
    char *page = text_copy(
        "# Content reference\n\n"
        "<!-- Generated from the field tables in runtime/content; do not edit. -->\n\n"
        "Every key of every kind of file under `content/`. [Content](../guides/content.md) "
        "explains how the files work.\n\n"
        "Units are centimetres, seconds and degrees. A number with no range lies within 1,000,000 "
        "of zero. A colour is `\"#rrggbb\"` or `\"#rrggbbaa\"`. A key "
        "with no default may be left out. Any file may also have `extends` and `$schema`.\n");
    for (const ContentKind *const *each = kinds; *each; each++) {
        const ContentKind *kind = *each;
        text_append(&page, "\n## %s%s\n\n%s\n\n", kind->path,
                    kind_is_folder(kind) ? "/NAME.json" : "", kind->doc);
        text_append(&page, "| Key | Value | Default | Meaning |\n| --- | --- | --- | --- |\n");
        if (kind->record)
            write_rows(&page, "", kind->record);
        else
            write_rows(&page, "NAME.", kind->entries->record);
    }
    return page;
}
