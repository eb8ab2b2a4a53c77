#include "view/render/parts.h"
#include "base/memory.h"
#include "view/gpu/shader.h"
#include "view/render/part_mesh.h"
#include "view/render/skins.h"
#include <stdlib.h>

/* Out of sight and further than this, a part's shadow is unlikely to be seen either. */
#define SHADOW_REACH 1500.0

/* As shaders/part.glsl reads it. */
typedef struct {
    float center[3], flash;
    float rotation[4];
    float core[3], shine;
    float rounding[3], glow;
    Color color;
    float cut[4];
} PartInstance;

typedef LIST(PartInstance) PartBatch;

struct Parts {
    GLuint program, depth_program, buffer;
    PartMesh meshes[PART_SHAPE_COUNT][DETAIL_COUNT];
    PartBatch batches[LAYER_COUNT][PART_SHAPE_COUNT][DETAIL_COUNT];
    Skins *skins;
    Camera camera;
};

Parts *parts_create(bool fine) {
    Parts *parts = memory_alloc(sizeof *parts);
    parts->program = shader_load_lit("part", fine);
    parts->depth_program = shader_load_depth("part");
    parts->skins = skins_create(fine);
    glGenBuffers(1, &parts->buffer);
    for (int shape = 0; shape < PART_SHAPE_COUNT; shape++)
        for (int detail = 0; detail < DETAIL_COUNT; detail++) {
            parts->meshes[shape][detail] = part_mesh_create(shape, detail);
            glBindVertexArray(parts->meshes[shape][detail].layout);
            glBindBuffer(GL_ARRAY_BUFFER, parts->buffer);
            shader_feed(2, (int[]){4, 4, 4, 4, 4, 4}, 6, 0, 1);
        }
    return parts;
}

void parts_destroy(Parts *parts) {
    for (int shape = 0; shape < PART_SHAPE_COUNT; shape++)
        for (int detail = 0; detail < DETAIL_COUNT; detail++) {
            part_mesh_destroy(&parts->meshes[shape][detail]);
            for (int layer = 0; layer < LAYER_COUNT; layer++)
                free(parts->batches[layer][shape][detail].items);
        }
    glDeleteBuffers(1, &parts->buffer);
    glDeleteProgram(parts->program);
    glDeleteProgram(parts->depth_program);
    skins_destroy(parts->skins);
    free(parts);
}

void parts_begin(Parts *parts, const Camera *camera) {
    parts->camera = *camera;
    skins_begin(parts->skins, camera);
    for (int layer = 0; layer < LAYER_COUNT; layer++)
        for (int shape = 0; shape < PART_SHAPE_COUNT; shape++)
            for (int detail = 0; detail < DETAIL_COUNT; detail++)
                parts->batches[layer][shape][detail].count = 0;
}

static Color color_of(const Part *part, const Look *look) {
    Color color = part->tinted ? look->tint : part->color, dye = look->dye;
    float shade = part->tinted ? 1 : fmaxf(color.r, fmaxf(color.g, color.b));
    if (dye.a > 0)
        color = (Color){dye.r * shade, dye.g * shade, dye.b * shade, dye.a * color.a};
    return color_faded(color, look->opacity);
}

static PartInstance instance_of(const Part *part, Vec3 center, Quat rotation, Vec3 half,
                                const Look *look) {
    Vec3 rounding = part_mesh_rounding(part->shape, half), core = vec3_sub(half, rounding);
    return (PartInstance){{center.x, center.y, center.z},
                          look->flash,
                          {rotation.x, rotation.y, rotation.z, rotation.w},
                          {core.x, core.y, core.z},
                          part->shine,
                          {rounding.x, rounding.y, rounding.z},
                          part->glow,
                          .color = color_of(part, look)};
}

void parts_add(Parts *parts, const Part *part, Transform frame, const Look *look) {
    Vec3 center = transform_point(frame, vec3_scale(part->place.position, look->scale));
    Vec3 half = vec3_scale(part->size, look->scale / 2);
    Vec3 offset = vec3_sub(center, parts->camera.position);
    double radius = vec3_length(half), distance = vec3_length(offset);
    double units_per_centimetre = camera_focal_length(&parts->camera) / distance;
    Layer layer = look->layer;
    if (layer == LAYER_WORLD && !camera_sees(&parts->camera, center, radius))
        layer = LAYER_SHADOW_ONLY;
    if (!(radius * units_per_centimetre > 0.5) ||
        (layer == LAYER_SHADOW_ONLY && distance > SHADOW_REACH))
        return;

    PartInstance instance =
        instance_of(part, offset, quat_mul(frame.rotation, part->place.rotation), half, look);
    cut_plane(look->cut, &parts->camera, instance.cut);
    if (layer == LAYER_WORLD && instance.color.a < 1)
        layer = LAYER_FADED;
    double girth = greater(half.x, half.y) * units_per_centimetre;
    int detail = girth > 18 ? 0 : girth > 4 ? 1 : 2;
    list_push(&parts->batches[layer][part->shape][detail], instance);
}

void parts_add_prop(Parts *parts, const Prop *prop, Transform frame, const Look *look) {
    for (int i = 0; i < prop->part_count; i++)
        parts_add(parts, &prop->parts[i], frame, look);
    if (prop->skin)
        skins_add(parts->skins, prop->skin, frame, NULL, look, (Color){0});
}

Skins *parts_skins(Parts *parts) {
    return parts->skins;
}

static void draw_layer(Parts *parts, Layer layer, int finest) {
    glEnable(GL_CLIP_DISTANCE0);
    glBindBuffer(GL_ARRAY_BUFFER, parts->buffer);
    for (int shape = 0; shape < PART_SHAPE_COUNT; shape++)
        for (int detail = 0; detail < DETAIL_COUNT; detail++) {
            const PartBatch *batch = &parts->batches[layer][shape][detail];
            const PartMesh *mesh = &parts->meshes[shape][detail > finest ? detail : finest];
            if (!batch->count)
                continue;
            glBufferData(GL_ARRAY_BUFFER, batch->count * (GLsizeiptr)sizeof(PartInstance),
                         batch->items, GL_STREAM_DRAW);
            glBindVertexArray(mesh->layout);
            glDrawElementsInstanced(GL_TRIANGLES, mesh->index_count, GL_UNSIGNED_SHORT, NULL,
                                    batch->count);
        }
    glDisable(GL_CLIP_DISTANCE0);
}

void parts_draw_shadows(Parts *parts, bool coarse) {
    glUseProgram(parts->depth_program);
    for (int layer = 0; layer < LAYER_IN_FRONT; layer++)
        draw_layer(parts, layer, coarse ? 2 : 1);
    skins_draw_shadows(parts->skins);
}

static void draw_lit(Parts *parts, Layer layer) {
    glUseProgram(parts->program);
    glUniform1i(glGetUniformLocation(parts->program, "in_front"), layer == LAYER_IN_FRONT);
    draw_layer(parts, layer, 0);
    skins_draw(parts->skins, layer);
}

void parts_draw(Parts *parts, Layer layer) {
    if (layer == LAYER_FADED) {
        /* Depth first, so that a fading figure shows its surface and not its insides. */
        glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
        draw_lit(parts, layer);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    }
    draw_lit(parts, layer);
}
