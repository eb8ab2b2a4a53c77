/* Objects: content/objects/NAME.json, and the entries that place one. Like a level, an entry refers
   to other content only by Name, and it can be copied. */
#pragma once
#include "content/kinds/solid.h"

enum { MOST_OBJECTS = 16384 };

typedef enum { TRIGGER_BOX, TRIGGER_SPHERE } TriggerShape;

typedef struct {
    TriggerShape shape;
    Vec3 center, size;
    double radius, yaw;
} Trigger;

/* What an entry may give in place of its file's. */
typedef enum {
    GIVES_CLASS = 1 << 0,
    GIVES_LOOK = 1 << 1, /* "prop" or "file" */
    GIVES_SOLID = 1 << 2,
    GIVES_TRIGGER = 1 << 3,
    GIVES_HEALTH = 1 << 4,
} ObjectKeys;

/* A file, or an entry. Shapes are in the object's frame. */
typedef struct {
    Name name; /* of the file; or of the object, which may have none */
    Name type; /* the file that an entry names, or NULL */
    Vec3 position;
    double yaw;
    unsigned gives; /* ObjectKeys */
    Name class_name, prop;
    const struct Skin *skin;
    bool has_solid, has_trigger;
    Solid solid;
    Trigger trigger;
    double health;            /* 0 is none */
    const struct cJSON *data; /* or NULL */
} ObjectEntry;

/* The entry, with all that it does not give taken from `file`, which may be NULL. Its `data` is
   still its own, to be laid over the file's. */
ObjectEntry object_entry_filled(const ObjectEntry *entry, const ObjectEntry *file);
