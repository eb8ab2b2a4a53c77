/* Reads skeletons. Mirror images follow all the bones that the file lists, in the same order. */
#include "content/rig/rig_fields.h"
#include <stdlib.h>

typedef struct {
    Bone bone;
    Name parent;
    bool mirror;
} BoneEntry;

static const ContentField bone_fields[] = {
    {"name", FIELD_NAME, offsetof(BoneEntry, bone.name), .required = true,
     .doc = "What clips, parts and sockets call it."},
    {"parent", FIELD_NAME, offsetof(BoneEntry, parent), .doc = "A bone listed before it."},
    {"at", FIELD_VEC3, offsetof(BoneEntry, bone.rest.position),
     .doc = "Where it rests in its parent's frame; the origin by default."},
    {"turn", FIELD_ANGLES, offsetof(BoneEntry, bone.rest.rotation), .doc = "Its rotation at rest."},
    {"upper", FIELD_NUMBER, offsetof(BoneEntry, bone.upper), .fallback = "0", .most = 1,
     .doc = "How much it follows holds and montages in the `upper` slot."},
    {"aim", FIELD_NUMBER, offsetof(BoneEntry, bone.aim), .fallback = "0", .most = 1,
     .doc = "Its share of the aim's pitch. The shares add up to 1 or less."},
    {"limb", FIELD_CHOICE, offsetof(BoneEntry, bone.limb), .fallback = "\"none\"",
     .choices = (const char *const[]){"none", "arm", "leg", NULL},
     .doc = "Marks a hand or foot: where a clip puts it, the two bones above it bend to reach."},
    {"mirror", FIELD_BOOL, offsetof(BoneEntry, mirror), .fallback = "false",
     .doc = "Adds the mirror image of it and all below it, with `_l` for `_r` at the end of each "
            "name or the reverse."},
    {0}};
static const Record bone_record = {.size = sizeof(BoneEntry), .fields = bone_fields};

static int find_bone(const Rig *rig, const char *text) {
    for (int i = 0; i < rig->bone_count; i++)
        if (rig->bones[i].name[0] == text[0] && strcmp(rig->bones[i].name, text) == 0)
            return i;
    return -1;
}

static void report_no_bone(const Node *node, const Rig *rig, const char *text, const char *where) {
    Suggestion suggestion = {.wanted = text};
    for (int i = 0; i < rig->bone_count && !node_is_muted(node); i++)
        suggestion_offer(&suggestion, rig->bones[i].name);
    node_fail(node, "no bone \"%s\" %s%s", text, where, suggestion_text(&suggestion));
}

int rig_require_bone(const Node *node, const Rig *rig, const char *text) {
    int bone = find_bone(rig, text);
    if (bone < 0 && rig->bone_count == 0)
        node_fail_quietly(node); /* the bones themselves were wrong */
    else if (bone < 0)
        report_no_bone(node, rig, text, "in the skeleton");
    return bone;
}

Name mirror_name(const Node *node, Name name) {
    bool right = text_ends_with(name, "_r");
    if (!right && !text_ends_with(name, "_l")) {
        node_fail(node, "\"%s\" is mirrored, so its name must end in \"_r\" or \"_l\"", name);
        return NULL;
    }
    char *text = text_copy(name);
    text[strlen(text) - 1] = right ? 'l' : 'r';
    Name twin = node_intern(node, text);
    free(text);
    return twin;
}

static void check_limb(const Node *entry, const Bone *bones, const Bone *end) {
    Node node = node_child(entry, "limb");
    if (end->parent < 0 || bones[end->parent].parent < 0)
        node_fail(&node, "the end of a limb needs a parent and a grandparent to bend");
    else if (vec3_length(end->rest.position) < 0.01 ||
             vec3_length(bones[end->parent].rest.position) < 0.01)
        node_fail(&node, "a limb needs length: give this bone and its parent an \"at\"");
}

