/* What the `update_camera` handlers are given, and may edit. */
#pragma once
#include "base/maths/vec3.h"

typedef struct {
    Vec3 pivot; /* where the third-person arm starts */
    double yaw, pitch;
    double arm_length, shoulder;
    double field_of_view; /* horizontal, at 16:9 */
    double sensitivity;   /* a factor on how fast the player turns */
    double blend;         /* seconds in which a change closes most of the way; 0 cuts */
    bool first_person, through_walls;
    bool has_position, has_look_at;
    Vec3 position, look_at;
} CameraShot;
