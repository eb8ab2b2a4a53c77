#include "content/kinds/readers.h"
#include "content/schema/json.h"
#include <stdlib.h>

enum { MOST_SECTIONS = 1024, MOST_NOTIFIES = 4096 };
#define MOST_FRAMES 1e6

static const ContentField sweep_fields[] = {
    {"socket", FIELD_CUSTOM, offsetof(Window, socket), .read = rigs_read_socket_name,
     .form = "socket", .schema = NAME_SCHEMA, .required = true,
     .doc = "The socket that a sphere follows."},
    {"radius", FIELD_NUMBER, offsetof(Window, radius), .fallback = "10", .most = 10000,
     .doc = "The sphere's radius."},
    {0}};
static const Record sweep_record = {.size = sizeof(Window), .fields = sweep_fields};

static void read_sweep(const Node *node, void *target) {
    Window *window = target;
    const char *text = cJSON_GetStringValue(node->json);
    if (text && strcmp(text, "weapon") == 0) {
        window->sweep = SWEEP_WEAPON;
    } else if (cJSON_IsObject(node->json)) {
        window->sweep = SWEEP_SOCKET;
        record_read(node, &sweep_record, window);
    } else if (!node_is_none(node)) {
        node_expected(node, "\"weapon\" or {\"socket\": NAME, \"radius\": NUMBER}");
    }
}

static const ContentField window_fields[] = {
    {"name", FIELD_NAME, offsetof(Window, name), .required = true,
     .doc = "What `on_window_open`, `on_window_close` and `in_window` call it."},
    {"from", FIELD_NUMBER, offsetof(Window, from), .fallback = "0", .most = MOST_FRAMES,
     .doc = "The frame on which it opens."},
    {"to", FIELD_NUMBER, offsetof(Window, to), .most = MOST_FRAMES,
     .doc = "The frame on which it closes; by default the section's end."},
    {"sweep", FIELD_CUSTOM, 0, .read = read_sweep, .record = &sweep_record,
     .form = "`\"weapon\"` or object", .schema = "{\"enum\": [\"weapon\", false, null]}",
     .doc = "Makes it hit: with the shape of the weapon in hand, or with a sphere on a socket."},
    {0}};
static const Record window_record = {.size = sizeof(Window), .fields = window_fields};

static const ContentField notify_fields[] = {
    {"name", FIELD_NAME, offsetof(Cue, name), .required = true,
     .doc = "What `on_notify` is given."},
    {"frame", FIELD_NUMBER, offsetof(Cue, frame), .fallback = "0", .most = MOST_FRAMES,
     .doc = "When it fires."},
    {0}};
static const Record notify_record = {.size = sizeof(Cue), .fields = notify_fields};

static void read_root_motion(const Node *node, void *target) {
    Section *section = target;
    const char *text = cJSON_GetStringValue(node->json);
    if (text && strcmp(text, "clip") == 0)
        section->has_motion = section->moves_by_clip = true;
    else if (text)
        node_expected(node, "[x, y, z] or \"clip\"");
    else if (!node_is_none(node))
        section->has_motion =
            field_read(node, &(ContentField){.type = FIELD_VEC3}, &section->root_motion);
}

static void read_motion_frames(const Node *node, void *target) {
    if (!cJSON_IsArray(node->json) || cJSON_GetArraySize(node->json) != 2) {
        node_expected(node, "[from, to]");
        return;
    }
    Section *section = target;
    NODE_EACH(frame, node) {
        field_read(&frame, &(ContentField){.type = FIELD_NUMBER, .most = MOST_FRAMES},
                   frame.index == 0 ? &section->motion_from : &section->motion_to);
    }
    if (section->motion_from >= section->motion_to)
        node_fail(node, "the motion must start before it ends");
}

