/* An allowance for blended drawing. Every blended shape is painted in full, so without one a few
   thousand large ones would make a frame take minutes. */
#pragma once
#include "base/vec3.h"

enum { MOST_OVERDRAW = 100 }; /* in whole pictures */

/* Adds to `*spent` the share of the picture that a quad covers. False, and the quad is not to be
   drawn, if the allowance was already used up. `to_clip` is by columns; the corners go around. */
bool overdraw_spend(double *spent, const float to_clip[16], const Vec3 corners[4]);
