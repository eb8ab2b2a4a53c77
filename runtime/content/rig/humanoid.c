#include "content/rig/humanoid.h"
#include "base/bytes.h"
#include "base/memory.h"
#include "base/text.h"
#include <ctype.h>

const char *const role_names[ROLE_COUNT + 1] = {
    "pelvis", "spine",       "chest",     "head",   "upper_arm_r", "forearm_r",
    "hand_r", "upper_arm_l", "forearm_l", "hand_l", "thigh_r",     "shin_r",
    "foot_r", "thigh_l",     "shin_l",    "foot_l", NULL};

/* What exporters and rigging tools put about a bone's name. */
#define NOISE "def org mixamorig bip cc base b j c jnt joint bone bn skeleton character"

/* A bone's name without its side, numbers, punctuation and noise: "DEF-upper_arm.L" is
   "upperarm". */
typedef struct {
    char text[64];
    Side side;
} Stem;

/* The next of the words, which is `*length` long; NULL after the last. */
static const char *next_word(const char **words, size_t *length) {
    const char *word = *words + strspn(*words, " ");
    *length = strcspn(word, " ");
    *words = word + *length;
    return *length ? word : NULL;
}

static bool is_one_of(const char *text, const char *words) {
    size_t length;
    for (const char *word; (word = next_word(&words, &length));)
        if (strlen(text) == length && strncmp(text, word, length) == 0)
            return true;
    return false;
}

/* Whether a new word starts here, as in "leftArm" or "LArm". */
static bool starts_word(const unsigned char *at) {
    return isupper(at[0]) && (islower(at[-1]) || islower(at[1]));
}

static Stem stem_of(const char *name) {
    name = text_after_last(name, ":|");
    Stem stem = {.side = SIDE_NONE};
    size_t length = 0;
    for (const unsigned char *at = (const unsigned char *)name; *at;) {
        char *word = stem.text + length;
        if (!isalpha(*at) || length == sizeof stem.text - 1) {
            at++;
            continue;
        }
        do
            stem.text[length++] = (char)tolower(*at++);
        while (isalpha(*at) && !starts_word(at) && length < sizeof stem.text - 1);
        stem.text[length] = '\0';
        bool is_side = is_one_of(word, "r right l left");
        if (is_side)
            stem.side = word[0] == 'r' ? SIDE_RIGHT : SIDE_LEFT;
        if (is_side || is_one_of(word, NOISE))
            length = (size_t)(word - stem.text);
        stem.text[length] = '\0';
    }
    return stem;
}

bool bone_name_has(const char *name, const char *words) {
    Stem stem = stem_of(name);
    size_t length;
    for (const char *word; (word = next_word(&words, &length));)
        if (bytes_find(stem.text, strlen(stem.text), word, length))
            return true;
    return false;
}

bool rig_bone_is_under(const Rig *rig, int bone, int ancestor) {
    while (bone > ancestor)
        bone = rig->bones[bone].parent;
    return ancestor >= 0 && bone == ancestor;
}

static int common_ancestor(const Rig *rig, int a, int b) {
    while (a >= 0 && !rig_bone_is_under(rig, b, a))
        a = rig->bones[a].parent;
    return a;
}

typedef struct {
    const Rig *rig;
    Stem stems[MOST_BONES];
} BoneSearch;

/* Unless `*bone` is known, the first with one of the names that is below `above`, if that is. */
static void find(const BoneSearch *search, int *bone, const char *names, Side side, int above) {
    for (int i = above + 1; i < search->rig->bone_count && *bone < 0; i++)
        if (search->stems[i].side == side && is_one_of(search->stems[i].text, names) &&
            (above < 0 || rig_bone_is_under(search->rig, i, above)))
            *bone = i;
}

static bool find_arm(const BoneSearch *search, int *bones, Side side) {
    find(search, &bones[0], "upperarm uparm armupper arm", side, -1);
    find(search, &bones[0], "shoulder shldr shldrbend", side, -1);
    find(search, &bones[1], "forearm lowerarm lowarm armlower elbow forearmbend arm", side,
         bones[0]);
    find(search, &bones[2], "hand wrist palm fist", side, bones[1]);
    return bones[0] < bones[1] && bones[1] < bones[2] &&
           rig_bone_is_under(search->rig, bones[1], bones[0]) &&
           rig_bone_is_under(search->rig, bones[2], bones[1]);
}

