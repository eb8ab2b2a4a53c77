/* An allowance for painting. Without one, a script could pile up a few thousand things that each
   fill the picture, and make a frame take minutes. */
#pragma once
#include "view/stage/camera.h"

enum { MOST_OVERDRAW = 100 }; /* in whole pictures */

/* Adds to `*spent` the share of the picture that a quad covers. False, and the quad is not to be
   drawn, if the allowance was already used up. `to_clip` is by columns; the corners go around. */
bool overdraw_spend(double *spent, const float to_clip[16], const Vec3 corners[4]);

/* Likewise for a box, roughly: as if its largest face were turned to the camera. */
bool overdraw_spend_box(double *spent, const Camera *camera, Vec3 center, Vec3 size);
