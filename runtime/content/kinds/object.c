#include "content/kinds/readers.h"
#include "content/rig/skin_read.h"
#include "content/schema/json.h"
#include <ctype.h>

static const char *const trigger_shapes[] = {
    [TRIGGER_BOX] = "box", [TRIGGER_SPHERE] = "sphere", NULL};

static const ContentField trigger_fields[] = {
    {"shape", FIELD_CHOICE, offsetof(Trigger, shape), .choices = trigger_shapes,
     .fallback = "\"box\"", .doc = "A box has a `size`, and a sphere a `radius`."},
    {"center", FIELD_VEC3, offsetof(Trigger, center), .fallback = "[0, 0, 0]",
     .doc = "Its middle."},
    {"size", FIELD_VEC3, offsetof(Trigger, size), .least = 0.01, .most = 2 * WORLD_EXTENT,
     .doc = "The full extent of a box; 100 each way if it is left out."},
    {"radius", FIELD_NUMBER, offsetof(Trigger, radius), .least = 0.01, .most = WORLD_EXTENT,
     .doc = "Of a sphere; 50 if it is left out."},
    {"yaw", FIELD_NUMBER, offsetof(Trigger, yaw), .fallback = "0",
     .doc = "Turns a box about its centre."},
    {0}};

static void finish_trigger(const Node *node, void *item, bool sound) {
    Trigger *trigger = item;
    bool is_box = trigger->shape == TRIGGER_BOX;
    Node other = node_child(node, is_box ? "radius" : "size");
    if (sound && other.json)
        node_fail(&other, "this is only for a trigger with \"shape\": \"%s\"",
                  trigger_shapes[is_box]);
    if (is_box && vec3_is_zero(trigger->size))
        trigger->size = (Vec3){100, 100, 100};
    else if (!is_box && trigger->radius == 0)
        trigger->radius = 50;
}

static const Record trigger_record = {
    .size = sizeof(Trigger), .fields = trigger_fields, .finish = finish_trigger};

static void read_trigger(const Node *node, void *trigger) {
    if (!node_is_none(node))
        record_read(node, &trigger_record, trigger);
}

static void read_solid(const Node *node, void *solid) {
    if (!node_is_none(node))
        record_read(node, &solid_record, solid);
}

static void read_health(const Node *node, void *health) {
    if (!node_is_none(node))
        field_read(node, &(ContentField){.type = FIELD_NUMBER, .least = 0.001, .most = 1e12},
                   health);
}

/* clang-format off */
#define OBJECT_ROWS \
    {"class", FIELD_CLASS, offsetof(ObjectEntry, class_name), .class_kind = CLASS_OBJECT, \
     .doc = "The script that gives it behaviour."}, \
    {"prop", FIELD_NAME, offsetof(ObjectEntry, prop), .kind = &prop_kind, \
     .doc = "What it is drawn as. With neither this nor `file`, it is drawn as its solid."}, \
    SKIN_FILE_FIELD("A glTF, FBX or OBJ file to draw it with."), \
    SKIN_HIDE_FIELD, \
    SKIN_WARN_FIELD, \
    {"scale", FIELD_NUMBER, NOT_STORED, .least = LEAST_SCALE, .most = MOST_SCALE, \
     .doc = "Sizes `file` about its origin."}, \
    {"solid", FIELD_CUSTOM, offsetof(ObjectEntry, solid), .read = read_solid, \
     .record = &solid_record, .schema = NONE_SCHEMA, \
     .doc = "What actors and traces meet, in the object's frame."}, \
    {"trigger", FIELD_CUSTOM, offsetof(ObjectEntry, trigger), .read = read_trigger, \
     .record = &trigger_record, .schema = NONE_SCHEMA, \
     .doc = "The space in which it notices actors, in the object's frame."}, \
    {"health", FIELD_CUSTOM, offsetof(ObjectEntry, health), .read = read_health, \
     .form = "number", .schema = "{\"anyOf\": [{\"type\": \"number\"}, " NONE_SCHEMA "]}", \
     .doc = "With this, shots and blades damage its solid."}, \
    {"data", FIELD_DATA, offsetof(ObjectEntry, data), \
     .doc = "What its `data` starts as. An entry's is laid over its file's."}
/* clang-format on */

static const ContentField file_fields[] = {OBJECT_ROWS, {0}};

static void read_type(const Node *node, void *name) {
    objects_read(node->loader);
    if (!node->loader->content->has_objects && !node_is_none(node))
        node_fail(node, "content/objects/ is read only once a level places one of its files, or a "
                        "script has the words world.spawn_object");
    else
        field_read(node, &(ContentField){.type = FIELD_NAME, .kind = &object_kind}, name);
}

static const ContentField entry_fields[] = {
    {"object", FIELD_CUSTOM, offsetof(ObjectEntry, type), .read = read_type,
     .form = "object's name", .schema = NAME_OR_NONE_SCHEMA,
     .doc =
         "A file of `content/objects/`. Each key below that the entry gives replaces the file's."},
    {"name", FIELD_NAME, offsetof(ObjectEntry, name),
     .doc = "What `world.object` finds it by, and what a save knows it by."},
    {"position", FIELD_VEC3, offsetof(ObjectEntry, position), .fallback = "[0, 0, 0]",
     .doc = "Where its origin is."},
    {"yaw", FIELD_NUMBER, offsetof(ObjectEntry, yaw), .fallback = "0", .doc = "The way it faces."},
    OBJECT_ROWS,
    {0}};

