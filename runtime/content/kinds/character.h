/* Characters: content/characters/NAME.json. */
#pragma once
#include "collision/trace/trace.h"
#include "content/kinds/weapon.h"

/* The keys of "movement", each with its default, its range and its meaning. A script can write or
   override each on an actor, within the same range. */
#define MOVEMENT_NUMBERS(X)                                                                        \
    X(MAX_SPEED, "max_speed", "400", 0, 100000, "Its top speed under its own power, in cm/s.")     \
    X(ACCELERATION, "acceleration", "2048", 0, 1e7, "How fast it gains speed, in cm/s².")          \
    X(BRAKING, "braking", "7200", 0, 1e7, "How fast it loses speed on the ground, in cm/s².")      \
    X(AIR_CONTROL, "air_control", "0.2", 0, 1,                                                     \
      "The share of the acceleration that works in the air.")                                      \
    X(GRAVITY, "gravity", "980", 0, 100000, "Downward, in cm/s².")                                 \
    X(JUMP_SPEED, "jump_speed", "420", 0, 100000, "The upward speed that a jump starts with.")     \
    X(MAX_FALL_SPEED, "max_fall_speed", "4000", 0, 100000,                                         \
      "The speed at which a fall stops gaining.")                                                  \
    X(TURN_RATE, "turn_rate", "720", 0, 100000,                                                    \
      "Degrees a second that it turns toward its motion.")                                         \
    X(STEP_HEIGHT, "step_height", "45", 0, 10000, "The highest step that it walks up.")            \
    X(MAX_SLOPE, "max_slope", "45", 0, 89, "The steepest slope that it walks up, in degrees.")     \
    X(CAPSULE_RADIUS, "capsule_radius", "34", 1, 5000, "Half its width.")                          \
    X(CAPSULE_HEIGHT, "capsule_height", "176", 2, 10000,                                           \
      "Its whole height; at least twice the radius.")                                              \
    X(EYE_HEIGHT, "eye_height", "160", 0, 10000,                                                   \
      "Above the feet: where shots start, and the first-person camera sits.")

#define MOVEMENT_CONSTANT(constant, ...) MOVEMENT_##constant,
typedef enum { MOVEMENT_NUMBERS(MOVEMENT_CONSTANT) MOVEMENT_COUNT } MovementNumber;

typedef struct {
    const Rig *rig;          /* "skeleton", or NULL for an actor drawn as its capsule */
    const Rig *first_person; /* the arms seen from its own eye, with the eye as origin; or NULL */
    Color color;             /* of the tinted parts */
    double scale;
} Model;

/* A part of a character that can be struck. */
typedef struct {
    Name name;
    int bone;
    Capsule capsule; /* in the bone's frame, before the model's scale */
    double factor;
} Hurtbox;

enum { MOST_HURTBOXES = MOST_BODY_PARTS };
enum { MOST_WEAPONS = 64, MOST_TRAITS = 64 }; /* that one actor has */

typedef struct {
    Name name;
    Name initial_state; /* or NULL */
    Name brain;         /* or NULL */
    Name team;          /* or NULL */
    Name locomotion;    /* the clip that it shows until a state picks one */
    double health;
    const WeaponType *const *weapons;
    int weapon_count;
    const Name *traits;
    int trait_count;
    Behaviour unarmed_action;
    const struct cJSON *data; /* an object */
    double movement[MOVEMENT_COUNT];
    double max_drop; /* of "navigation", as is the next */
    bool can_jump;
    Model model;
    const Hurtbox *hurtboxes;
    int hurtbox_count;
    double hurtbox_reach;       /* none is ever further than this from its feet */
    const double *bone_reaches; /* the same for each bone, before the scale; or NULL */
} Character;

static inline bool character_has_trait(const Character *character, Name trait) {
    for (int i = 0; i < character->trait_count; i++)
        if (character->traits[i] == trait)
            return true;
    return false;
}
