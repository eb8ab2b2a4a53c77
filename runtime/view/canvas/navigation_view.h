/* The mesh that the game last found a path on, and its links, drawn over the picture. */
#pragma once
#include "sim/world/world.h"
#include "view/canvas/canvas.h"
#include "view/stage/camera.h"

/* Only what is near and in sight, so that floors do not show through each other. */
void navigation_view_draw(const World *world, Canvas *canvas, const Camera *camera);
