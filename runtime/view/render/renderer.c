#include "view/render/renderer.h"
#include "view/gpu/shader.h"
#include <stdlib.h>

#define NEAR_SHADOW_RADIUS 900.0
#define FAR_SHADOW_RADIUS 5400.0
#define SHADOW_DEPTH 20000.0 /* on each side of the camera, along the light */

/* The Scene block of shaders/scene.glsl. */
typedef struct {
    float view_projection[16], sun_projection[16];
    float camera_position[3], shadow_texel;
    float camera_forward[3], slope_x;
    float camera_right[3], slope_y;
    float camera_up[3], shadow_step;
    float sun_direction[4], far_shadow[4];
    SceneLight light;
} SceneBlock;

/* A square of the world, seen along the light. */
typedef struct {
    Vec3 center;
    double radius;
    float projection[16];
} Cascade;

struct Renderer {
    GLuint sky_program, empty_layout, scene_buffer;
    GLuint shadow_map, shadow_framebuffer;
    int shadow_size;
    Camera sun;
    bool has_sun;
    SceneLight light;
};

static void create_shadow_map(Renderer *renderer) {
    glGenTextures(1, &renderer->shadow_map);
    glActiveTexture(GL_TEXTURE0 + SHADER_SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D, renderer->shadow_map);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT16, 2 * renderer->shadow_size,
                 renderer->shadow_size, 0, GL_DEPTH_COMPONENT, GL_UNSIGNED_SHORT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);
    glGenFramebuffers(1, &renderer->shadow_framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, renderer->shadow_map,
                           0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
}

Renderer *renderer_create(bool fine) {
    Renderer *renderer = memory_alloc(sizeof *renderer);
    renderer->shadow_size = fine ? 2048 : 1024;
    renderer->sky_program = shader_load("sky");
    glGenVertexArrays(1, &renderer->empty_layout);
    glGenBuffers(1, &renderer->scene_buffer);
    create_shadow_map(renderer);
    return renderer;
}

void renderer_destroy(Renderer *renderer) {
    glDeleteProgram(renderer->sky_program);
    glDeleteVertexArrays(1, &renderer->empty_layout);
    glDeleteBuffers(1, &renderer->scene_buffer);
    glDeleteFramebuffers(1, &renderer->shadow_framebuffer);
    glDeleteTextures(1, &renderer->shadow_map);
    free(renderer);
}

void renderer_light(Renderer *renderer, const World *world, const Camera *camera, double blend) {
    const Lighting *lighting = &world->level->lighting;
    Quat rotation = quat_from_angles(lighting->sun_pitch, lighting->sun_yaw, 0);
    renderer->sun = camera_make((Transform){.rotation = rotation}, 90, 1);
    renderer->has_sun = lighting->sun_strength > 0;
    renderer->light = lights_gather(world, camera, blend);
}

static void put_vector(float *target, int stride, Vec3 vector) {
    target[0] = (float)vector.x;
    target[stride] = (float)vector.y;
    target[2 * stride] = (float)vector.z;
}

/* It moves by whole texels and never turns, so the edges of shadows keep still. */
static Cascade cascade_for(const Renderer *renderer, const Camera *camera, double radius) {
    Cascade cascade = {vec3_add_scaled(camera->position, camera->forward, radius * 0.6),
                       .radius = radius};
    const Vec3 axes[2] = {renderer->sun.right, renderer->sun.up};
    double texel = 2 * radius / renderer->shadow_size;
    for (int row = 0; row < 2; row++) {
        double middle = round(vec3_dot(cascade.center, axes[row]) / texel) * texel;
        put_vector(&cascade.projection[row], 4, vec3_scale(axes[row], 1 / radius));
        cascade.projection[12 + row] = (vec3_dot(camera->position, axes[row]) - middle) / radius;
    }
    put_vector(&cascade.projection[2], 4, vec3_scale(renderer->sun.forward, 1 / SHADOW_DEPTH));
    cascade.projection[15] = 1;
    return cascade;
}

