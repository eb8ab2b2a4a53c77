/* A character's "hurtboxes". They are read after its model, whose bones they name. */
#include "content/kinds/readers.h"
#include "content/rig/fitting.h"
#include "content/rig/flesh.h"
#include <stdlib.h>

_Static_assert((int)MOST_FLESH_CAPSULES <= MOST_HURTBOXES, "each becomes a hurtbox");

#define MOST_FACTOR 1000
#define LEAST_RADIUS 0.1
#define SAMPLES_A_SECOND 15
#define REACH_MARGIN 1.15 /* for what a clip does between two samples */

static const ContentField hurtbox_fields[] = {
    {"name", FIELD_NAME, offsetof(Hurtbox, name), .required = true,
     .doc = "What a hit on it gives as `part`. Several may share a name."},
    {"bone", FIELD_NAME, NOT_STORED, .required = true, .doc = "The bone that it follows."},
    {"from", FIELD_VEC3, offsetof(Hurtbox, capsule.from), .fallback = "[0, 0, 0]", .least = -10000,
     .most = 10000, .doc = "One end of its axis, in the bone's frame."},
    {"to", FIELD_VEC3, offsetof(Hurtbox, capsule.to), .least = -10000, .most = 10000,
     .doc = "The other end. Left out, it is the same as `from`, which makes a ball."},
    {"radius", FIELD_NUMBER, offsetof(Hurtbox, capsule.radius), .required = true,
     .least = LEAST_RADIUS, .most = 10000, .doc = "How thick it is."},
    {"factor", FIELD_NUMBER, offsetof(Hurtbox, factor), .fallback = "1", .most = MOST_FACTOR,
     .doc = "Multiplies the damage of a hit on it."},
    {0}};
const Record hurtbox_record = {.size = sizeof(Hurtbox), .fields = hurtbox_fields};

static bool is_auto(const Node *node) {
    const char *text = cJSON_GetStringValue(node->json);
    return text && strcmp(text, "auto") == 0;
}

void hurtboxes_check_form(const Node *node, void *nothing) {
    (void)nothing;
    if (!node_is_none(node) && !cJSON_IsArray(node->json) && !is_auto(node))
        node_expected(node, "a list, or \"auto\"");
}

static int find_bone(const Node *node, const Rig *rig) {
    if (rig->skin)
        return fitting_read_bone(node, rig->skin->asset);
    Suggestion suggestion = {.wanted = cJSON_GetStringValue(node->json)};
    for (int i = 0; i < rig->bone_count; i++)
        if (strcmp(rig->bones[i].name, suggestion.wanted) == 0)
            return i;
    for (int i = 0; i < rig->bone_count; i++)
        suggestion_offer(&suggestion, rig->bones[i].name);
    node_fail(node, "the character's model has no bone \"%s\"%s", suggestion.wanted,
              suggestion_text(&suggestion));
    return 0;
}

static void read_list(const Node *list, Character *character) {
    int count = cJSON_GetArraySize(list->json);
    Hurtbox *boxes = node_alloc(list, count, sizeof *boxes);
    NODE_EACH(node, list) {
        Hurtbox *box = &boxes[node.index];
        if (!record_read(&node, &hurtbox_record, box))
            continue;
        Node bone = node_child(&node, "bone");
        box->bone = find_bone(&bone, character->model.rig);
        if (!node_child(&node, "to").json)
            box->capsule.to = box->capsule.from;
        const Hurtbox *namesake = boxes;
        while (namesake->name != box->name)
            namesake++;
        if (namesake->factor != box->factor)
            node_fail(&node, "another hurtbox is called \"%s\" and has another factor", box->name);
    }
    character->hurtboxes = boxes;
    character->hurtbox_count = count;
}

static void fit_to_flesh(const Node *node, Character *character) {
    const Rig *rig = character->model.rig;
    Humanoid humanoid = rig->humanoid ? *rig->humanoid : humanoid_blank();
    if (!rig->humanoid)
        humanoid_recognise(&humanoid, rig);
    FleshCapsule fitted[MOST_FLESH_CAPSULES];
    char *lack;
    int count = flesh_fit(rig, &humanoid, fitted, &lack);
    if (lack)
        node_fail(node, "\"auto\" is for a humanoid, but %s; list its hurtboxes by hand, or %s",
                  lack,
                  rig->skin ? "if it is one, say which bones are its parts in model.bones"
                            : "if it is one, name its bones as the mannequin's are");
    free(lack);
    Hurtbox *boxes = node_alloc(node, count, sizeof *boxes);
    for (int i = 0; i < count; i++) {
        Capsule capsule = fitted[i].capsule;
        capsule.radius = greater(capsule.radius, LEAST_RADIUS);
        boxes[i] = (Hurtbox){node_intern(node, fitted[i].name), fitted[i].bone, capsule, 1};
    }
    character->hurtboxes = boxes;
    character->hurtbox_count = count;
}

