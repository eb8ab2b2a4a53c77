/* A character's "model". Montages and weapons may name the clips and sockets of a model file, so
   those are fitted before them, and ahead of the rest of their characters. */
#include "content/kinds/readers.h"
#include "content/rig/fitting.h"
#include "content/rig/rig_fields.h"
#include "content/rig/skin_read.h"

/* They mean nothing without the skeleton, so model_add_parts reads them. */
static void read_parts_later(const Node *node, void *target) {
    (void)node;
    (void)target;
}

static const ContentField model_fields[] = {
    {"skeleton", FIELD_REFERENCE, offsetof(Model, rig), .kind = &skeleton_kind,
     .doc = "Its body. Without one it is drawn as its capsule. With a `file`, it lends the clips "
            "and sockets that are not mapped."},
    {"first_person", FIELD_REFERENCE, offsetof(Model, first_person), .kind = &skeleton_kind,
     .doc = "The arms seen from its own eye, with the eye as their origin."},
    {"color", FIELD_COLOR, offsetof(Model, color), .fallback = "\"#c8ccd2\"",
     .doc = "The colour of its tinted parts. It tints a `file` too, unless it comes through "
            "`extends` from a character that has none."},
    {"scale", FIELD_NUMBER, offsetof(Model, scale), .fallback = "1", .least = 0.01, .most = 100,
     .doc = "Sizes the skeleton; the capsule is set in `movement`."},
    {"parts", FIELD_CUSTOM, NOT_STORED, .read = read_parts_later, .record = &part_record,
     .form = "list",
     .doc = "Shapes that it wears besides the skeleton's own, such as a helmet. They are only for "
            "the eye."},
    SKIN_FILE_FIELD("A glTF, FBX or OBJ file to be its body. The keys below are for this; see "
                    "[Your own assets](../guides/assets.md)."),
    {"height", FIELD_NUMBER, NOT_STORED, .least = 1, .most = 10000,
     .doc = "Sizes the file to this height, and leaves weapons as they are."},
    {"yaw", FIELD_NUMBER, NOT_STORED,
     .doc = "Turns the file to face +X. By default a humanoid is turned by its shoulders."},
    {"offset", FIELD_VEC3, NOT_STORED, .least = -10000, .most = 10000,
     .doc = "Moves the file's origin away from the actor's feet."},
    SKIN_HIDE_FIELD,
    SKIN_WARN_FIELD,
    {"clips", FIELD_DATA, NOT_STORED,
     .doc = "For each of the game's clips, the file's clip or another file: `{\"run\": \"Jog\"}`."},
    {"sockets", FIELD_DATA, NOT_STORED,
     .doc = "For each socket, the file's bone: `{\"hand_r\": \"handslot.r\"}`."},
    {"bones", FIELD_DATA, NOT_STORED,
     .doc =
         "The parts of a humanoid whose names are not recognised: `{\"forearm_r\": \"Bone7\"}`."},
    {"warn_unmapped", FIELD_BOOL, NOT_STORED,
     .doc = "`false` stops the warnings that list unmapped clips and sockets."},
    {0}};
const Record model_record = {.size = sizeof(Model), .fields = model_fields};

/* For a character that names no skeleton: the one with the most to lend. */
static const Rig *default_lender(const Content *content) {
    const Rig *best = NULL;
    for (int i = 0; i < content->rigs.count; i++)
        if (!best || content->rigs.items[i].clip_count > best->clip_count)
            best = &content->rigs.items[i];
    return best;
}

static const cJSON *model_key(const cJSON *character, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(cJSON_GetObjectItemCaseSensitive(character, "model"),
                                            key);
}

/* A colour that was chosen for a skeleton's parts is not meant for a file that replaces them. */
static bool tints_its_file(const Document *document) {
    while (document->base && !model_key(document->own, "color"))
        document = document->base;
    return model_key(document->json, "color") && cJSON_IsString(model_key(document->json, "file"));
}

static void fit_character(Loader *loader, const Document *document, bool is_tinted) {
    Node root = node_root(loader, document), node = node_child(&root, "model");
    if (!cJSON_IsString(node_child(&node, "file").json))
        return;
    Model model = {0};
    const Rig *rig = NULL;
    if (record_read(&node, &model_record, &model) &&
        loader_is_sound(loader, &skeleton_kind, NULL) && loader_is_sound(loader, &clip_kind, NULL))
        rig = fitting_read(&node, document->name,
                           node_child(&node, "skeleton").json ? model.rig
                                                              : default_lender(loader->content),
                           is_tinted ? model.color : (Color){0});
    if (rig)
        list_push(&loader->content->every_rig, rig);
    else
        loader->lacks_a_rig = true;
}

void models_read(Loader *loader) {
    Content *content = loader->content;
    for (int i = 0; i < content->rigs.count; i++)
        list_push(&content->every_rig, &content->rigs.items[i]);
    /* First, since reading a model writes the default colour into its JSON. */
    bool *tinted = region_alloc(loader->region, (size_t)loader->document_count, sizeof *tinted);
    for (int i = 0; i < loader->document_count; i++)
        tinted[i] = tints_its_file(&loader->documents[i]);
    for (int i = 0; i < loader->document_count; i++)
        if (text_starts_with(loader->documents[i].name, "characters/"))
            fit_character(loader, &loader->documents[i], tinted[i]);
}

void model_take_fitted_rig(const Node *character, Model *model) {
    Node node = node_child(character, "model");
    if (!cJSON_IsString(node_child(&node, "file").json))
        return;
    const Content *content = character->loader->content;
    model->rig = NULL;
    for (int i = content->rigs.count; i < content->every_rig.count; i++)
        if (content->every_rig.items[i]->name == character->document->name)
            model->rig = content->every_rig.items[i];
}

void model_add_parts(const Node *character, Model *model) {
    Node node = node_child(character, "model"), list = node_child(&node, "parts");
    if (!list.json || (cJSON_IsArray(list.json) && !list.json->child))
        return;
    if (cJSON_IsString(node_child(&node, "file").json) || !node_child(&node, "skeleton").json) {
        node_fail(&list, "only a model with a skeleton and no file can have parts; [] gives none");
        return;
    }
    const Rig *bare = model->rig;
    if (!bare || !loader_is_sound(node.loader, &skeleton_kind, bare->name))
        return;
    int count = 0;
    const Part *worn = parts_read(&list, bare, &count);
    if (!worn)
        return;
    Part *parts = node_alloc(&list, bare->part_count + count, sizeof *parts);
    for (int i = 0; i < bare->part_count + count; i++)
        parts[i] = i < bare->part_count ? bare->parts[i] : worn[i - bare->part_count];
    Rig *dressed = node_alloc(&list, 1, sizeof *dressed);
    *dressed = *bare;
    dressed->parts = parts;
    dressed->part_count += count;
    model->rig = dressed;
}
