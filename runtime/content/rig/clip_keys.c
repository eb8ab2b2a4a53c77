/* A file lists keys by frame, and each names only what it moves. They are broken up into marks, one
   for each value, which are then sorted into a curve for each bone and channel. */
#include "content/rig/clip_keys.h"
#include "content/rig/rig_fields.h"
#include <stdlib.h>

enum { MOST_KEYS = 1000, MOST_POSE_DEPTH = 8 };

/* Frames are rounded to this, so that a key and a mirror image that should coincide do. */
#define STEPS_PER_FRAME 1000.0

typedef enum { CHANNEL_POSITION, CHANNEL_ROTATION, CHANNEL_FLARE, CHANNEL_COUNT } KeyChannel;

typedef struct {
    int curve; /* bone * CHANNEL_COUNT + channel */
    int order; /* of two marks on one frame of a curve, the lower wins */
    double frame;
    Ease ease;
    CurveValue value;
} CurveMark;

typedef struct {
    const ClipFile *file;
    LIST(CurveMark) marks;
} KeyReading;

typedef struct {
    double frame;
    Ease ease;
    Name pose;
} Key;

typedef struct {
    Vec3 at;
    Quat turn;
    double swing, flare;
    Ease ease;
} WrittenKey;

static const ContentField key_fields[] = {
    {"frame", FIELD_NUMBER, offsetof(Key, frame), .required = true, .most = WORLD_EXTENT,
     .doc = "Later than the key before it. Its other keys are the names of bones."},
    {"ease", FIELD_CHOICE, offsetof(Key, ease), .choices = ease_names,
     .doc = "How its values are reached; `smooth` by default."},
    {"pose", FIELD_NAME, offsetof(Key, pose),
     .doc = "A clip whose first key supplies whatever this one leaves out."},
    {0}};
const Record clip_key_record = {.size = sizeof(Key), .fields = key_fields, .open = true};

static const ContentField bone_key_fields[] = {
    {"at", FIELD_VEC3, offsetof(WrittenKey, at), .doc = "Its position."},
    {"turn", FIELD_ANGLES, offsetof(WrittenKey, turn), .doc = "Its rotation."},
    {"swing", FIELD_NUMBER, offsetof(WrittenKey, swing),
     .doc = "After the turn, tips +Z toward +X."},
    {"flare", FIELD_NUMBER, offsetof(WrittenKey, flare), .doc = "Swings an elbow or knee outward."},
    {"ease", FIELD_CHOICE, offsetof(WrittenKey, ease), .choices = ease_names,
     .doc = "For this bone."},
    {0}};
static const Record bone_key_record = {.size = sizeof(WrittenKey), .fields = bone_key_fields};

static void add_mark(KeyReading *reading, int bone, KeyChannel channel, Key key, CurveValue value) {
    double frame = round(key.frame * STEPS_PER_FRAME) / STEPS_PER_FRAME;
    int order = reading->marks.count;
    list_push(&reading->marks,
              (CurveMark){bone * CHANNEL_COUNT + (int)channel, order, frame, key.ease, value});
}

static CurveValue rotation_value(Quat rotation) {
    return (CurveValue){rotation.x, rotation.y, rotation.z, rotation.w};
}

static bool has(const Node *node, const char *key) {
    return node_child(node, key).json != NULL;
}

