/* Reads parts and sockets, and props, which are nothing else. */
#include "content/rig/rig_fields.h"
#include "content/rig/skin_read.h"

enum { MOST_PARTS = 1024, MOST_SOCKETS = 256 };

typedef struct {
    Part part;
    Name bone;
    bool mirror;
} PartEntry;

typedef struct {
    Socket socket;
    Name bone;
    bool mirror;
} SocketEntry;

static const ContentField part_fields[] = {
    {"bone", FIELD_NAME, offsetof(PartEntry, bone),
     .doc = "In a skeleton, the bone that carries it; the first by default."},
    {"shape", FIELD_CHOICE, offsetof(PartEntry, part.shape), .required = true,
     .choices = (const char *const[]){"box", "sphere", "capsule", "cylinder", "cone", NULL},
     .doc = "The last three stand along Z, and a cone points to +Z."},
    {"size", FIELD_VEC3, offsetof(PartEntry, part.size), .required = true, .least = 0.01,
     .most = 100000, .doc = "The box that the shape fills."},
    {"at", FIELD_VEC3, offsetof(PartEntry, part.place.position),
     .doc = "Its centre; the origin by default."},
    {"turn", FIELD_ANGLES, offsetof(PartEntry, part.place.rotation), .doc = "Its rotation."},
    {"color", FIELD_COLOR, offsetof(PartEntry, part.color), .fallback = "\"#2b2e35\"",
     .doc = "Its colour."},
    {"tinted", FIELD_BOOL, offsetof(PartEntry, part.tinted), .fallback = "false",
     .doc = "Takes the character's colour in place of its own."},
    {"shine", FIELD_NUMBER, offsetof(PartEntry, part.shine), .fallback = "0.3", .most = 1,
     .doc = "0 is matt and 1 is polished metal."},
    {"glow", FIELD_NUMBER, offsetof(PartEntry, part.glow), .fallback = "0", .most = 1,
     .doc = "1 shows its colour even in the dark."},
    {"mirror", FIELD_BOOL, offsetof(PartEntry, mirror), .fallback = "false",
     .doc = "Adds its mirror image on the other side."},
    {0}};
const Record part_record = {.size = sizeof(PartEntry), .fields = part_fields};

static const ContentField socket_fields[] = {
    {"name", FIELD_NAME, offsetof(SocketEntry, socket.name), .required = true,
     .doc = "What weapons, windows and scripts call it."},
    {"bone", FIELD_NAME, offsetof(SocketEntry, bone),
     .doc = "In a skeleton, the bone that carries it; the first by default."},
    {"at", FIELD_VEC3, offsetof(SocketEntry, socket.place.position),
     .doc = "Its position; the origin by default."},
    {"turn", FIELD_ANGLES, offsetof(SocketEntry, socket.place.rotation), .doc = "Its rotation."},
    {"mirror", FIELD_BOOL, offsetof(SocketEntry, mirror), .fallback = "false",
     .doc = "Adds its mirror image, with `_l` for `_r` at the end of the name or the reverse."},
    {0}};
const Record socket_record = {.size = sizeof(SocketEntry), .fields = socket_fields};

/* Room for a list's items and their mirror images, or NULL if it is wrong. */
static void *make_room(const Node *list, int most, size_t size) {
    if (!cJSON_IsArray(list->json))
        node_expected(list, "a list");
    else if (node_check_length(list, most))
        return node_alloc(list, 2 * cJSON_GetArraySize(list->json), size);
    return NULL;
}

static int carrying_bone(const Node *entry, const Rig *rig, Name name) {
    if (!name)
        return 0;
    Node node = node_child(entry, "bone");
    if (rig)
        return (int)greater(rig_require_bone(&node, rig, name), 0);
    node_fail(&node, "a prop has no bones");
    return 0;
}

static int twin_bone(const Rig *rig, int bone) {
    return rig && rig->bone_count ? rig->bones[bone].twin : 0;
}

const Part *parts_read(const Node *list, const Rig *rig, int *count) {
    Part *parts = make_room(list, MOST_PARTS, sizeof *parts);
    if (!parts)
        return NULL;
    NODE_EACH(node, list) {
        PartEntry entry = {.part.place = TRANSFORM_IDENTITY};
        record_read(&node, &part_record, &entry);
        Part part = entry.part;
        part.bone = carrying_bone(&node, rig, entry.bone);
        parts[(*count)++] = part;
        if (entry.mirror) {
            part.bone = twin_bone(rig, part.bone);
            part.place = mirror_transform(part.place);
            parts[(*count)++] = part;
        }
    }
    return parts;
}

static void add_socket(const Node *node, Socket *sockets, int *count, Socket socket) {
    if (!socket.name)
        return;
    for (int i = 0; i < *count; i++)
        if (sockets[i].name == socket.name)
            node_fail(node, "there is already a socket \"%s\"", socket.name);
    sockets[(*count)++] = socket;
}

const Socket *sockets_read(const Node *list, const Rig *rig, int *count) {
    Socket *sockets = make_room(list, MOST_SOCKETS, sizeof *sockets);
    if (!sockets)
        return NULL;
    NODE_EACH(node, list) {
        SocketEntry entry = {.socket.place = TRANSFORM_IDENTITY};
        record_read(&node, &socket_record, &entry);
        Socket socket = entry.socket;
        socket.bone = carrying_bone(&node, rig, entry.bone);
        add_socket(&node, sockets, count, socket);
        if (entry.mirror && socket.name)
            add_socket(&node, sockets, count,
                       (Socket){mirror_name(&node, socket.name), twin_bone(rig, socket.bone),
                                mirror_transform(socket.place)});
    }
    return sockets;
}

static void read_prop_parts(const Node *node, void *target) {
    Prop *prop = target;
    prop->parts = parts_read(node, NULL, &prop->part_count);
}

static void read_prop_sockets(const Node *node, void *target) {
    Prop *prop = target;
    prop->sockets = sockets_read(node, NULL, &prop->socket_count);
}

static const ContentField prop_fields[] = {
    {"parts", FIELD_CUSTOM, 0, .read = read_prop_parts, .record = &part_record, .form = "list",
     .fallback = "[]", .doc = "The shapes that it is drawn with."},
    {"sockets", FIELD_CUSTOM, 0, .read = read_prop_sockets, .record = &socket_record,
     .form = "list", .fallback = "[]",
     .doc = "Where effects appear. A gun has `muzzle` and `eject`."},
    SKIN_FILE_FIELD("A glTF, FBX or OBJ file that it is also drawn with."),
    SKIN_HIDE_FIELD,
    SKIN_WARN_FIELD,
    {"scale", FIELD_NUMBER, NOT_STORED, .least = LEAST_SCALE, .most = MOST_SCALE,
     .doc = "Sizes that file."},
    {0}};

static void finish_prop(const Node *node, void *item, bool sound) {
    Skin *skin = sound ? skin_read(node) : NULL;
    if (skin)
        skin->scale = node_number_or(node, "scale", 1);
    ((Prop *)item)->skin = skin;
}

const Record prop_record = {.size = sizeof(Prop), .fields = prop_fields, .finish = finish_prop};
