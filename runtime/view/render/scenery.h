/* Ruled boxes and ramps. A level's stay on the graphics card, in clusters of neighbours that are
   culled together; those of objects are loose, and are queued afresh for each frame. */
#pragma once
#include "content/kinds/content.h"
#include "view/stage/camera.h"

typedef struct Scenery Scenery;

Scenery *scenery_create(bool fine);
void scenery_destroy(Scenery *scenery);

/* Makes it show this level, which costs nothing if it already does, and nothing loose. */
void scenery_update(Scenery *scenery, const Content *content, const Level *level);

/* Queues a box or a ramp that is given in `frame`, which is upright. Its ruling moves with it, and
   meets the level's when the frame is at `home`. */
void scenery_add(Scenery *scenery, const Content *content, const Solid *solid, Transform frame,
                 Transform home);

/* Draws either the opaque solids or the see-through ones. */
void scenery_draw(Scenery *scenery, const Camera *camera, bool see_through);

/* Draws the depth of opaque solids within `radius` of the line through `center` along `light`. */
void scenery_draw_shadows(Scenery *scenery, Vec3 center, Vec3 light, double radius);
