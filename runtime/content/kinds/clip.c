/* The kinds of file that make rigs and props. Clips are read here, and each is handed to its
 * skeleton. */
#include "content/kinds/kinds.h"
#include "content/rig/clip_keys.h"
#include "content/rig/rig_fields.h"

static bool is_moved_by_limb(const Rig *rig, int bone, int end) {
    int top = rig->bones[rig->bones[end].parent].parent;
    while (bone > top)
        bone = rig->bones[bone].parent;
    return bone == top;
}

static void read_anchor(const Node *entry, const Rig *rig, Track *tracks) {
    Name name = NULL;
    int end = rig_require_bone(entry, rig, entry->key);
    if (end < 0 || !field_read(entry, &(ContentField){.type = FIELD_NAME, .required = true}, &name))
        return;
    int anchor = rig_require_bone(entry, rig, name);
    if (anchor < 0)
        return;
    if (rig->bones[end].limb == LIMB_NONE)
        node_fail(entry, "\"%s\" is not the end of a limb", entry->key);
    else if (is_moved_by_limb(rig, anchor, end))
        node_fail(entry, "\"%s\" moves with this limb, so it cannot place it", name);
    else if (anchor > end)
        node_fail(entry, "\"%s\" must come before \"%s\" in the skeleton; mirror images come last",
                  name, entry->key);
    else
        tracks[end].anchor = anchor;
}

static void read_let_through(const Node *shares, const Rig *rig, Track *tracks) {
    const ContentField share = {
        .type = FIELD_NUMBER, .offset = offsetof(Track, let_through), .most = 1};
    NODE_EACH(entry, shares) {
        int bone = rig_require_bone(&entry, rig, entry.key);
        if (bone >= 0)
            field_read(&entry, &share, &tracks[bone]);
    }
}

static void read_tracks(const Node *node, ClipFile *file) {
    const Rig *rig = file->rig;
    Track *tracks = node_alloc(node, rig->bone_count, sizeof *tracks);
    for (int i = 0; i < rig->bone_count; i++)
        tracks[i].anchor = -1;
    Node anchors = node_child(node, "relative_to"), keys = node_child(node, "keys");
    NODE_EACH(entry, &anchors) {
        read_anchor(&entry, rig, tracks);
    }
    Node shares = node_child(node, "let_through");
    read_let_through(&shares, rig, tracks);
    clip_read_keys(&keys, file, tracks);
    ClipTracks *all = node_alloc(node, 1, sizeof *all);
    all->bones = tracks;
    file->clip.tracks = all;
}

/* They were read as frames. */
static void convert_steps(const Node *node, ClipFile *file) {
    Node list = node_child(node, "steps");
    double *steps = (double *)file->clip.steps, previous = -1;
    NODE_EACH(step, &list) {
        double frame = steps[step.index];
        if (frame <= previous)
            node_fail(&step, "%g must be later than the step before it, at %g", frame, previous);
        clip_check_frame(&step, file, frame);
        previous = frame;
        steps[step.index] = frame / file->frame_rate;
    }
}

static void finish_clip(const Node *node, void *item, bool sound) {
    ClipFile *file = item;
    if (!sound)
        return;
    file->clip.seconds = file->frames / file->frame_rate;
    Node symmetric = node_child(node, "symmetric");
    if (file->symmetric && !file->clip.loops)
        node_fail(&symmetric, "only a clip that loops can be symmetric");
    convert_steps(node, file);
    read_tracks(node, file);
}

/* Keys mean nothing without a sound skeleton and length, so finish_clip reads them. */
static void read_later(const Node *node, void *target) {
    (void)node;
    (void)target;
}

static const ContentField step_field = {.type = FIELD_NUMBER, .most = WORLD_EXTENT};

static const ContentField clip_fields[] = {
    {"skeleton", FIELD_REFERENCE, offsetof(ClipFile, rig), .kind = &skeleton_kind, .required = true,
     .doc = "The skeleton that it moves."},
    {"frames", FIELD_NUMBER, offsetof(ClipFile, frames), .required = true, .least = 1,
     .most = 100000, .doc = "Its length."},
    {"frame_rate", FIELD_NUMBER, offsetof(ClipFile, frame_rate), .fallback = "30", .least = 1,
     .most = 1000, .doc = "Frames a second."},
    {"loops", FIELD_BOOL, offsetof(ClipFile, clip.loops), .fallback = "false",
     .doc = "Its last key flows back into its first."},
    {"symmetric", FIELD_BOOL, offsetof(ClipFile, symmetric), .fallback = "false",
     .doc = "Every key is repeated on the other side, half a loop later."},
    {"speed", FIELD_NUMBER, offsetof(ClipFile, clip.speed), .fallback = "0", .most = WORLD_EXTENT,
     .doc = "For a gait, the ground speed at which its feet do not slide."},
    {"steps", FIELD_LIST, offsetof(ClipFile, clip.steps), offsetof(ClipFile, clip.step_count),
     .item = &step_field, .item_size = sizeof(double), .fallback = "[]",
     .doc = "The frames on which a foot lands."},
    {"aim", FIELD_NUMBER, offsetof(ClipFile, clip.aim), .fallback = "0", .most = 1,
     .doc = "How far the body follows the aim's pitch while it plays."},
    {"relative_to", FIELD_DATA, NOT_STORED, .fallback = "{}",
     .doc = "For the end of a limb, the bone in whose frame its keys are given: "
            "`{\"hand_l\": \"hand_r\"}` is a two-handed grip."},
    {"let_through", FIELD_DATA, NOT_STORED, .fallback = "{}",
     .doc = "As a hold or in the `upper` slot, how much each bone keeps of the pose underneath, "
            "from 0 to 1: `{\"spine\": 0.7}`."},
    {"keys", FIELD_CUSTOM, 0, .read = read_later, .record = &clip_key_record, .form = "list",
     .required = true, .doc = "In order of time; at most 1000."},
    {0}};
static const Record clip_record = {
    .size = sizeof(ClipFile), .fields = clip_fields, .finish = finish_clip};

const ContentKind skeleton_kind = {
    .path = "skeletons",
    .noun = "skeleton",
    .record = &skeleton_record,
    .table = offsetof(Content, rigs),
    .doc = "A jointed figure, with its origin at its feet, facing +X. See "
           "[Animation](../guides/animation.md)."};

const ContentKind prop_kind = {.path = "props",
                               .noun = "prop",
                               .record = &prop_record,
                               .table = offsetof(Content, props),
                               .doc = "A rigid thing, such as a weapon or an arrow."};

const ContentKind clip_kind = {
    .path = "clips",
    .noun = "clip",
    .record = &clip_record,
    .doc = "Keyframed movement of one skeleton. See [Animation](../guides/animation.md)."};

void clips_read(Loader *loader) {
    Items table = loader_read_kind(loader, &clip_kind);
    const ClipFile *files = table.items;
    for (int i = 0; i < table.count; i++)
        if (files[i].rig)
            ((Rig *)files[i].rig)->clip_count++;
    for (int i = 0; i < loader->content->rigs.count; i++) {
        Rig *rig = (Rig *)&loader->content->rigs.items[i];
        rig->clips = region_alloc(loader->region, (size_t)rig->clip_count, sizeof(Clip));
        rig->clip_count = 0;
    }
    for (int i = 0; i < table.count; i++) {
        Rig *rig = (Rig *)files[i].rig;
        if (rig)
            ((Clip *)rig->clips)[rig->clip_count++] = files[i].clip;
    }
}