static void read_bone_key(KeyReading *reading, const Node *node, int bone, Key key) {
    WrittenKey given = {.turn = QUAT_IDENTITY, .ease = key.ease};
    if (cJSON_IsArray(node->json)) {
        if (field_read(node, &(ContentField){.type = FIELD_ANGLES}, &given.turn))
            add_mark(reading, bone, CHANNEL_ROTATION, key, rotation_value(given.turn));
        return;
    }
    if (!cJSON_IsObject(node->json)) {
        node_expected(node, "[pitch, yaw, roll] or an object");
        return;
    }
    if (!record_read(node, &bone_key_record, &given))
        return;
    key.ease = given.ease;
    if (has(node, "at"))
        add_mark(reading, bone, CHANNEL_POSITION, key,
                 (CurveValue){given.at.x, given.at.y, given.at.z, 0});
    if (given.swing != 0)
        given.turn = quat_mul(given.turn, quat_from_axis((Vec3){0, 1, 0}, given.swing));
    if (has(node, "turn") || has(node, "swing"))
        add_mark(reading, bone, CHANNEL_ROTATION, key, rotation_value(given.turn));
    Node flare = node_child(node, "flare");
    if (flare.json && reading->file->rig->bones[bone].limb == LIMB_NONE)
        node_fail(&flare, "only the end of a limb has a flare");
    else if (flare.json)
        add_mark(reading, bone, CHANNEL_FLARE, key, (CurveValue){.x = given.flare});
}

static bool is_bone_entry(const Node *entry) {
    for (const ContentField *field = key_fields; field->key; field++)
        if (strcmp(field->key, entry->key) == 0)
            return false;
    return true;
}

/* The file of the clip that a "pose" names, or NULL. */
static const Document *find_pose(const Node *pose, const char *name) {
    const Loader *loader = pose->loader;
    char *full = text_format("clips/%s", name);
    const Document *document =
        content_search(loader->documents, loader->document_count, sizeof(Document), full);
    free(full);
    if (document)
        return document;
    Suggestion suggestion = {.wanted = name};
    for (int i = 0; i < loader->document_count && !node_is_muted(pose); i++)
        if (text_starts_with(loader->documents[i].name, "clips/"))
            suggestion_offer(&suggestion, loader->documents[i].name + strlen("clips/"));
    node_fail(pose, "no clip \"%s\"%s", name, suggestion_text(&suggestion));
    return NULL;
}

static void read_bones(KeyReading *reading, const Node *node, Key key, int depth);

/* What is wrong inside the other clip is reported against its own file. */
static void read_pose(KeyReading *reading, const Node *pose, Key key, int depth) {
    const char *name = cJSON_GetStringValue(pose->json);
    const Document *document = name && name[0] ? find_pose(pose, name) : NULL;
    if (!document)
        return;
    Node root = node_root(pose->loader, document);
    Node keys = node_child(&root, "keys"), first = node_item(&keys, 0);
    const char *skeleton = cJSON_GetStringValue(node_child(&root, "skeleton").json);
    if (!skeleton || !cJSON_IsObject(first.json))
        node_fail_quietly(pose);
    else if (strcmp(skeleton, reading->file->rig->name) != 0)
        node_fail(pose, "the clip \"%s\" is for the skeleton \"%s\", not \"%s\"", name, skeleton,
                  reading->file->rig->name);
    else if (depth == MOST_POSE_DEPTH)
        node_fail(pose, "poses lead on to one another in a circle, or more than %d deep",
                  MOST_POSE_DEPTH);
    else
        read_bones(reading, &first, key, depth + 1);
}

static void read_bones(KeyReading *reading, const Node *node, Key key, int depth) {
    NODE_EACH(entry, node) {
        if (!is_bone_entry(&entry))
            continue;
        int bone = rig_require_bone(&entry, reading->file->rig, entry.key);
        if (bone >= 0)
            read_bone_key(reading, &entry, bone, key);
    }
    Node pose = node_child(node, "pose");
    read_pose(reading, &pose, key, depth);
}

bool clip_check_frame(const Node *node, const ClipFile *file, double frame) {
    if (frame > file->frames)
        return node_fail(node, "%g is past the clip's %g frames", frame, file->frames);
    if (file->clip.loops && frame > file->frames - 1 / STEPS_PER_FRAME)
        return node_fail(node, "in a loop, frame %g is frame 0 again; leave it out", frame);
    return true;
}

static void read_marks(KeyReading *reading, const Node *keys) {
    double previous = -1;
    NODE_EACH(node, keys) {
        Key key = {0};
        if (!record_read(&node, &clip_key_record, &key))
            continue;
        Node frame = node_child(&node, "frame");
        if (key.frame <= previous)
            node_fail(&frame, "%g must be later than the key before it, at %g", key.frame,
                      previous);
        clip_check_frame(&frame, reading->file, key.frame);
        previous = key.frame;
        read_bones(reading, &node, key, 0);
    }
}