static SceneBlock scene_for(const Renderer *renderer, const Camera *camera,
                            const Cascade cascades[2]) {
    SceneBlock scene = {.shadow_texel = 2 * cascades[0].radius / renderer->shadow_size,
                        .shadow_step = 1.0 / renderer->shadow_size,
                        .slope_x = camera->slope_x,
                        .slope_y = camera->slope_y,
                        .light = renderer->light};
    memcpy(scene.sun_projection, cascades[0].projection, sizeof scene.sun_projection);
    put_vector(scene.camera_position, 1, camera->position);
    put_vector(scene.camera_forward, 1, camera->forward);
    put_vector(scene.camera_right, 1, camera->right);
    put_vector(scene.camera_up, 1, camera->up);
    put_vector(scene.sun_direction, 1, vec3_scale(renderer->sun.forward, -1));
    float scale = scene.far_shadow[2] = cascades[0].radius / cascades[1].radius;
    for (int i = 0; i < 2; i++)
        scene.far_shadow[i] =
            cascades[1].projection[12 + i] - cascades[0].projection[12 + i] * scale;
    return scene;
}

static void set_scene(const Renderer *renderer, SceneBlock *scene, const float projection[16]) {
    memcpy(scene->view_projection, projection, sizeof scene->view_projection);
    glBindBufferBase(GL_UNIFORM_BUFFER, SHADER_SCENE_BINDING, renderer->scene_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *scene, scene, GL_STREAM_DRAW);
}

static void draw_shadows(const Renderer *renderer, SceneBlock *scene, const Cascade cascades[2],
                         Scenery *scenery, Parts *parts) {
    glBindFramebuffer(GL_FRAMEBUFFER, renderer->shadow_framebuffer);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_CLAMP);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(1, 2);
    for (int i = 0; i < 2; i++) {
        int size = renderer->shadow_size;
        glViewport(i * size, 0, size, size);
        set_scene(renderer, scene, cascades[i].projection);
        scenery_draw_shadows(scenery, cascades[i].center, renderer->sun.forward,
                             cascades[i].radius * sqrt(2));
        parts_draw_shadows(parts, i == 1);
    }
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_CLAMP);
}

static void draw_opaque(const Renderer *renderer, const Camera *camera, Scenery *scenery,
                        Parts *parts) {
    /* Squeezed against the near plane, a gun cannot sink into a wall, yet is still drawn where
       effects expect it. */
    glDepthRange(0, IN_FRONT_DEPTH);
    parts_draw(parts, LAYER_IN_FRONT);
    glDepthRange(0, 1);
    parts_draw(parts, LAYER_WORLD);
    scenery_draw(scenery, camera, false);
    glDisable(GL_CULL_FACE);
    glUseProgram(renderer->sky_program);
    glBindVertexArray(renderer->empty_layout);
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glEnable(GL_CULL_FACE);
}

static void draw_see_through(const Camera *camera, Scenery *scenery, Parts *parts) {
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    scenery_draw(scenery, camera, true);
    glDepthMask(GL_TRUE);
    parts_draw(parts, LAYER_FADED);
    glDisable(GL_BLEND);
}

void renderer_draw(Renderer *renderer, const Picture *picture, const Camera *camera,
                   Scenery *scenery, Parts *parts) {
    const Cascade cascades[2] = {cascade_for(renderer, camera, NEAR_SHADOW_RADIUS),
                                 cascade_for(renderer, camera, FAR_SHADOW_RADIUS)};
    SceneBlock scene = scene_for(renderer, camera, cascades);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glEnable(GL_CULL_FACE);
    glFrontFace(GL_CW); /* the world is left-handed */
    if (renderer->has_sun)
        draw_shadows(renderer, &scene, cascades, scenery, parts);

    picture_bind(picture);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    set_scene(renderer, &scene, camera->view_projection);
    draw_opaque(renderer, camera, scenery, parts);
    draw_see_through(camera, scenery, parts);
    glDisable(GL_CULL_FACE);
}