static void read_factor(const Node *entry, const Character *character) {
    double factor;
    field_read(entry, &(ContentField){.type = FIELD_NUMBER, .most = MOST_FACTOR}, &factor);
    bool is_known = false;
    for (int i = 0; i < character->hurtbox_count; i++) {
        Hurtbox *box = (Hurtbox *)&character->hurtboxes[i];
        if (strcmp(box->name, entry->key) == 0) {
            box->factor = factor;
            is_known = true;
        }
    }
    if (is_known)
        return;
    Suggestion suggestion = {.wanted = entry->key};
    for (int i = 0; i < character->hurtbox_count; i++)
        suggestion_offer(&suggestion, character->hurtboxes[i].name);
    node_fail(entry, "the character has no hurtbox \"%s\"%s", entry->key,
              suggestion_text(&suggestion));
}

/* However the bones turn, none is further from its parent than some clip puts it. */
static const double *measure_bone_reaches(const Node *node, const Rig *rig) {
    double *reaches = node_alloc(node, rig->bone_count, sizeof *reaches);
    Pose pose;
    for (int c = -1; c < rig->clip_count; c++) {
        const Clip *clip = c < 0 ? NULL : &rig->clips[c];
        int samples = clip ? (int)ceil(clip->seconds * SAMPLES_A_SECOND) : 0;
        for (int sample = 0; sample <= samples; sample++) {
            pose_sample_positions(&pose, rig, clip, clip ? clip->seconds * sample / samples : 0);
            for (int i = 0; i < rig->bone_count; i++)
                reaches[i] = greater(reaches[i], vec3_length(pose.bones[i].position));
        }
    }
    for (int i = 0; i < rig->bone_count; i++)
        reaches[i] += rig->bones[i].parent < 0 ? 0 : reaches[rig->bones[i].parent];
    return reaches;
}

static void measure_reach(const Node *node, Character *character) {
    Content *content = node->loader->content;
    for (const Character *other = content->characters.items; other < character; other++)
        if (other->model.rig == character->model.rig && other->bone_reaches)
            character->bone_reaches = other->bone_reaches;
    if (!character->bone_reaches)
        character->bone_reaches = measure_bone_reaches(node, character->model.rig);
    for (int i = 0; i < character->hurtbox_count; i++) {
        const Hurtbox *box = &character->hurtboxes[i];
        double reach = character->bone_reaches[box->bone] * REACH_MARGIN + box->capsule.radius +
                       greater(vec3_length(box->capsule.from), vec3_length(box->capsule.to));
        character->hurtbox_reach =
            greater(character->hurtbox_reach, reach * character->model.scale);
    }
    content->hurtbox_reach = greater(content->hurtbox_reach, character->hurtbox_reach);
}

void hurtboxes_read(const Node *node, Character *character) {
    Node list = node_child(node, "hurtboxes"), factors = node_child(node, "hurtbox_factors");
    if (factors.json && !list.json)
        node_fail(&factors, "this needs \"hurtboxes\" beside it, such as \"auto\"");
    bool is_list = cJSON_IsArray(list.json) && cJSON_GetArraySize(list.json) > 0;
    if (!(is_list ? node_check_length(&list, MOST_HURTBOXES) : is_auto(&list)))
        return;
    if (!character->model.rig) {
        if (node->loader->failures == 0)
            node_fail(&list, "hurtboxes follow bones, so the character's model needs a "
                             "\"skeleton\" or a \"file\"");
        return;
    }
    if (!loader_is_sound(node->loader, &skeleton_kind, NULL))
        return;
    if (is_list)
        read_list(&list, character);
    else
        fit_to_flesh(&list, character);
    if (node->loader->failures > 0)
        return;
    NODE_EACH(entry, &factors) {
        if (!node_is_none(&entry))
            read_factor(&entry, character);
    }
    measure_reach(&list, character);
}
