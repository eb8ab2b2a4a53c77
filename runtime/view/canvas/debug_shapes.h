/* The debug view's outlines of what can be struck, entered or found by name. */
#pragma once
#include "view/canvas/canvas.h"
#include "view/stage/camera.h"
#include "view/stage/stage.h"

/* Near the camera: hurtboxes, the solids and triggers of objects, and the level's markers. */
void debug_shapes_draw(const Stage *stage, const World *world, Canvas *canvas,
                       const Camera *camera);
