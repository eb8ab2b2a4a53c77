#include "content/kinds/readers.h"
#include "content/rig/skin_read.h"

static void keep_params(const Node *node, void *item, bool sound) {
    (void)sound;
    ((Behaviour *)item)->params = node->json;
}

static const ContentField action_fields[] = {
    {"class", FIELD_CLASS, offsetof(Behaviour, class_name), .class_kind = CLASS_ACTION,
     .required = true, .doc = "The script, which reads this whole object as `self.params`."},
    {"montage", FIELD_REFERENCE, NOT_STORED, .kind = &montage_kind,
     .doc = "For the script to play."},
    {"prop", FIELD_REFERENCE, NOT_STORED, .kind = &prop_kind,
     .doc = "For the script to show, such as an arrow."},
    {0}};
const Record action_record = {
    .size = sizeof(Behaviour), .fields = action_fields, .open = true, .finish = keep_params};

void action_read(const Node *node, void *behaviour) {
    if (!node_is_none(node))
        record_read(node, &action_record, behaviour);
}

static const ContentField equipment_fields[] = {
    {"class", FIELD_CLASS, offsetof(Behaviour, class_name), .class_kind = CLASS_EQUIPMENT,
     .doc = "The script, which reads this object as `self.params`. Without one, the default hooks "
            "run."},
    {"montage", FIELD_REFERENCE, NOT_STORED, .kind = &montage_kind,
     .doc = "The draw; by default the tag's third-person `equip`. `false` draws at once."},
    {"play_rate", FIELD_NUMBER, NOT_STORED, .fallback = "1", .least = 0.01, .most = 100,
     .doc = "The speed of the draw."},
    {"can_move", FIELD_BOOL, NOT_STORED, .fallback = "true",
     .doc = "Whether the actor can move during the draw."},
    {"use_control_rotation", FIELD_BOOL, NOT_STORED, .fallback = "false",
     .doc = "Whether the actor faces its aim while it holds the weapon."},
    {"data", FIELD_DATA, NOT_STORED, .fallback = "{}",
     .doc = "Anything else that the script needs."},
    {0}};
static const Record equipment_record = {
    .size = sizeof(Behaviour), .fields = equipment_fields, .finish = keep_params};

static const ContentField shape_fields[] = {
    {"from", FIELD_VEC3, offsetof(Attachment, shape_from), .fallback = "[0, 0, 0]", .least = -10000,
     .most = 10000, .doc = "One end, in the hand socket's frame."},
    {"to", FIELD_VEC3, offsetof(Attachment, shape_to), .fallback = "[0, 0, 0]", .least = -10000,
     .most = 10000, .doc = "The other end."},
    {"radius", FIELD_NUMBER, offsetof(Attachment, shape_radius), .fallback = "10", .most = 10000,
     .doc = "Its thickness about that line."},
    {0}};
static const Record shape_record = {.size = sizeof(Attachment), .fields = shape_fields};

static const ContentField attachment_fields[] = {
    {"prop", FIELD_REFERENCE, offsetof(Attachment, prop), .kind = &prop_kind,
     .doc = "What it looks like."},
    SKIN_FILE_FIELD("A glTF, FBX or OBJ file to show in place of the prop's parts."),
    SKIN_HIDE_FIELD,
    SKIN_WARN_FIELD,
    {"scale", FIELD_NUMBER, NOT_STORED, .least = LEAST_SCALE, .most = MOST_SCALE,
     .doc = "Sizes the file, or without one the prop. `shape` is not affected."},
    {"holster_socket", FIELD_NAME, offsetof(Attachment, holster_socket),
     .doc = "Where it hangs while it is put away. Without one it is hidden."},
    {"hand_socket", FIELD_NAME, offsetof(Attachment, hand_socket), .required = true,
     .fallback = "\"hand_r\"", .doc = "Where it is held."},
    {"mirror_socket", FIELD_NAME, offsetof(Attachment, mirror_socket),
     .doc = "Where a second copy shows while it is in hand, as for gloves."},
    {"offset", FIELD_VEC3, offsetof(Attachment, place.position), .fallback = "[0, 0, 0]",
     .least = -10000, .most = 10000, .doc = "Moves the prop within its socket."},
    {"rotation", FIELD_ANGLES, offsetof(Attachment, place.rotation), .fallback = "[0, 0, 0]",
     .doc = "Turns the prop within its socket."},
    {"shape", FIELD_OBJECT, 0, .record = &shape_record, .fallback = "{}",
     .doc = "The capsule that a window with `\"sweep\": \"weapon\"` hits with."},
    {"hold", FIELD_CUSTOM, offsetof(Attachment, hold), CLIP_NAME_FIELD,
     .doc = "Loops on the upper body while it is in hand."},
    {"first_person_hold", FIELD_CUSTOM, offsetof(Attachment, first_person_hold), CLIP_NAME_FIELD,
     .doc = "Loops on the first-person arms while it is in hand."},
    {0}};