static bool find_leg(const BoneSearch *search, int *bones, Side side) {
    find(search, &bones[0], "thigh upperleg upleg legupper thighbend", side, -1);
    find(search, &bones[0], "hip leg", side, -1);
    find(search, &bones[1], "shin calf lowerleg lowleg leglower knee leg", side, bones[0]);
    find(search, &bones[2], "foot ankle leg", side, bones[1]);
    /* A foot that was the target of its leg's IK hangs from the root. */
    find(search, &bones[2], "foot", side, -1);
    return bones[0] < bones[1] && bones[2] >= 0 && bones[2] != bones[1] &&
           rig_bone_is_under(search->rig, bones[1], bones[0]);
}

static void find_torso(const BoneSearch *search, Humanoid *humanoid) {
    const Rig *rig = search->rig;
    int *bones = humanoid->bones;
    if (humanoid->has_arms && bones[ROLE_CHEST] < 0)
        bones[ROLE_CHEST] = common_ancestor(rig, bones[ROLE_ARM_RIGHT], bones[ROLE_ARM_LEFT]);
    if (humanoid->has_legs && bones[ROLE_PELVIS] < 0)
        bones[ROLE_PELVIS] = common_ancestor(rig, bones[ROLE_LEG_RIGHT], bones[ROLE_LEG_LEFT]);
    humanoid->has_arms &= bones[ROLE_CHEST] >= 0;
    humanoid->trunk = common_ancestor(rig, bones[ROLE_PELVIS], bones[ROLE_CHEST]);
    humanoid->has_legs &= humanoid->has_arms && humanoid->trunk >= 0;
    if (humanoid->has_legs && bones[ROLE_SPINE] < 0) {
        int spine = bones[ROLE_CHEST];
        while (rig->bones[spine].parent > humanoid->trunk)
            spine = rig->bones[spine].parent;
        bones[ROLE_SPINE] = spine;
    }
    find(search, &bones[ROLE_SPINE], "spine abdomen waist torso chest", SIDE_NONE, -1);
    if (humanoid->has_arms && !rig_bone_is_under(rig, bones[ROLE_CHEST], bones[ROLE_SPINE]))
        bones[ROLE_SPINE] = bones[ROLE_CHEST];
    find(search, &bones[ROLE_HEAD], "head", SIDE_NONE, bones[ROLE_SPINE]);
}

Humanoid humanoid_blank(void) {
    Humanoid humanoid = {.trunk = -1};
    for (int role = 0; role < ROLE_COUNT; role++)
        humanoid.bones[role] = -1;
    return humanoid;
}

void humanoid_recognise(Humanoid *humanoid, const Rig *rig) {
    BoneSearch search = {.rig = rig};
    for (int i = 0; i < rig->bone_count; i++)
        search.stems[i] = stem_of(rig->bones[i].name);
    humanoid->has_arms = humanoid->has_legs = true;
    for (Side side = 0; side < SIDE_COUNT; side++) {
        humanoid->has_arms &= find_arm(&search, &humanoid->bones[ROLE_ARM_RIGHT + 3 * side], side);
        humanoid->has_legs &= find_leg(&search, &humanoid->bones[ROLE_LEG_RIGHT + 3 * side], side);
    }
    find_torso(&search, humanoid);
}

int humanoid_role(const Humanoid *humanoid, const Rig *rig, int bone) {
    for (; bone >= 0; bone = rig->bones[bone].parent)
        for (int role = ROLE_COUNT - 1; role >= 0; role--)
            if (humanoid->bones[role] == bone)
                return role;
    return -1;
}

double humanoid_yaw(const Humanoid *humanoid, const Transform *places) {
    if (!humanoid->has_arms)
        return 0;
    Vec3 across = vec3_sub(places[humanoid->bones[ROLE_ARM_RIGHT]].position,
                           places[humanoid->bones[ROLE_ARM_LEFT]].position);
    return vec3_is_zero(vec3_flat(across)) ? 0
                                           : wrap_degrees(90 - 90 * round(vec3_yaw(across) / 90));
}
