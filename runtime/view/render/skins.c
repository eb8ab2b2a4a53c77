#include "view/render/skins.h"
#include "view/gpu/shader.h"
#include "view/render/skin_store.h"
#include <stdlib.h>

#define SHADOW_REACH 3000.0 /* out of sight and further than this, a piece casts no shadow */
enum { JOINTS_UNIT = 2 };

/* The least alpha of a blended material that is drawn at all, and that casts a shadow. */
#define FAINTEST_BLEND 0.02F
#define FAINTEST_SHADOW 0.5F

/* A joint's place about the camera, as three rows of a matrix. */
typedef struct {
    float rows[3][4];
} JointRows;

/* The uniforms of shaders/skin.glsl. */
typedef struct {
    GLuint program;
    GLint first_joint, is_rigid, has_texture, is_plain, blends, paint, tint, cutoff, finish, glow,
        cut;
} Program;

typedef struct {
    Layer layer;
    bool casts_shadow, is_rigid, has_rim_light;
    bool is_plain; /* it leaves out the colours of its material and vertices */
    const Material *material;
    GLuint layout, texture;
    GLint first_vertex, first_joint, index_count;
    size_t first_index;
    Color tint;
    float shine, flash, cut[4];
} Draw;

struct Skins {
    bool fine, joints_are_sent;
    Program lit, depth, depth_with_holes;
    GLuint joint_buffer, joint_texture;
    SkinStore store;
    LIST(JointRows) joints;
    LIST(Draw) draws;
    Camera camera;
};

Skins *skins_create(bool fine) {
    Skins *skins = memory_alloc(sizeof *skins);
    skins->fine = fine;
    return skins;
}

void skins_destroy(Skins *skins) {
    glDeleteProgram(skins->lit.program);
    glDeleteProgram(skins->depth.program);
    glDeleteProgram(skins->depth_with_holes.program);
    glDeleteBuffers(1, &skins->joint_buffer);
    glDeleteTextures(1, &skins->joint_texture);
    skin_store_free(&skins->store);
    free(skins->joints.items);
    free(skins->draws.items);
    free(skins);
}

void skins_begin(Skins *skins, const Camera *camera) {
    skins->camera = *camera;
    skins->joints.count = skins->draws.count = 0;
    skins->joints_are_sent = false;
    skin_store_advance(&skins->store);
}

static void add_joints(Skins *skins, const Skin *skin, const Piece *piece, Transform frame,
                       const Pose *pose, double scale) {
    frame.position = vec3_sub(frame.position, skins->camera.position);
    double size = scale * skin->scale;
    for (const Joint *joint = piece->joints; joint < piece->joints + piece->joint_count; joint++) {
        Transform bone = pose ? pose->bones[joint->bone] : skin->asset->bones[joint->bone].place;
        bone.position = vec3_scale(bone.position, pose ? scale : size);
        Affine a = affine_mul(affine_from(transform_mul(frame, bone), (Vec3){size, size, size}),
                              joint->bind);
        list_push(&skins->joints, (JointRows){{{a.x.x, a.y.x, a.z.x, a.origin.x},
                                               {a.x.y, a.y.y, a.z.y, a.origin.y},
                                               {a.x.z, a.y.z, a.z.z, a.origin.z}}});
    }
}

static void dress(Skins *skins, Draw *draw, const Skin *skin, int index, Color paint, Color dye) {
    static const Material blank = {.color = {1, 1, 1, 1}};
    const Material *material = &skin->asset->materials[index];
    bool lacks_texture = material->texture && !skin->textures[index];
    draw->is_plain = paint.a > 0 || lacks_texture;
    draw->material = draw->is_plain ? &blank : material;
    draw->shine = material->shine;
    draw->tint = paint.a > 0 ? paint : skin->tint.a > 0 ? skin->tint : (Color){1, 1, 1, 1};
    if (dye.a > 0)
        draw->tint = (Color){draw->tint.r * dye.r, draw->tint.g * dye.g, draw->tint.b * dye.b,
                             draw->tint.a * dye.a};
    if (material->texture && paint.a == 0)
        draw->texture = skin_store_texture(&skins->store, skin->textures[index]);
    bool is_see_through = draw->tint.a < 1 || (draw->material->blends && material->color[3] < 1);
    draw->casts_shadow = !is_see_through && draw->layer != LAYER_IN_FRONT;
}

/* The layer of a piece at rest, or LAYER_COUNT if nothing of it can be seen. */
static Layer layer_of(const Camera *camera, const Piece *piece, Transform frame, double size,
                      Layer layer) {
    Vec3 center = transform_point(frame, vec3_scale(box_center(piece->box), size));
    double radius = vec3_length(box_size(piece->box)) * size / 2;
    if (layer != LAYER_WORLD || camera_sees(camera, center, radius))
        return layer;
    return vec3_distance(center, camera->position) - radius < SHADOW_REACH ? LAYER_SHADOW_ONLY
                                                                           : LAYER_COUNT;
}