/* `bones` is the rig's own array, and has room for MOST_BONES. */
static void add_bone(const Node *node, Rig *rig, Bone *bones, Bone bone) {
    if (!bone.name)
        return;
    if (find_bone(rig, bone.name) >= 0)
        node_fail(node, "there is already a bone \"%s\"", bone.name);
    else if (rig->bone_count == MOST_BONES)
        node_fail(node->parent, "has too many bones; the limit is %d, with mirror images",
                  MOST_BONES);
    else
        bones[rig->bone_count++] = bone;
}

/* Returns whether the bone is to be mirrored. */
static bool read_bone(const Node *node, Rig *rig, Bone *bones) {
    BoneEntry entry = {.bone = {.parent = -1, .rest = TRANSFORM_IDENTITY, .twin = rig->bone_count}};
    bool sound = record_read(node, &bone_record, &entry);
    if (entry.parent && (entry.bone.parent = find_bone(rig, entry.parent)) < 0) {
        Node parent = node_child(node, "parent");
        report_no_bone(&parent, rig, entry.parent, "before this one");
    } else if (sound && entry.bone.limb != LIMB_NONE) {
        check_limb(node, bones, &entry.bone);
    }
    add_bone(node, rig, bones, entry.bone);
    return entry.mirror;
}

static void add_mirror_images(const Node *list, Rig *rig, Bone *bones, bool *mirrored) {
    NODE_EACH(node, list) {
        Bone image = bones[node.index];
        mirrored[node.index] |= image.parent >= 0 && mirrored[image.parent];
        if (!mirrored[node.index])
            continue;
        image.name = mirror_name(&node, image.name);
        image.rest = mirror_transform(image.rest);
        image.parent = image.parent < 0 ? -1 : bones[image.parent].twin;
        bones[node.index].twin = rig->bone_count;
        add_bone(&node, rig, bones, image);
    }
}

static void check_aim(const Node *list, const Rig *rig) {
    double total = 0;
    for (int i = 0; i < rig->bone_count; i++)
        total += rig->bones[i].aim;
    if (total > 1 + 1e-9)
        node_fail(list, "the bones' \"aim\" shares add up to %g, which is more than 1", total);
}

/* A rig whose bones are wrong is left with none, so that nothing else is blamed. */
static void read_bones(const Node *list, void *target) {
    Rig *rig = target;
    int length = cJSON_GetArraySize(list->json), failures = list->loader->failures;
    if (!cJSON_IsArray(list->json) || length == 0) {
        node_expected(list, "a list of at least one bone");
        return;
    }
    if (!node_check_length(list, MOST_BONES))
        return;
    Bone *bones = node_alloc(list, MOST_BONES, sizeof *bones);
    bool mirrored[MOST_BONES];
    rig->bones = bones;
    NODE_EACH(node, list) {
        mirrored[node.index] = read_bone(&node, rig, bones);
    }
    if (list->loader->failures == failures)
        add_mirror_images(list, rig, bones, mirrored);
    check_aim(list, rig);
    if (list->loader->failures != failures)
        rig->bone_count = 0;
}

static void read_parts(const Node *node, void *target) {
    Rig *rig = target;
    rig->parts = parts_read(node, rig, &rig->part_count);
}

static void read_sockets(const Node *node, void *target) {
    Rig *rig = target;
    rig->sockets = sockets_read(node, rig, &rig->socket_count);
}

static const ContentField skeleton_fields[] = {
    {"bones", FIELD_CUSTOM, 0, .read = read_bones, .record = &bone_record, .form = "list",
     .required = true, .doc = "Parents first; at most 256, with mirror images."},
    {"sockets", FIELD_CUSTOM, 0, .read = read_sockets, .record = &socket_record, .form = "list",
     .fallback = "[]", .doc = "Named places on bones. A held blade runs along its socket's +Z."},
    {"parts", FIELD_CUSTOM, 0, .read = read_parts, .record = &part_record, .form = "list",
     .fallback = "[]", .doc = "The shapes that it is drawn with."},
    {0}};
const Record skeleton_record = {.size = sizeof(Rig), .fields = skeleton_fields};
