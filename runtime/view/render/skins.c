#include "view/render/skins.h"
#include "view/render/shader.h"
#include "view/render/skin_store.h"
#include <stdlib.h>

#define SHADOW_REACH 3000.0 /* out of sight and further than this, a piece casts no shadow */
enum { JOINTS_UNIT = 2 };

/* A joint's place about the camera, as three rows of a matrix. */
typedef struct {
    float rows[3][4];
} JointRows;

/* The uniforms of shaders/skin.glsl. */
typedef struct {
    GLuint program;
    GLint first_joint, is_rigid, paint, finish, texturing;
} Program;

typedef enum {
    TEXTURING_NONE,
    TEXTURING_SOLID,
    TEXTURING_CUT,
    TEXTURING_BLENDED,
    TEXTURING_MISSING,
    TEXTURING_PAINTED
} Texturing;

typedef struct {
    Layer layer;
    bool casts_shadow, is_rigid;
    GLuint layout, texture;
    Texturing texturing;
    GLint first_vertex, first_joint, index_count;
    size_t first_index;
    float paint[4];  /* linear */
    float finish[4]; /* shine, flash, rim light, and whether it is in front */
} Draw;

struct Skins {
    bool fine, joints_are_sent;
    Program lit, depth;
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

static void dress(Skins *skins, Draw *draw, const Skin *skin, int index, Color paint) {
    const Material *material = &skin->asset->materials[index];
    memcpy(draw->paint, material->color, sizeof draw->paint);
    draw->finish[0] = material->shine;
    if (paint.a > 0) {
        memcpy(draw->paint, &paint, sizeof draw->paint);
        draw->texturing = TEXTURING_PAINTED;
    } else if (material->texture) {
        draw->texture = skin_store_texture(&skins->store, skin->textures[index]);
        draw->texturing = !skin->textures[index] ? TEXTURING_MISSING
                          : material->blends     ? TEXTURING_BLENDED
                          : material->cuts       ? TEXTURING_CUT
                                                 : TEXTURING_SOLID;
    }
    draw->casts_shadow = draw->paint[3] >= 1 && draw->layer != LAYER_IN_FRONT;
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
                     .finish = {0, look->flash, pose != NULL, layer == LAYER_IN_FRONT}};
        dress(skins, &draw, skin, piece->material, paint);
        draw.paint[3] *= (float)look->opacity;
        if (layer == LAYER_WORLD && (draw.paint[3] < 1 || draw.texturing == TEXTURING_BLENDED))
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
                     glGetUniformLocation(program, "paint"),
                     glGetUniformLocation(program, "finish"),
                     glGetUniformLocation(program, "texturing")};
}

static void prepare(Skins *skins) {
    if (!skins->lit.program) {
        skins->lit = program_of(shader_load_lit("skin", skins->fine));
        skins->depth = program_of(shader_load_depth("skin"));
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

/* Both sides of a triangle show, as both stop a trace. LAYER_COUNT draws shadows. */
static void draw_layer(Skins *skins, Layer layer) {
    if (skins->draws.count == 0)
        return;
    prepare(skins);
    const Program *program = layer == LAYER_COUNT ? &skins->depth : &skins->lit;
    glUseProgram(program->program);
    glDisable(GL_CULL_FACE);
    for (const Draw *draw = skins->draws.items; draw < skins->draws.items + skins->draws.count;
         draw++) {
        if (layer == LAYER_COUNT ? !draw->casts_shadow : draw->layer != layer)
            continue;
        glUniform1i(program->first_joint, draw->first_joint);
        glUniform1i(program->is_rigid, draw->is_rigid);
        glUniform1i(program->texturing, draw->texturing);
        glUniform4fv(program->paint, 1, draw->paint);
        glUniform4fv(program->finish, 1, draw->finish);
        glBindTexture(GL_TEXTURE_2D, draw->texture);
        glBindVertexArray(draw->layout);
        size_t offset = draw->first_index * sizeof(uint32_t);
        glDrawElementsBaseVertex(GL_TRIANGLES, draw->index_count, GL_UNSIGNED_INT,
                                 (const void *)offset, // NOLINT(performance-no-int-to-ptr)
                                 draw->first_vertex);
    }
    glEnable(GL_CULL_FACE);
}

void skins_draw_shadows(Skins *skins) {
    draw_layer(skins, LAYER_COUNT);
}

void skins_draw(Skins *skins, Layer layer) {
    draw_layer(skins, layer);
}
