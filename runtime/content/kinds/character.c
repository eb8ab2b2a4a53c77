#include "content/kinds/readers.h"

#define MOVEMENT_ROW(constant, key, initial, lowest, highest, meaning)                             \
    {key,                                                                                          \
     FIELD_NUMBER,                                                                                 \
     MOVEMENT_##constant * sizeof(double),                                                         \
     .fallback = (initial),                                                                        \
     .least = (lowest),                                                                            \
     .most = (highest),                                                                            \
     .doc = (meaning)},

static const ContentField movement_fields[] = {MOVEMENT_NUMBERS(MOVEMENT_ROW){0}};

static void finish_movement(const Node *node, void *item, bool sound) {
    (void)sound;
    const double *numbers = item;
    double height = numbers[MOVEMENT_CAPSULE_HEIGHT], radius = numbers[MOVEMENT_CAPSULE_RADIUS];
    if (height < 2 * radius)
        node_fail(node, "a capsule_height of %.15g is less than twice the capsule_radius of %.15g",
                  height, radius);
}

static const Record movement_record = {
    .size = MOVEMENT_COUNT * sizeof(double), .fields = movement_fields, .finish = finish_movement};

static const ContentField navigation_fields[] = {
    {"max_drop", FIELD_NUMBER, offsetof(Character, max_drop), .fallback = "400", .least = 0,
     .most = 10000, .doc = "The furthest that a path takes it down by a drop or a jump."},
    {"can_jump", FIELD_BOOL, offsetof(Character, can_jump), .fallback = "true",
     .doc = "Whether its paths may have jumps, which follow from its `movement`."},
    {0}};
static const Record navigation_record = {.size = sizeof(Character), .fields = navigation_fields};

static const ContentField character_fields[] = {
    {"initial_state", FIELD_CLASS, offsetof(Character, initial_state), .class_kind = CLASS_STATE,
     .fallback = "\"Idle\"", .defaults_from = &game_kind,
     .doc = "The state that it starts in. game.json can give every character another default."},
    {"brain", FIELD_CLASS, offsetof(Character, brain), .class_kind = CLASS_BRAIN,
     .doc = "The script that works its controls."},
    {"team", FIELD_NAME, offsetof(Character, team),
     .doc = "Actors of one team do not hurt each other."},
    {"health", FIELD_NUMBER, offsetof(Character, health), .fallback = "100", .least = 0.001,
     .most = 1e12, .doc = "What it starts with, and its `max_health`."},
    {"locomotion", FIELD_NAME, offsetof(Character, locomotion), .fallback = "\"idle\"",
     .doc = "The looping clip that it shows until a state picks one."},
    {"weapons", FIELD_LIST, offsetof(Character, weapons), offsetof(Character, weapon_count),
     .item = &(const ContentField){.type = FIELD_REFERENCE, .kind = &weapon_kind, .required = true},
     .item_size = sizeof(WeaponType *), .most = MOST_WEAPONS, .fallback = "[]",
     .doc = "What it carries, in order."},
    {"traits", FIELD_LIST, offsetof(Character, traits), offsetof(Character, trait_count),
     .item =
         &(const ContentField){.type = FIELD_CLASS, .class_kind = CLASS_TRAIT, .required = true},
     .item_size = sizeof(Name), .most = MOST_TRAITS, .doc = "The traits that it starts with."},
    {"unarmed_action", FIELD_CUSTOM, offsetof(Character, unarmed_action), .read = action_read,
     .record = &action_record, .schema = NONE_SCHEMA,
     .doc = "What it does on attack with no weapon in hand."},
    {"movement", FIELD_OBJECT, offsetof(Character, movement), .record = &movement_record,
     .fallback = "{}", .doc = "Scripts can write or override each of these on an actor."},
    {"navigation", FIELD_OBJECT, 0, .record = &navigation_record, .fallback = "{}",
     .doc = "What `world.path` may ask of it. See [Enemies](../guides/enemies.md)."},
    {"model", FIELD_OBJECT, offsetof(Character, model), .record = &model_record, .fallback = "{}",
     .doc = "What it looks like."},
    {"hurtboxes", FIELD_CUSTOM, NOT_STORED, .read = hurtboxes_check_form, .record = &hurtbox_record,
     .form = "list", .schema = "{\"enum\": [\"auto\", false, null]}",
     .doc = "Shapes on its bones, which shots, blades and traces meet in place of its capsule. "
            "`\"auto\"` in place of the list fits them to a humanoid."},
    {"hurtbox_factors", FIELD_DATA, NOT_STORED,
     .doc = "The `factor` of hurtboxes by name, in place of their own: `{\"head\": 2}`."},
    {"data", FIELD_DATA, offsetof(Character, data), .fallback = "{}",
     .doc = "Each actor's `data` starts as a copy of this."},
    {0}};

