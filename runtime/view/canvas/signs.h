/* A level's signs: boards of text that stand in the world and turn to the camera. */
#pragma once
#include "content/kinds/level.h"
#include "view/canvas/canvas.h"
#include "view/stage/camera.h"

/* Call between canvas_begin and canvas_end; it leaves the canvas in the world. */
void signs_draw(Canvas *canvas, const Level *level, const Camera *camera);