static const ContentField section_fields[] = {
    {"name", FIELD_NAME, offsetof(Section, name), .required = true, .fallback = "\"Default\"",
     .doc = "Unique in the montage."},
    {"clip", FIELD_CUSTOM, offsetof(Section, clip), CLIP_NAME_FIELD,
     .doc = "The animation, stretched over the section. Without one it is timing only."},
    {"frames", FIELD_NUMBER, offsetof(Section, frames), .required = true, .least = 0.01,
     .most = MOST_FRAMES, .doc = "Its length."},
    {"next", FIELD_NAME, NOT_STORED,
     .doc = "The section that follows, which may be itself. Without one the montage ends here."},
    {"root_motion", FIELD_CUSTOM, 0, .read = read_root_motion, .form = "[x, y, z] or `\"clip\"`",
     .schema = "{\"anyOf\": [{\"type\": \"array\", \"items\": {\"type\": \"number\"}, "
               "\"minItems\": 3, \"maxItems\": 3}, {\"const\": \"clip\"}, " NONE_SCHEMA "]}",
     .doc = "The section's whole travel, in the actor's frame; or `\"clip\"`, to follow the root "
            "of a model file's clip."},
    {"motion_frames", FIELD_CUSTOM, 0, .read = read_motion_frames, .form = "[from, to]",
     .schema = "{\"type\": \"array\", \"items\": {\"type\": \"number\", \"minimum\": 0}, "
               "\"minItems\": 2, \"maxItems\": 2}",
     .doc = "The frames over which the travel is spread evenly; by default all."},
    /* The notifies are the first cues; finish_section adds the windows' edges. */
    {"notifies", FIELD_LIST, offsetof(Section, cues), offsetof(Section, cue_count),
     .record = &notify_record, .most = MOST_NOTIFIES, .fallback = "[]", .doc = "Named moments."},
    {"windows", FIELD_LIST, offsetof(Section, windows), offsetof(Section, window_count),
     .record = &window_record, .most = MOST_WINDOWS, .fallback = "[]",
     .doc = "Named spans, open from `from` up to but not including `to`."},
    {0}};

/* Shortening a section while tuning it should not stop the game, so this only warns. */
static double pulled_inside(const Node *node, double frame, double frames) {
    if (!(frame > frames))
        return frame;
    node_warn(node, "frame %.15g is beyond the section's %.15g frames, so it is moved to the last",
              frame, frames);
    cJSON_SetNumberValue(node->json, frames);
    return frames;
}

static void fit_notifies(const Node *node, Section *section) {
    Node notifies = node_child(node, "notifies"), notify = node_first(&notifies);
    for (int i = 0; i < section->cue_count; i++, node_advance(&notify)) {
        Cue *cue = (Cue *)&section->cues[i];
        Node frame = node_child(&notify, "frame");
        cue->frame = pulled_inside(&frame, cue->frame, section->frames);
    }
}

static void fit_window(const Node *node, Window *window, double frames) {
    if (!cJSON_IsObject(node->json))
        return;
    Node from = node_child(node, "from"), to = node_child(node, "to");
    if (!to.json) {
        window->to = frames;
        json_set(node->json, "to", cJSON_CreateNumber(frames));
    }
    if (window->from >= frames)
        node_fail(&from, "the window opens on frame %.15g, but the section ends on frame %.15g",
                  window->from, frames);
    else if (window->from >= window->to)
        node_fail(&to, "the window must close after it opens on frame %.15g", window->from);
    else
        window->to = pulled_inside(&to, window->to, frames);
}

static void fit_motion(const Node *node, Section *section) {
    Node span = node_child(node, "motion_frames"), to = node_item(&span, 1);
    if (!span.json)
        section->motion_to = section->frames;
    else if (section->motion_from >= section->frames)
        node_fail(&span, "the motion starts on frame %.15g, but the section ends on frame %.15g",
                  section->motion_from, section->frames);
    else
        section->motion_to = pulled_inside(&to, section->motion_to, section->frames);
}

static void check_clip_motion(const Node *node, const Section *section) {
    Node motion = node_child(node, "root_motion"), span = node_child(node, "motion_frames");
    if (span.json)
        node_fail(&span, "a clip's root motion has its own timing; remove this");
    if (!section->clip) {
        node_fail(&motion, "this section has no \"clip\" to take its travel from");
        return;
    }
    const Content *content = node->loader->content;
    for (int i = 0; i < content->every_rig.count; i++) {
        const Rig *rig = content->every_rig.items[i];
        if (!vec3_is_zero(clip_travel(rig, rig_clip(rig, section->clip), INFINITY)))
            return;
    }
    node_warn(&motion, "the clip \"%s\" stays in place on every character", section->clip);
}

static int compare_cues(const void *left, const void *right) {
    const Cue *a = left, *b = right;
    if (a->frame != b->frame)
        return a->frame < b->frame ? -1 : 1;
    return a->kind != b->kind ? (int)a->kind - (int)b->kind : a->window - b->window;
}

