/* A level's solids on the graphics card, in clusters of neighbours that are culled together. */
#pragma once
#include "content/kinds/content.h"
#include "view/stage/camera.h"

typedef struct Scenery Scenery;

Scenery *scenery_create(bool fine);
void scenery_destroy(Scenery *scenery);

/* Makes it show this level, which costs nothing if it already does. */
void scenery_update(Scenery *scenery, const Content *content, const Level *level);

/* Draws either the opaque solids or the see-through ones. */
void scenery_draw(Scenery *scenery, const Camera *camera, bool see_through);

/* Draws the depth of opaque solids within `radius` of the line through `center` along `light`. */
void scenery_draw_shadows(Scenery *scenery, Vec3 center, Vec3 light, double radius);
