#include "view/stage/lights.h"
#include "view/stage/stage.h"
#include <stdlib.h>

/* A light is in full once its reach is this much nearer than that of the first one left out. */
#define FADE_DISTANCE 300.0

static const Vec3 NOON_SUN = {0.88, 0.77, 0.60}, NOON_ABOVE = {0.30, 0.35, 0.44},
                  NOON_BELOW = {0.22, 0.20, 0.175};
static const Vec3 NOON_TOP = {0.27, 0.48, 0.80}, NOON_HORIZON = {0.80, 0.86, 0.92},
                  NOON_BOTTOM = {0.50, 0.56, 0.64};

static bool is_given(Color color) {
    return color_packed(color) != 0;
}

static Vec3 shown_or(Color color, Vec3 fallback) {
    return is_given(color) ? (Vec3){color.r, color.g, color.b} : fallback;
}

/* As to_linear in shaders/scene.glsl. */
static double linear(double srgb) {
    return srgb * (srgb * (srgb * 0.305306 + 0.682171) + 0.012523);
}

static Vec3 light_or(Color color, Vec3 fallback, double strength) {
    Vec3 light = {linear(color.r), linear(color.g), linear(color.b)};
    return vec3_scale(is_given(color) ? light : fallback, strength);
}

/* `color`, changed as `from` was to give `to`. */
static Vec3 changed_alike(Vec3 color, Vec3 from, Vec3 to) {
    return (Vec3){color.x * to.x / from.x, color.y * to.y / from.y, color.z * to.z / from.z};
}

static void put(float target[3], Vec3 vector) {
    target[0] = (float)vector.x;
    target[1] = (float)vector.y;
    target[2] = (float)vector.z;
}

static void put_lighting(SceneLight *scene, const Lighting *lighting) {
    Vec3 sun = light_or(lighting->sun_color, NOON_SUN, lighting->sun_strength);
    Vec3 above = light_or(lighting->ambient_above, NOON_ABOVE, lighting->ambient_strength);
    Vec3 horizon = shown_or(lighting->sky_horizon, NOON_HORIZON);
    put(scene->sun_light, sun);
    put(scene->sky_light, above);
    put(scene->ground_light,
        light_or(lighting->ambient_below, NOON_BELOW, lighting->ambient_strength));
    put(scene->rim_light, light_or(lighting->rim_color, NOON_ABOVE, lighting->rim_strength));
    put(scene->sun_tint, changed_alike((Vec3){1, 1, 1}, NOON_SUN, sun));
    put(scene->sky_tint, changed_alike((Vec3){1, 1, 1}, NOON_ABOVE, above));
    put(scene->sky_top, shown_or(lighting->sky_top, NOON_TOP));
    put(scene->sky_horizon, horizon);
    put(scene->sky_bottom,
        shown_or(lighting->sky_bottom, changed_alike(NOON_BOTTOM, NOON_HORIZON, horizon)));
    put(scene->fog_color, shown_or(lighting->fog_color, horizon));
    scene->fog_depth = (float)(2 * lighting->fog_distance);
}

typedef struct {
    const PointLight *light;
    Vec3 position;
    double gap; /* from the camera to the edge of its reach; negative within */
} PlacedLight;

static int compare_gaps(const void *left, const void *right) {
    const PlacedLight *a = left, *b = right;
    return a->gap != b->gap ? (a->gap < b->gap ? -1 : 1) : (int)(a->light - b->light);
}

bool light_place(const World *world, const PointLight *light, double blend, Vec3 *position) {
    const Object *object = light->object ? object_named(world, light->object) : NULL;
    *position =
        object ? transform_point(object_place(object, blend), light->position) : light->position;
    return light->strength > 0 && (!light->object || (object && stage_shows(&object->entity)));
}

/* From 0 to 1, and out of step with its neighbours. */
static double flame(int index, double seconds) {
    return 0.5 + 0.25 * sin_degrees(seconds * 360 * 1.9 + index * 137) +
           0.15 * sin_degrees(seconds * 360 * 5.3 + index * 71) +
           0.1 * sin_degrees(seconds * 360 * 11.7 + index * 223);
}

SceneLight lights_gather(const World *world, const Camera *camera, double blend) {
    const Level *level = world->level;
    SceneLight scene = {0};
    put_lighting(&scene, &level->lighting);

    PlacedLight placed[MOST_LIGHTS];
    int count = 0;
    for (int i = 0; i < level->light_count; i++) {
        const PointLight *light = &level->lights[i];
        Vec3 position;
        if (light_place(world, light, blend, &position))
            placed[count++] = (PlacedLight){
                light, position, vec3_distance(position, camera->position) - light->radius};
    }
    qsort(placed, (size_t)count, sizeof *placed, compare_gaps);
    double cut = count > MOST_LIGHTS_SHOWN ? placed[MOST_LIGHTS_SHOWN].gap : INFINITY;
    for (int i = 0; i < count && i < MOST_LIGHTS_SHOWN; i++) {
        const PointLight *light = placed[i].light;
        if (!camera_sees(camera, placed[i].position, light->radius))
            continue;
        double share = lesser((cut - placed[i].gap) / FADE_DISTANCE, 1);
        share *= 1 - light->flicker *
                         flame((int)(light - level->lights), world->clock.now * TICK_SECONDS);
        int slot = scene.light_count++;
        put(scene.lights[slot].position, vec3_sub(placed[i].position, camera->position));
        scene.lights[slot].radius = (float)light->radius;
        put(scene.lights[slot].light, light_or(light->color, (Vec3){0}, light->strength * share));
    }
    return scene;
}
