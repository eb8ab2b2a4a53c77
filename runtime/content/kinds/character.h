/* Characters: content/characters/NAME.json. */
#pragma once
#include "content/kinds/weapon.h"

/* The keys of "movement". A script can write or override each on an actor, within the same range.
 */
typedef enum {
    MOVEMENT_MAX_SPEED,
    MOVEMENT_ACCELERATION,
    MOVEMENT_BRAKING,
    MOVEMENT_AIR_CONTROL, /* the share of the acceleration that works in the air */
    MOVEMENT_GRAVITY,
    MOVEMENT_JUMP_SPEED,
    MOVEMENT_MAX_FALL_SPEED,
    MOVEMENT_TURN_RATE,
    MOVEMENT_STEP_HEIGHT,
    MOVEMENT_MAX_SLOPE,
    MOVEMENT_CAPSULE_RADIUS,
    MOVEMENT_CAPSULE_HEIGHT,
    MOVEMENT_EYE_HEIGHT,
    MOVEMENT_COUNT
} MovementNumber;

typedef struct {
    const char *key; /* "max_speed" */
    double least, most;
} MovementRange;

MovementRange movement_range(MovementNumber number);

typedef struct {
    const Rig *rig;          /* "skeleton", or NULL for an actor drawn as its capsule */
    const Rig *first_person; /* the arms seen from its own eye, with the eye as origin; or NULL */
    Color color;             /* of the tinted parts */
    double scale;
} Model;

typedef struct {
    Name name;
    Name initial_state; /* or NULL */
    Name brain;         /* or NULL */
    Name team;          /* or NULL */
    Name locomotion;    /* the clip that it shows until a state picks one */
    double health;
    const WeaponType *const *weapons;
    int weapon_count;
    Behaviour unarmed_action;
    const struct cJSON *data; /* an object */
    double movement[MOVEMENT_COUNT];
    Model model;
} Character;