static void order_cues(const Node *node, Section *section) {
    Cue *cues = node_alloc(node, section->cue_count + 2 * section->window_count, sizeof *cues);
    int count = 0;
    /* While sorting, a notify's `window` holds its place in the file. */
    for (int i = 0; i < section->cue_count; i++)
        cues[count++] = (Cue){section->cues[i].frame, CUE_NOTIFY, section->cues[i].name, i};
    for (int i = 0; i < section->window_count; i++) {
        const Window *window = &section->windows[i];
        cues[count++] = (Cue){window->from, CUE_WINDOW_OPEN, window->name, i};
        cues[count++] = (Cue){window->to, CUE_WINDOW_CLOSE, window->name, i};
    }
    qsort(cues, (size_t)count, sizeof *cues, compare_cues);
    for (int i = 0; i < count; i++)
        if (cues[i].kind == CUE_NOTIFY)
            cues[i].window = -1;
    section->cues = cues;
    section->cue_count = count;
}

static void finish_section(const Node *node, void *item, bool sound) {
    Section *section = item;
    fit_notifies(node, section);
    fit_motion(node, section);
    Node windows = node_child(node, "windows"), window = node_first(&windows);
    for (int i = 0; i < section->window_count; i++, node_advance(&window))
        fit_window(&window, (Window *)&section->windows[i], section->frames);
    if (sound && section->moves_by_clip)
        check_clip_motion(node, section);
    if (sound)
        order_cues(node, section);
}

static const Record section_record = {
    .size = sizeof(Section), .fields = section_fields, .finish = finish_section};

static const char *const slot_names[] = {[SLOT_BODY] = "body", [SLOT_UPPER] = "upper", NULL};

static const ContentField montage_fields[] = {
    {"frame_rate", FIELD_NUMBER, offsetof(Montage, frame_rate), .fallback = "30", .least = 1,
     .most = 1000, .doc = "Frames a second, at a play rate of 1."},
    {"slot", FIELD_CHOICE, offsetof(Montage, slot), .choices = slot_names, .fallback = "\"body\"",
     .doc = "`body` takes the whole body; `upper` lets the legs run on."},
    {"blend_in", FIELD_NUMBER, offsetof(Montage, blend_in), .fallback = "0.08", .most = 10,
     .doc = "Seconds over which its pose fades in. Blending never moves gameplay timing."},
    {"blend_out", FIELD_NUMBER, offsetof(Montage, blend_out), .fallback = "0.15", .most = 10,
     .doc = "Seconds over which its pose fades out."},
    {"sections", FIELD_LIST, offsetof(Montage, sections), offsetof(Montage, section_count),
     .record = &section_record, .required = true, .least = 1, .most = MOST_SECTIONS,
     .doc = "A play starts at the first."},
    {0}};

int montage_find_section(const Montage *montage, Name name) {
    for (int i = 0; i < montage->section_count; i++)
        if (montage->sections[i].name == name)
            return i;
    return -1;
}

static int find_next(const Node *section, const Montage *montage) {
    Node next = node_child(section, "next");
    Name name = node_intern(&next, cJSON_GetStringValue(next.json));
    if (!name || !name[0])
        return -1;
    int index = montage_find_section(montage, name);
    /* A section whose name could not be read may be the one that is meant. */
    if (index >= 0 || montage_find_section(montage, NULL) >= 0)
        return index;
    Suggestion suggestion = {.wanted = name};
    if (!node_is_muted(&next))
        content_offer_names(montage->sections, montage->section_count, sizeof(Section),
                            &suggestion);
    node_fail(&next, "no section \"%s\" in this montage%s", name, suggestion_text(&suggestion));
    return -1;
}

static void finish_montage(const Node *node, void *item, bool sound) {
    (void)sound;
    Montage *montage = item;
    Node sections = node_child(node, "sections"), entry = node_first(&sections);
    for (int i = 0; i < montage->section_count; i++, node_advance(&entry)) {
        Section *section = (Section *)&montage->sections[i];
        Node name = node_child(&entry, "name");
        if (section->name && montage_find_section(montage, section->name) != i)
            node_fail(&name, "an earlier section is also called \"%s\"", section->name);
        section->next = find_next(&entry, montage);
    }
}

static const Record montage_record = {
    .size = sizeof(Montage), .fields = montage_fields, .finish = finish_montage};

const ContentKind montage_kind = {
    .path = "montages",
    .noun = "montage",
    .record = &montage_record,
    .table = offsetof(Content, montages),
    .doc = "The timing of a move: sections, with notifies and windows in them. Frames count from "
           "each section's start and may be fractional."};
