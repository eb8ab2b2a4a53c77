/* Recognises the parts of a human figure in any skeleton, from the names that rigs commonly use
   and from what hangs from what. */
#pragma once
#include "content/rig/rig.h"

typedef enum { SIDE_RIGHT, SIDE_LEFT, SIDE_COUNT, SIDE_NONE = SIDE_COUNT } Side;

/* A limb's three bones follow one another, from the top down. */
typedef enum {
    ROLE_PELVIS, /* carries both thighs */
    ROLE_SPINE,  /* the lowest bone of the upper body */
    ROLE_CHEST,  /* carries both arms */
    ROLE_HEAD,
    ROLE_ARM_RIGHT,
    ROLE_ARM_LEFT = ROLE_ARM_RIGHT + 3,
    ROLE_LEG_RIGHT = ROLE_ARM_LEFT + 3,
    ROLE_LEG_LEFT = ROLE_LEG_RIGHT + 3,
    ROLE_COUNT = ROLE_LEG_LEFT + 3
} BoneRole;

enum { LIMB_COUNT = 4 }; /* the arms and then the legs, each right and then left */

/* "pelvis", "hand_r" and so on, ending with NULL. */
extern const char *const role_names[ROLE_COUNT + 1];

typedef struct Humanoid {
    int bones[ROLE_COUNT]; /* -1 where there is none */
    bool has_arms, has_legs;
    int trunk; /* with both: the lowest bone that carries arms and legs */
} Humanoid;

/* With no role filled. */
Humanoid humanoid_blank(void);

/* Fills the roles that are still empty. */
void humanoid_recognise(Humanoid *humanoid, const Rig *rig);

static inline const int *humanoid_limb(const Humanoid *humanoid, int limb) {
    return &humanoid->bones[ROLE_ARM_RIGHT + 3 * limb];
}

static inline int humanoid_hand(const Humanoid *humanoid, Side side) {
    return humanoid_limb(humanoid, (int)side)[2];
}

/* The role of a bone, or else of its nearest ancestor that has one; or -1. */
int humanoid_role(const Humanoid *humanoid, const Rig *rig, int bone);

/* The turn, by right angles, that makes a figure with these places for its bones face +X. */
double humanoid_yaw(const Humanoid *humanoid, const Transform *places);

/* Whether a bone is `ancestor` or hangs from it. */
bool rig_bone_is_under(const Rig *rig, int bone, int ancestor);

/* Whether a name has one of the words, which are in lower case with spaces between. Case, numbers
   and punctuation in the name are passed over. */
bool bone_name_has(const char *name, const char *words);
