/* Puts what the game's `draw_hud` handlers draw on the canvas. */
#pragma once
#include "script/presentation/presentation.h"
#include "view/canvas/canvas.h"
#include "view/canvas/hud_images.h"
#include "view/stage/camera.h"

/* Call between canvas_begin and canvas_end. The caller fills in the screen's `blend`, `help` (F1),
   `debug` (F3), `aim` and `events`; the rest comes from the canvas and the camera. */
void hud_draw(Canvas *canvas, HudImages *images, const Camera *camera, HudScreen screen,
              Presentation *presentation, const World *world, const Viewer *viewer);
