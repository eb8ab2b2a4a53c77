#include "content/kinds/readers.h"

enum { FORMAT = 1 };

static const ContentField camera_fields[] = {
    {"arm_length", FIELD_NUMBER, offsetof(CameraSettings, arm_length), .fallback = "200",
     .most = 10000, .doc = "How far behind the player the third-person camera sits, in cm."},
    {"arm_height", FIELD_NUMBER, offsetof(CameraSettings, arm_height), .fallback = "140",
     .most = 10000, .doc = "How far above the feet the arm starts."},
    {"shoulder", FIELD_NUMBER, offsetof(CameraSettings, shoulder), .fallback = "55", .least = -1000,
     .most = 1000, .doc = "How far to the right it starts, so that the player hides no target."},
    {"lag", FIELD_NUMBER, offsetof(CameraSettings, lag), .fallback = "0.1", .most = 10,
     .doc = "Seconds to close most of the way on the player; 0 is rigid."},
    {"field_of_view", FIELD_NUMBER, offsetof(CameraSettings, field_of_view), .fallback = "90",
     .least = 10, .most = 170, .doc = "In third person: horizontal degrees, at 16:9."},
    {"first_person_field_of_view", FIELD_NUMBER,
     offsetof(CameraSettings, first_person_field_of_view), .fallback = "90", .least = 10,
     .most = 170, .doc = "The same, in first person."},
    {0}};
static const Record camera_record = {.size = sizeof(CameraSettings), .fields = camera_fields};

static const char *const ways_to_show[] = {
    [OTHERS_PREDICTED] = "predicted", [OTHERS_DELAYED] = "delayed", NULL};

static const ContentField network_fields[] = {
    {"others", FIELD_CHOICE, offsetof(NetworkSettings, others), .choices = ways_to_show,
     .fallback = "\"predicted\"",
     .doc = "Where a client draws other actors: `predicted` is where it guesses that they are now; "
            "`delayed` is where they lately were, and its attacks meet them there."},
    {"rewind", FIELD_NUMBER, offsetof(NetworkSettings, rewind), .fallback = "0.25", .most = 1,
     .doc = "With `delayed`: the most seconds into the past that an attack may reach."},
    {0}};
static const Record network_record = {.size = sizeof(NetworkSettings), .fields = network_fields};

static const ContentField game_fields[] = {
    {"format", FIELD_INTEGER, NOT_STORED, .fallback = "1", .least = 1, .most = FORMAT,
     .doc = "The version of the content format that the game is written in."},
    {"title", FIELD_TEXT, offsetof(GameSettings, title), .fallback = "\"Riposte\"",
     .doc = "The window's title."},
    {"start_level", FIELD_REFERENCE, offsetof(GameSettings, start_level), .kind = &level_kind,
     .required = true, .doc = "Where play starts."},
    {"player", FIELD_REFERENCE, offsetof(GameSettings, player), .kind = &character_kind,
     .required = true, .doc = "What a player plays as."},
    {"rules", FIELD_CLASS, offsetof(GameSettings, rules), .class_kind = CLASS_RULES,
     .doc = "The script that runs the game as a whole."},
    {"initial_state", FIELD_CLASS, NOT_STORED, .class_kind = CLASS_STATE,
     .doc = "The state that a character starts in if it names none; `Idle` if this is left out."},
    {"equip_state", FIELD_CLASS, offsetof(GameSettings, equip_state), .class_kind = CLASS_STATE,
     .doc = "The state that draws a weapon, for the default `equip` hook; `Equip` if this is left "
            "out."},
    {"friendly_fire", FIELD_BOOL, offsetof(GameSettings, friendly_fire), .fallback = "false",
     .doc = "Whether actors of one team can hurt each other."},
    {"camera", FIELD_OBJECT, offsetof(GameSettings, camera), .record = &camera_record,
     .fallback = "{}", .doc = "The player's view. It never affects the simulation."},
    {"network", FIELD_OBJECT, offsetof(GameSettings, network), .record = &network_record,
     .fallback = "{}", .doc = "Lag compensation. It changes nothing offline."},
    {0}};

/* Not a `fallback`, which would require the class of a game that never draws a weapon. */
static void finish_game(const Node *node, void *item, bool sound) {
    (void)sound;
    GameSettings *game = item;
    if (!game->equip_state)
        game->equip_state = names_intern(node->loader->names, "Equip");
}

static const Record game_record = {
    .size = sizeof(GameSettings), .fields = game_fields, .finish = finish_game};

const ContentKind game_kind = {.path = "game.json",
                               .required = true,
                               .noun = "game",
                               .record = &game_record,
                               .doc = "What a game starts with. Every game has this file."};

bool game_check_format(Loader *loader, Problems *problems) {
    Node root = node_root(loader, loader_document(loader, &game_kind, NULL));
    double format = cJSON_GetNumberValue(node_child(&root, "format").json);
    if (!(format >= FORMAT + 1 && isfinite(format)))
        return true;
    problems_add(
        problems,
        "%s: format: this game is in format %.15g, but this Riposte reads up to format %d; "
        "it needs a newer Riposte",
        root.document->path, format, FORMAT);
    return false;
}