void skins_add(Skins *skins, const Skin *skin, Transform frame, const Pose *pose, const Look *look,
               Color paint) {
    Stored stored = skin_store_asset(&skins->store, skin->asset);
    for (int i = 0; i < skin->asset->piece_count; i++) {
        const Piece *piece = &skin->asset->pieces[i];
        Layer layer =
            pose ? look->layer
                 : layer_of(&skins->camera, piece, frame, look->scale * skin->scale, look->layer);
        if (skin->hidden[i] || layer == LAYER_COUNT)
            continue;
        Draw draw = {layer,
                     .is_rigid = piece->joint_count == 1,
                     .layout = stored.layout,
                     .first_vertex = stored.first_vertices[i],
                     .first_joint = skins->joints.count,
                     .index_count = piece->index_count,
                     .first_index = stored.first_indices[i],
                     .flash = look->flash,
                     .has_rim_light = pose != NULL};
        dress(skins, &draw, skin, piece->material, paint, look->dye);
        cut_plane(look->cut, &skins->camera, draw.cut);
        draw.tint.a *= (float)look->opacity;
        if (layer == LAYER_WORLD && (draw.tint.a < 1 || draw.material->blends))
            draw.layer = LAYER_FADED;
        add_joints(skins, skin, piece, frame, pose, look->scale);
        list_push(&skins->draws, draw);
    }
}

static Program program_of(GLuint program) {
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "joints"), JOINTS_UNIT);
    return (Program){program,
                     glGetUniformLocation(program, "first_joint"),
                     glGetUniformLocation(program, "is_rigid"),
                     glGetUniformLocation(program, "has_texture"),
                     glGetUniformLocation(program, "is_plain"),
                     glGetUniformLocation(program, "blends"),
                     glGetUniformLocation(program, "paint"),
                     glGetUniformLocation(program, "tint"),
                     glGetUniformLocation(program, "cutoff"),
                     glGetUniformLocation(program, "finish"),
                     glGetUniformLocation(program, "glow"),
                     glGetUniformLocation(program, "cut")};
}

static void prepare(Skins *skins) {
    if (!skins->lit.program) {
        skins->lit = program_of(shader_load_lit("skin", skins->fine));
        skins->depth = program_of(shader_load_depth("skin"));
        skins->depth_with_holes = program_of(shader_load_pair("skin", "skin_holes"));
        glGenBuffers(1, &skins->joint_buffer);
        glGenTextures(1, &skins->joint_texture);
    }
    if (skins->joints_are_sent)
        return;
    glBindBuffer(GL_TEXTURE_BUFFER, skins->joint_buffer);
    glBufferData(GL_TEXTURE_BUFFER, skins->joints.count * sizeof(JointRows), skins->joints.items,
                 GL_STREAM_DRAW);
    glActiveTexture(GL_TEXTURE0 + JOINTS_UNIT);
    glBindTexture(GL_TEXTURE_BUFFER, skins->joint_texture);
    glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, skins->joint_buffer);
    glActiveTexture(GL_TEXTURE0);
    skins->joints_are_sent = true;
}

static void draw_piece(const Program *program, const Draw *draw, float cutoff) {
    const Material *material = draw->material;
    glUniform1i(program->first_joint, draw->first_joint);
    glUniform1i(program->is_rigid, draw->is_rigid);
    glUniform1i(program->has_texture, draw->texture != 0);
    glUniform1i(program->is_plain, draw->is_plain);
    glUniform1i(program->blends, material->blends);
    glUniform4fv(program->paint, 1, material->color);
    glUniform4f(program->tint, draw->tint.r, draw->tint.g, draw->tint.b, draw->tint.a);
    glUniform1f(program->cutoff, cutoff);
    glUniform4f(program->finish, draw->shine, draw->flash, draw->has_rim_light,
                draw->layer == LAYER_IN_FRONT);
    glUniform1f(program->glow, material->is_unlit);
    glUniform4fv(program->cut, 1, draw->cut);
    skin_store_bind(draw->texture, material->sampling);
    glBindVertexArray(draw->layout);
    size_t offset = draw->first_index * sizeof(uint32_t);
    glDrawElementsBaseVertex(GL_TRIANGLES, draw->index_count, GL_UNSIGNED_INT,
                             (const void *)offset, // NOLINT(performance-no-int-to-ptr)
                             draw->first_vertex);
}

/* Both sides of a triangle show, as both stop a trace. LAYER_COUNT draws shadows. */
static void draw_layer(Skins *skins, Layer layer) {
    if (skins->draws.count == 0)
        return;
    prepare(skins);
    bool is_shadow = layer == LAYER_COUNT;
    const Program *in_use = NULL;
    glDisable(GL_CULL_FACE);
    glEnable(GL_CLIP_DISTANCE0);
    for (const Draw *draw = skins->draws.items; draw < skins->draws.items + skins->draws.count;
         draw++) {
        if (is_shadow ? !draw->casts_shadow : draw->layer != layer)
            continue;
        float faintest = is_shadow ? FAINTEST_SHADOW : FAINTEST_BLEND;
        float cutoff = draw->material->blends ? faintest : draw->material->cutoff;
        const Program *program = !is_shadow   ? &skins->lit
                                 : cutoff > 0 ? &skins->depth_with_holes
                                              : &skins->depth;
        if (program != in_use)
            glUseProgram((in_use = program)->program);
        draw_piece(program, draw, cutoff);
    }
    glDisable(GL_CLIP_DISTANCE0);
    glEnable(GL_CULL_FACE);
}

void skins_draw_shadows(Skins *skins) {
    draw_layer(skins, LAYER_COUNT);
}

void skins_draw(Skins *skins, Layer layer) {
    draw_layer(skins, layer);
}
