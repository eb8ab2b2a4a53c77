/* The part of an entity that moves under its own power. sim/movement/ moves it. */
#pragma once
#include "content/kinds/character.h"

/* Only flying is chosen; the ground decides between the others. */
typedef enum { MODE_WALKING, MODE_FALLING, MODE_FLYING } MovementMode;

typedef struct {
    Vec3 velocity;
    Vec3 wish;    /* what scripts asked for this tick */
    Vec3 stride;  /* the level velocity that it would have if no wall were in the way */
    Vec3 carried; /* by root motion this tick */
    bool on_ground;
    bool resting;             /* solids hold it where it stands, so its footing needs no new look */
    bool was_carried;         /* so its velocity does not move it this tick */
    bool carry_sets_velocity; /* its velocity is that of root motion, and ends with it */

    bool can_move, use_control_rotation;
    int chosen_mode; /* a MovementMode */
    double numbers[MOVEMENT_COUNT];
} Walker;