static void scale_prop(const Node *node, Prop *prop, double scale) {
    Part *parts = node_alloc(node, prop->part_count, sizeof *parts);
    Socket *sockets = node_alloc(node, prop->socket_count, sizeof *sockets);
    for (int i = 0; i < prop->part_count; i++) {
        parts[i] = prop->parts[i];
        parts[i].size = vec3_scale(parts[i].size, scale);
        parts[i].place.position = vec3_scale(parts[i].place.position, scale);
    }
    for (int i = 0; i < prop->socket_count; i++) {
        sockets[i] = prop->sockets[i];
        sockets[i].place.position = vec3_scale(sockets[i].place.position, scale);
    }
    prop->parts = parts;
    prop->sockets = sockets;
    if (!prop->skin)
        return;
    Skin *skin = node_alloc(node, 1, sizeof *skin);
    *skin = *prop->skin;
    skin->scale *= scale;
    prop->skin = skin;
}

/* With a file or a scale, the weapon gets a prop of its own. A file keeps the prop's sockets. */
static void finish_attachment(const Node *node, void *item, bool sound) {
    Attachment *attachment = item;
    Skin *skin = sound ? skin_read(node) : NULL;
    double scale = node_number_or(node, "scale", 1);
    if (!skin && (scale == 1 || !attachment->prop))
        return;
    Prop *prop = node_alloc(node, 1, sizeof *prop);
    *prop = attachment->prop ? *attachment->prop : (Prop){.name = node->document->name};
    attachment->prop = prop;
    if (!skin) {
        scale_prop(node, prop, scale);
        return;
    }
    skin->scale = scale;
    prop->skin = skin;
    prop->part_count = 0;
}

static const Record attachment_record = {
    .size = sizeof(Attachment), .fields = attachment_fields, .finish = finish_attachment};

static const char *const fire_types[] = {[FIRE_SEMI] = "semi", [FIRE_AUTO] = "auto", NULL};

#define INPUT_ACTION .read = controls_read_action, .form = "input action", .schema = NAME_SCHEMA

static const ContentField fire_fields[] = {
    {"type", FIELD_CHOICE, offsetof(Fire, type), .choices = fire_types, .fallback = "\"semi\"",
     .doc = "`semi` fires once a press; `auto` fires while the trigger is held."},
    {"time", FIELD_NUMBER, offsetof(Fire, time), .fallback = "0.2", .least = 0.001, .most = 3600,
     .doc = "The least time between shots."},
    {"trace_length", FIELD_NUMBER, offsetof(Fire, trace_length), .fallback = "20000", .least = 1,
     .most = WORLD_EXTENT, .doc = "How far a shot reaches."},
    {"trace_radius", FIELD_NUMBER, offsetof(Fire, trace_radius), .fallback = "5", .most = 1000,
     .doc = "The radius of the sphere that a shot sweeps; 0 is a line."},
    {"spread", FIELD_NUMBER, offsetof(Fire, spread), .fallback = "0", .most = 90,
     .doc = "The half angle of the cone that pellets scatter in."},
    {"pellets", FIELD_INTEGER, offsetof(Fire, pellets), .fallback = "1", .least = 1, .most = 64,
     .doc = "How many traces one round makes."},
    {"damage", FIELD_NUMBER, offsetof(Fire, damage), .fallback = "10", .most = 1e9,
     .doc = "For each pellet."},
    {"knockback", FIELD_NUMBER, offsetof(Fire, knockback), .fallback = "0", .most = 100000,
     .doc = "Passed on in the damage."},
    {"magazine", FIELD_INTEGER, offsetof(Fire, magazine), .fallback = "30", .least = 1, .most = 1e9,
     .doc = "The rounds that it holds, and starts with."},
    {"auto_reload", FIELD_BOOL, offsetof(Fire, auto_reload), .fallback = "true",
     .doc = "Whether pulling the trigger on an empty magazine starts a reload."},
    {"reserve", FIELD_INTEGER, offsetof(Fire, reserve), .fallback = "120", .most = 1e9,
     .doc = "The further rounds that it starts with."},
    {"trigger", FIELD_CUSTOM, offsetof(Fire, trigger), INPUT_ACTION, .fallback = "\"attack\"",
     .doc = "What fires it."},
    {"reload_action", FIELD_CUSTOM, offsetof(Fire, reload), INPUT_ACTION, .fallback = "\"reload\"",
     .doc = "What reloads it."},
    {0}};
