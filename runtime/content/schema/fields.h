/* Field tables. A content type is described once, as rows of keys, and that description reads its
   JSON into a C struct, fills in defaults, checks ranges and references, suggests the key that was
   meant, and writes the reference page and the JSON Schema.

       static const ContentField socket_fields[] = {
           {"name", FIELD_NAME, offsetof(Socket, name), .required = true, .doc = "Its name."},
           {"offset", FIELD_VEC3, offsetof(Socket, place.position), .fallback = "[0, 0, 0]",
            .doc = "From the prop's origin."},
           {0}};
       static const Record socket_record = {.size = sizeof(Socket), .fields = socket_fields};

       static const ContentField prop_fields[] = {
           {"sockets", FIELD_LIST, offsetof(Prop, sockets), offsetof(Prop, socket_count),
            .record = &socket_record, .fallback = "[]", .doc = "Where effects appear."},
           {0}};
       static const Record prop_record = {.size = sizeof(Prop), .fields = prop_fields};

       const ContentKind prop_kind = {.path = "props", .noun = "prop", .record = &prop_record,
                               .table = offsetof(Content, props), .doc = "A rigid thing."};

   Name the ContentKind in kinds.h and list it in content.c. What a table cannot say goes in a
   Record's `finish`, or a FIELD_CUSTOM's `read`; they look at the JSON and report through
   content/schema/node.h.

   Reading never stops at a problem, so that one run reports them all. A value that is wrong is
   reported once and then left harmless: a FIELD_NUMBER is NaN, which fails every comparison, and
   anything else is zero or NULL. Write later checks so that they say nothing about such values.

   Everything read lasts as long as the loader's region. */
#pragma once
#include "content/schema/node.h"

/* Each comment gives the C type at the field's offset, then the JSON. "None" is false or null,
   which a field takes unless it is `required`. */
typedef enum {
    FIELD_BOOL,      /* bool */
    FIELD_INTEGER,   /* int: a whole number */
    FIELD_NUMBER,    /* double */
    FIELD_VEC3,      /* Vec3: [x, y, z], with the range applying to each */
    FIELD_ANGLES,    /* Quat: [pitch, yaw, roll] in degrees */
    FIELD_COLOR,     /* Color: "#rrggbb" or "#rrggbbaa", or none if it has no fallback */
    FIELD_TEXT,      /* const char *: any text */
    FIELD_CHOICE,    /* an enum or int: one of `choices`, stored as its index */
    FIELD_NAME,      /* Name: text that is not empty, or none; with `kind`, that of an item */
    FIELD_REFERENCE, /* a pointer to an item of `kind`, which was read earlier: a name, or none */
    FIELD_CLASS,     /* Name: a script class of `class_kind`, or none; noted in `class_uses` */
    FIELD_DATA,      /* const cJSON *: an object that may hold anything */
    FIELD_OBJECT,    /* the struct of `record`, in place; give it the fallback "{}" */
    FIELD_OPTIONAL,  /* a pointer to the struct of `record`: an object, or none */
    FIELD_LIST,      /* a pointer to items, and an int at `count_offset`: an array */
    FIELD_MAP,       /* the same, from an object, in the file's order; each item starts with a Name,
                        which takes the key */
    FIELD_CUSTOM     /* whatever `read` makes of it */
} FieldType;

/* The offset of a field that is checked and given its default, but stays in the JSON. */
#define NOT_STORED ((size_t)-1)

typedef struct ContentField {
    const char *key; /* NULL ends a table */
    FieldType type;
    size_t offset, count_offset;
    const char *doc; /* a sentence or two of Markdown, for the reference and for editors */

    /* The default, as JSON text, which is written into the file's JSON when the key is absent.
       Without one, an absent key is an error if `required`, and otherwise leaves the struct be. */
    const char *fallback;
    const ContentKind *defaults_from; /* a single file whose key of this name replaces `fallback` */
    bool required;

    ClassKind class_kind;

    /* The range of a number, or of a list's or map's length. When both are 0, a number lies within
       WORLD_EXTENT of zero and a length is free. */
    double least, most;

    const char *const *choices; /* ends with NULL */
    const ContentKind *kind;

    /* A list or map holds objects of `record`, or else items of `item_size` bytes, each read by
       `item` (whose key is unused, and whose offset is within the item). */
    const struct Record *record;
    const struct ContentField *item;
    size_t item_size;

    /* For FIELD_CUSTOM: reads the value into what is at `offset`. `form` is what it takes in a few
       words, for the reference, and `schema` is a JSON Schema for it, or NULL for anything. If
       `read` hands objects to a record, set `record` too, so that its keys are documented;
       the form "list" then says that it takes an array of them. */
    void (*read)(const Node *node, void *target);
    const char *form, *schema;
} ContentField;

/* For a field's `schema`. */
#define NAME_SCHEMA "{\"type\": \"string\", \"minLength\": 1}"
#define NONE_SCHEMA "{\"enum\": [false, null]}"
#define NAME_OR_NONE_SCHEMA "{\"anyOf\": [" NAME_SCHEMA ", " NONE_SCHEMA "]}"

/* A JSON object and the struct that it fills. */
typedef struct Record {
    size_t size;
    const ContentField *fields;
    bool open; /* other keys are allowed, and left in the JSON */
    /* Optional. Runs after the fields are read, if the value was an object at all. `sound` tells
       that nothing within it was wrong. */
    void (*finish)(const Node *node, void *item, bool sound);
} Record;

/* Reads an object into `item`, which starts zeroed. True if nothing was wrong. */
bool record_read(const Node *node, const Record *record, void *item);

/* Reads one value that is present into the struct `item`, as `field` says; its key is unused.
   True if nothing was wrong. For example:
       Vec3 reach;
       field_read(&node, &(ContentField){.type = FIELD_VEC3}, &reach); */
bool field_read(const Node *node, const ContentField *field, void *item);

/* The range that a number must lie in. */
void field_range(const ContentField *field, double *least, double *most);

/* Whether false and null stand for none. */
bool field_takes_none(const ContentField *field);

/* Whether the value is an array of items. */
bool field_is_list(const ContentField *field);
