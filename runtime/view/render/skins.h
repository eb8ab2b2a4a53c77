/* The meshes of model files, queued afresh for each frame beside the parts of view/render/parts.h.
   Vertices and textures go to the graphics card when first shown, and stay there by their hash, so
   a reload sends only what changed. A game with no models pays nothing. */
#pragma once
#include "content/rig/skin.h"
#include "view/render/parts.h"

typedef struct Skins Skins;

Skins *skins_create(bool fine);
void skins_destroy(Skins *skins);

/* Empties the queue. */
void skins_begin(Skins *skins, const Camera *camera);

/* Queues a skin whose origin is at `frame`, in a resolved pose or with NULL at rest. `paint`
   replaces its materials unless its alpha is 0. */
void skins_add(Skins *skins, const Skin *skin, Transform frame, const Pose *pose, const Look *look,
               Color paint);

/* Each draws what is queued: into a shadow map, or one layer into the picture. */
void skins_draw_shadows(Skins *skins);
void skins_draw(Skins *skins, Layer layer);