static const Record fire_record = {.size = sizeof(Fire), .fields = fire_fields};

static const ContentField weapon_fields[] = {
    {"tag", FIELD_NAME, offsetof(WeaponType, tag), .required = true, .fallback = "\"weapon\"",
     .doc = "Dotted words from general to particular, such as `weapon.gun.rifle`. It picks "
            "montages from `weapon_montages.json`."},
    {"carried_by", FIELD_LIST, offsetof(WeaponType, carriers), offsetof(WeaponType, carrier_count),
     .item = &(const ContentField){.type = FIELD_NAME, .kind = &character_kind, .required = true},
     .item_size = sizeof(Name), .fallback = "[]",
     .doc = "Adds it to the end of these characters' `weapons`, in order of weapon name."},
    {"attachment", FIELD_OBJECT, offsetof(WeaponType, attachment), .record = &attachment_record,
     .fallback = "{}", .doc = "The thing itself, and where it sits on the body."},
    {"equipment", FIELD_OBJECT, offsetof(WeaponType, equipment), .record = &equipment_record,
     .fallback = "{}", .doc = "How it is drawn and put away."},
    {"action", FIELD_CUSTOM, offsetof(WeaponType, action), .read = action_read,
     .record = &action_record, .schema = NONE_SCHEMA, .doc = "What it does on attack."},
    {"effects", FIELD_CLASS, offsetof(WeaponType, effects), .class_kind = CLASS_EFFECTS,
     .doc = "The script that shows its shots."},
    {"fire", FIELD_OPTIONAL, offsetof(WeaponType, fire), .record = &fire_record,
     .doc = "Makes it a gun. A weapon that extends a gun sets this to `false` to be none."},
    {0}};

static void finish_weapon(const Node *node, void *item, bool sound) {
    (void)sound;
    weapon_resolve_montages(node, item, *(const Items *)node->loader->context);
}

static const Record weapon_record = {
    .size = sizeof(WeaponType), .fields = weapon_fields, .finish = finish_weapon};

const ContentKind weapon_kind = {
    .path = "weapons",
    .noun = "weapon",
    .record = &weapon_record,
    .table = offsetof(Content, weapons),
    .doc = "An attachment, an equipment and an action; a gun adds `fire`."};

/* The character is read later, and refuses `weapons` that is no list. */
static void give_to_carrier(Loader *loader, Name weapon, Name carrier) {
    Document *character = carrier ? loader_document(loader, &character_kind, carrier) : NULL;
    if (!character || !cJSON_IsObject(character->json))
        return;
    cJSON *carried = cJSON_GetObjectItemCaseSensitive(character->json, "weapons");
    if (!carried)
        carried = cJSON_AddArrayToObject(character->json, "weapons");
    if (!cJSON_IsArray(carried))
        return;
    for (const cJSON *item = carried->child; item; item = item->next)
        if (cJSON_IsString(item) && strcmp(item->valuestring, weapon) == 0)
            return;
    cJSON_AddItemToArray(carried, cJSON_CreateString(weapon));
}

void weapons_read(Loader *loader) {
    Items tags = {0};
    loader_read_file(loader, &weapon_montages_kind, &tags);
    loader_name_kind(loader, &character_kind);
    loader->context = &tags;
    Items read = loader_read_kind(loader, &weapon_kind);
    loader->context = NULL;
    const WeaponType *weapons = read.items;
    for (int i = 0; i < read.count; i++)
        for (int carrier = 0; carrier < weapons[i].carrier_count; carrier++)
            give_to_carrier(loader, weapons[i].name, weapons[i].carriers[carrier]);
}
