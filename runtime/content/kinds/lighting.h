/* How a level is lit: its `lighting` and `lights`. Only the view reads them. */
#pragma once
#include "base/maths/color.h"
#include "base/maths/vec3.h"
#include "base/names.h"

/* A colour that is all zero was left out, and is that of noon. */
typedef struct {
    double sun_yaw, sun_pitch; /* the way that its light travels */
    Color sun_color, sky_top, sky_horizon, sky_bottom;
    Color ambient_above, ambient_below, rim_color, fog_color;
    double sun_strength, ambient_strength, rim_strength;
    double fog_distance;
} Lighting;

typedef struct {
    Vec3 position; /* in the object's frame, if it has one */
    Name object;   /* the name of the object that carries it, or NULL */
    Color color;
    double strength, radius, flicker;
} PointLight;