/* Repeats every mark on the other side, half a loop later. */
static void add_mirror_images(KeyReading *reading) {
    const ClipFile *file = reading->file;
    for (int i = 0, count = reading->marks.count; i < count; i++) {
        CurveMark mark = reading->marks.items[i];
        KeyChannel channel = mark.curve % CHANNEL_COUNT;
        CurveValue value = mark.value;
        if (channel == CHANNEL_POSITION)
            value.y = -value.y;
        else if (channel == CHANNEL_ROTATION)
            value = (CurveValue){-value.x, value.y, -value.z, value.w};
        double frame = mark.frame + file->frames / 2;
        if (frame > file->frames - 1 / STEPS_PER_FRAME)
            frame = greater(frame - file->frames, 0);
        add_mark(reading, file->rig->bones[mark.curve / CHANNEL_COUNT].twin, channel,
                 (Key){.frame = frame, .ease = mark.ease}, value);
    }
}

static int compare_marks(const void *left, const void *right) {
    const CurveMark *a = left, *b = right;
    if (a->curve != b->curve)
        return a->curve - b->curve;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return a->order - b->order;
}

/* Makes one curve, in `keys`, from `count` sorted marks. A bone's position comes first. */
static void build_curve(const ClipFile *file, const CurveMark *marks, int count, CurveKey *keys,
                        Track *tracks) {
    int index = marks->curve / CHANNEL_COUNT;
    KeyChannel channel = marks->curve % CHANNEL_COUNT;
    const Bone *bone = &file->rig->bones[index];
    Track *track = &tracks[index];
    track->reaches |= channel == CHANNEL_POSITION && bone->limb != LIMB_NONE;
    Curve *curve = (Curve *[]){&track->position, &track->rotation, &track->flare}[channel];
    curve->keys = keys;
    for (int i = 0; i < count; i++) {
        if (i > 0 && marks[i].frame == marks[i - 1].frame)
            continue;
        CurveValue value = marks[i].value;
        if (channel == CHANNEL_ROTATION && !track->reaches)
            value = rotation_value(
                quat_mul(bone->rest.rotation, (Quat){value.x, value.y, value.z, value.w}));
        keys[curve->count++] = (CurveKey){
            .seconds = marks[i].frame / file->frame_rate, .value = value, .ease = marks[i].ease};
    }
    curve_prepare(curve, file->clip.loops ? file->clip.seconds : 0, channel == CHANNEL_ROTATION);
}

static void build_curves(const Node *node, KeyReading *reading, Track *tracks) {
    CurveMark *marks = reading->marks.items;
    int count = reading->marks.count, curve_count = reading->file->rig->bone_count * CHANNEL_COUNT;
    qsort(marks, (size_t)count, sizeof *marks, compare_marks);
    CurveKey *keys = node_alloc(node, count + (int)lesser(count, curve_count), sizeof *keys);
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && marks[end].curve == marks[first].curve)
            end++;
        build_curve(reading->file, marks + first, end - first, keys, tracks);
        keys += end - first + 1; /* with room to close a loop */
    }
}

void clip_read_keys(const Node *keys, const ClipFile *file, Track *tracks) {
    int length = cJSON_GetArraySize(keys->json), failures = keys->loader->failures;
    if (!cJSON_IsArray(keys->json) || length == 0) {
        node_expected(keys, "a list of at least one key");
        return;
    }
    if (!node_check_length(keys, MOST_KEYS))
        return;
    KeyReading reading = {.file = file};
    read_marks(&reading, keys);
    if (keys->loader->failures == failures && reading.marks.count > 0) {
        if (file->symmetric)
            add_mirror_images(&reading);
        build_curves(keys, &reading, tracks);
    }
    free(reading.marks.items);
}