static bool gives(const Node *node, const char *key) {
    Node value = node_child(node, key);
    return !node_is_none(&value);
}

static void read_look(const Node *node, ObjectEntry *entry) {
    static const char *const file_keys[] = {"hide", "scale", "warn_passed_over"};
    if (gives(node, "file") && entry->prop)
        node_fail(node, "give \"prop\" or \"file\", not both");
    for (int i = 0; i < COUNT_OF(file_keys); i++) {
        Node key = node_child(node, file_keys[i]);
        if (key.json && !gives(node, "file"))
            node_fail(&key, "this is only for an object with a \"file\" beside it");
    }
    Skin *skin = skin_read(node);
    if (skin)
        skin->scale = node_number_or(node, "scale", 1);
    entry->skin = skin;
}

static void finish_object(const Node *node, void *item, bool sound) {
    static const struct {
        const char *key;
        ObjectKeys gives;
    } KEYS[] = {{"class", GIVES_CLASS}, {"prop", GIVES_LOOK},       {"file", GIVES_LOOK},
                {"solid", GIVES_SOLID}, {"trigger", GIVES_TRIGGER}, {"health", GIVES_HEALTH}};
    ObjectEntry *entry = item;
    for (int i = 0; i < COUNT_OF(KEYS); i++)
        entry->gives |= node_child(node, KEYS[i].key).json ? KEYS[i].gives : 0;
    entry->has_solid = gives(node, "solid");
    entry->has_trigger = gives(node, "trigger");
    if (sound)
        read_look(node, entry);
    if (entry->solid.skin && node->loader->failures == 0)
        entry->solid.form.mesh = skin_mesh(node, entry->solid.skin);
}

static const Record file_record = {
    .size = sizeof(ObjectEntry), .fields = file_fields, .finish = finish_object};
const Record object_entry_record = {
    .size = sizeof(ObjectEntry), .fields = entry_fields, .finish = finish_object};

const ContentKind object_kind = {.path = "objects",
                                 .noun = "object",
                                 .record = &file_record,
                                 .table = offsetof(Content, objects),
                                 .doc = "Anything in the world that is not a character: a door, a "
                                        "lift, a pickup, a trigger. Every key may be left out."};

void objects_read(Loader *loader) {
    if (loader->from_script || loader->content->has_objects)
        return;
    loader->content->has_objects = true;
    loader_read_kind(loader, &object_kind);
}

/* Whether the text has `word`, other than as the end of a longer name. */
static bool has_word(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)); at++)
        if (at == text || !(isalnum((unsigned char)at[-1]) || strchr("_.:", at[-1])))
            return true;
    return false;
}

/* A game may have an `Object` of its own, as users of a class library do. */
static bool makes_object_class(const char *text) {
    return has_word(text, "Object(\"") && !has_word(text, "Object =") &&
           !has_word(text, "function Object(");
}

bool objects_are_scripted(const Sources *sources) {
    for (int i = 0; i < sources->count; i++) {
        const Source *file = sources->items[i];
        if (text_ends_with(file->path, ".lua") &&
            (strstr(file->bytes, "world.spawn_object") || makes_object_class(file->bytes)))
            return true;
    }
    return false;
}

ObjectEntry object_entry_filled(const ObjectEntry *entry, const ObjectEntry *file) {
    ObjectEntry filled = *entry;
    unsigned taken = file ? ~entry->gives : 0;
    if (taken & GIVES_CLASS)
        filled.class_name = file->class_name;
    if (taken & GIVES_LOOK) {
        filled.prop = file->prop;
        filled.skin = file->skin;
    }
    if (taken & GIVES_SOLID) {
        filled.has_solid = file->has_solid;
        filled.solid = file->solid;
    }
    if (taken & GIVES_TRIGGER) {
        filled.has_trigger = file->has_trigger;
        filled.trigger = file->trigger;
    }
    if (taken & GIVES_HEALTH)
        filled.health = file->health;
    return filled;
}

bool content_parse_object(const Content *content, cJSON *json, const char *label,
                          ObjectEntry *entry, Problems *problems) {
    Region region = {0};
    Loader loader = content_loader((Content *)content, &region, problems);
    loader.from_script = true;
    Document document = {.path = label, .json = json_keep(&region, json)};
    Node root = node_root(&loader, &document), solid = node_child(&root, "solid");
    *entry = (ObjectEntry){0};
    json_check(&root);
    /* A model belongs to the content, which lasts as long as any snapshot that shows it. */
    if (gives(&root, "file") || gives(&solid, "file"))
        node_fail(&root, "a script cannot name a model file; name it in a file of "
                         "content/objects/, and give that as \"object\"");
    else
        record_read(&root, &object_entry_record, entry);
    entry->data = NULL;
    region_free(&region);
    return loader.failures == 0;
}
