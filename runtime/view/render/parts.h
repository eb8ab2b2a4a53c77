/* Lit, shadowed plain shapes, queued afresh for each frame and drawn with a call for each shape. */
#pragma once
#include "content/rig/rig.h"
#include "view/stage/camera.h"

typedef struct Parts Parts;

typedef enum {
    LAYER_WORLD,
    LAYER_FADED,       /* what is queued for the world and is see-through */
    LAYER_SHADOW_ONLY, /* the body that a first-person camera is in */
    LAYER_IN_FRONT,    /* first-person arms: over all the world, and casting no shadow */
    LAYER_COUNT
} Layer;

/* LAYER_IN_FRONT is drawn into the depths from 0 to this. */
#define IN_FRONT_DEPTH 0.05

/* Nothing is drawn behind the plane through `point` that faces `normal`. All zero cuts nothing. */
typedef struct {
    Vec3 point, normal;
} Cut;

/* As a shader takes it: a point relative to the camera is kept if its dot product with this is not
   negative. */
static inline void cut_plane(Cut cut, const Camera *camera, float plane[4]) {
    plane[0] = (float)cut.normal.x;
    plane[1] = (float)cut.normal.y;
    plane[2] = (float)cut.normal.z;
    plane[3] = (float)vec3_dot(cut.normal, vec3_sub(camera->position, cut.point));
}

/* How a group of parts is shown. Start from LOOK_PLAIN. */
typedef struct {
    double scale;   /* of each part's size and place */
    Color tint;     /* for the tinted parts */
    double flash;   /* toward white, from 0 to 1 */
    double opacity; /* from 0 to 1 */
    Layer layer;
    Cut cut;
    /* Unless its alpha is 0: the tinted parts are this colour, the others as dark a shade of it as
       they were, and a model file's colours are multiplied by it. Its alpha is an opacity. */
    Color dye;
} Look;

#define LOOK_PLAIN ((Look){.scale = 1, .tint = {1, 1, 1, 1}, .opacity = 1})

Parts *parts_create(bool fine);
void parts_destroy(Parts *parts);

/* Empties the queue. */
void parts_begin(Parts *parts, const Camera *camera);

/* Each queues a thing in `frame`, which is in the world. */
void parts_add(Parts *parts, const Part *part, Transform frame, const Look *look);
void parts_add_prop(Parts *parts, const Prop *prop, Transform frame, const Look *look);

/* The queue of model files' meshes, which is emptied and drawn along with this one. */
struct Skins *parts_skins(Parts *parts);

/* Each draws what is queued: into a shadow map, or one layer into the picture. */
void parts_draw_shadows(Parts *parts, bool coarse);
void parts_draw(Parts *parts, Layer layer);
