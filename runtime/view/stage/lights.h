/* The light of one frame: a level's lighting as the shaders take it, and the point lights that are
   worth drawing. It keeps nothing between frames, so it follows a save, a rewind or a load. */
#pragma once
#include "sim/world/world.h"
#include "view/stage/camera.h"

enum { MOST_LIGHTS_SHOWN = 16 };

/* The end of the Scene block of shaders/scene.glsl, which says what each member is. */
typedef struct {
    float sun_light[4], sky_light[4], ground_light[4], rim_light[4];
    float sun_tint[4], sky_tint[4];
    float sky_top[4], sky_horizon[4], sky_bottom[4];
    float fog_color[3], fog_depth;
    int32_t light_count, padding[3];
    struct {
        float position[3], radius, light[4];
    } lights[MOST_LIGHTS_SHOWN];
} SceneLight;

/* Of the lights whose reach is nearest the camera, it takes those that the camera can see. One dims
   before another takes its place. `blend` is as for object_place. */
SceneLight lights_gather(const World *world, const Camera *camera, double blend);

/* Where it is in the world. False if it is out. */
bool light_place(const World *world, const PointLight *light, double blend, Vec3 *position);
