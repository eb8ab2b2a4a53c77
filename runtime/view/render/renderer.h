/* The passes of the lit world: shadows, solids and parts, sky, and what is see-through. */
#pragma once
#include "view/render/parts.h"
#include "view/render/picture.h"
#include "view/render/scenery.h"
#include "view/stage/lights.h"

typedef struct Renderer Renderer;

/* Without `fine`, shadows are coarser, for a processor that has to draw them itself. */
Renderer *renderer_create(bool fine);
void renderer_destroy(Renderer *renderer);

/* Call it before each renderer_draw, with the same camera. */
void renderer_light(Renderer *renderer, const World *world, const Camera *camera, double blend);

/* Starts `picture` afresh and draws on it. Leaves it bound, with the Scene uniforms set, the depth
   test on, and blending and culling off. */
void renderer_draw(Renderer *renderer, const Picture *picture, const Camera *camera,
                   Scenery *scenery, Parts *parts);