/* A socket that no skeleton has is the weapon's mistake; otherwise this character is the odd one.
 */
static void check_socket(const Node *carried, const WeaponType *weapon, const char *key,
                         Name socket, const Rig *rig) {
    Loader *loader = carried->loader;
    if (!socket || !rig || rig_socket(rig, socket) ||
        !loader_is_sound(loader, &skeleton_kind, rig->name))
        return;
    Suggestion suggestion = {.wanted = socket};
    rig_offer_sockets(rig, &suggestion);
    if (rigs_have_socket(loader->content, socket)) {
        node_fail(carried,
                  "the %s of \"%s\" is \"%s\", but the skeleton \"%s\" has no such socket%s", key,
                  weapon->name, socket, rig->name, suggestion_text(&suggestion));
        return;
    }
    Node root = node_root(loader, loader_document(loader, &weapon_kind, weapon->name));
    Node attachment = node_child(&root, "attachment"), place = node_child(&attachment, key);
    node_fail(&place, "no socket \"%s\" in the skeleton \"%s\"%s", socket, rig->name,
              suggestion_text(&suggestion));
}

static void check_weapon(const Node *carried, const Character *character) {
    const WeaponType *weapon = character->weapons[carried->index];
    if (!weapon)
        return;
    for (int i = 0; i < carried->index; i++)
        if (character->weapons[i] == weapon)
            node_fail(carried, "\"%s\" is listed twice", weapon->name);
    const Attachment *attachment = &weapon->attachment;
    const Model *model = &character->model;
    check_socket(carried, weapon, "holster_socket", attachment->holster_socket, model->rig);
    check_socket(carried, weapon, "hand_socket", attachment->hand_socket, model->rig);
    check_socket(carried, weapon, "mirror_socket", attachment->mirror_socket, model->rig);
    if (attachment->first_person_hold && model->rig &&
        rig_socket(model->rig, attachment->hand_socket))
        check_socket(carried, weapon, "hand_socket", attachment->hand_socket, model->first_person);
}

/* Only a warning, since a skeleton is of use before it has any clips. */
static void check_locomotion(const Node *node, const Character *character) {
    const Rig *rig = character->model.rig;
    if (!rig || !character->locomotion || rig_clip(rig, character->locomotion))
        return;
    Suggestion suggestion = {.wanted = character->locomotion};
    rig_offer_clips(rig, &suggestion);
    Node locomotion = node_child(node, "locomotion");
    node_warn(&locomotion, "no clip \"%s\" for the skeleton \"%s\"%s", character->locomotion,
              rig->name, suggestion_text(&suggestion));
}

static void finish_character(const Node *node, void *item, bool sound) {
    (void)sound;
    Character *character = item;
    model_take_fitted_rig(node, &character->model);
    Node weapons = node_child(node, "weapons"), carried = node_first(&weapons);
    for (int i = 0; i < character->weapon_count; i++, node_advance(&carried))
        check_weapon(&carried, character);
    check_locomotion(node, character);
    hurtboxes_read(node, character);
    model_add_parts(node, &character->model); /* last, so that no hurtbox is fitted to a hat */
}

static const Record character_record = {
    .size = sizeof(Character), .fields = character_fields, .finish = finish_character};

const ContentKind character_kind = {.path = "characters",
                                    .noun = "character",
                                    .record = &character_record,
                                    .table = offsetof(Content, characters),
                                    .doc = "What an actor is made from."};
