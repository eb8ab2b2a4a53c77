/* The part of an entity that moves under its own power. sim/movement/ moves it. */
#pragma once
#include "content/kinds/character.h"
#include "sim/data/value.h"

/* Only flying is chosen; the ground decides between the others. */
typedef enum { MODE_WALKING, MODE_FALLING, MODE_FLYING } MovementMode;

enum { MOST_CARRIED_ACTORS = 4 };

typedef struct {
    Vec3 velocity;
    Vec3 wish;           /* what scripts asked for this tick */
    Vec3 stride;         /* the level velocity that it would have if no wall were in the way */
    Vec3 montage_travel; /* by root motion this tick */
    bool on_ground;
    bool resting;          /* solids hold it where it stands, so its footing needs no new look */
    bool moved_by_montage; /* so its velocity does not move it this tick */
    bool montage_sets_velocity; /* its velocity is that of root motion, and ends with it */

    bool can_move, use_control_rotation;
    int chosen_mode; /* a MovementMode */
    EntityId floor;  /* the object that it stands on, or has just left; or 0 */
    int carried_count;
    struct Grip *grip; /* by which another actor carries it; or NULL */
    double numbers[MOVEMENT_COUNT];

    VolumeCache near_solids;
    EntityIds triggers; /* the objects whose triggers it is in, by id */
    VolumeCache near_triggers;

    Quat grip_rotation; /* how its grip turns it */
    ActorId carried[MOST_CARRIED_ACTORS];
} Walker;
