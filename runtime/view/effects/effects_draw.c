/* Effects test depth and never write it, so those that overlap blend in a fixed order and cannot
   flicker. */
#include "view/effects/effects_private.h"
#include "view/gpu/shader.h"

static void prepare_drawing(Effects *effects) {
    effects->program = shader_load("effects");
    glGenVertexArrays(1, &effects->vertex_array);
    glGenBuffers(1, &effects->buffer);
    glBindVertexArray(effects->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, effects->buffer);
    shader_feed(0, (int[]){3, 4, 4}, 3, 0, 0);
}

void effects_release_drawing(Effects *effects) {
    if (!effects->program)
        return;
    glDeleteProgram(effects->program);
    glDeleteVertexArrays(1, &effects->vertex_array);
    glDeleteBuffers(1, &effects->buffer);
}

void effects_draw(Effects *effects, const World *world, const Viewer *viewer, const Camera *camera,
                  double blend) {
    if (!effects->program)
        prepare_drawing(effects);
    effects_build_mesh(effects, world, viewer, camera, blend);
    const EffectMesh *mesh = &effects->mesh;
    if (!mesh->vertices.count)
        return;
    glUseProgram(effects->program);
    glBindVertexArray(effects->vertex_array);
    glBindBuffer(GL_ARRAY_BUFFER, effects->buffer);
    glBufferData(GL_ARRAY_BUFFER, mesh->vertices.count * (GLsizeiptr)sizeof(EffectVertex),
                 mesh->vertices.items, GL_STREAM_DRAW);

    glDepthMask(GL_FALSE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -4);
    glEnable(GL_DEPTH_TEST);
    glDrawArrays(GL_TRIANGLES, 0, mesh->first_in_front);
    glDepthRange(0, IN_FRONT_DEPTH);
    glDrawArrays(GL_TRIANGLES, mesh->first_in_front, mesh->vertices.count - mesh->first_in_front);

    glDepthRange(0, 1);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_BLEND);
    glDepthMask(GL_TRUE);
}
