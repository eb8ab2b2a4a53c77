#include "view/gpu/shader.h"
#include "base/memory.h"
#include "base/sources/embedded.h"
#include "base/text.h"
#include <stdio.h>
#include <stdlib.h>

static const char *shader_text(const char *name) {
    char *path = text_format("view/shaders/%s.glsl", name);
    const char *text = embedded_find(path)->bytes;
    free(path);
    return text;
}

static void attach_stage(GLuint program, GLenum stage, const char *name, bool fine) {
    bool is_vertex = stage == GL_VERTEX_SHADER;
    const char *pieces[] = {"#version 330 core\n",
                            is_vertex ? "#define VERTEX\n" : "#define FRAGMENT\n",
                            fine ? "" : "#define COARSE\n",
                            shader_text("scene"),
                            "#line 1\n",
                            shader_text(name)};
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, COUNT_OF(pieces), pieces, NULL);
    glCompileShader(shader);
    GLint compiled;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (!compiled) {
        char message[2048];
        glGetShaderInfoLog(shader, sizeof message, NULL, message);
        fprintf(stderr, "%s.glsl: %s\n", name, message);
    }
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

static GLuint link_stages(const char *name, const char *fragment_name, bool fine) {
    GLuint program = glCreateProgram();
    attach_stage(program, GL_VERTEX_SHADER, name, fine);
    attach_stage(program, GL_FRAGMENT_SHADER, fragment_name, fine);
    glLinkProgram(program);
    GLint linked;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (!linked) {
        char message[2048];
        glGetProgramInfoLog(program, sizeof message, NULL, message);
        fprintf(stderr, "riposte: the graphics driver refused %s.glsl: %s\n", name, message);
        exit(1);
    }
    GLuint scene = glGetUniformBlockIndex(program, "Scene");
    if (scene != GL_INVALID_INDEX)
        glUniformBlockBinding(program, scene, SHADER_SCENE_BINDING);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "shadow_map"), SHADER_SHADOW_UNIT);
    return program;
}

GLuint shader_load(const char *name) {
    return link_stages(name, name, true);
}

GLuint shader_load_lit(const char *name, bool fine) {
    return link_stages(name, name, fine);
}

GLuint shader_load_depth(const char *name) {
    return link_stages(name, "depth", true);
}

GLuint shader_load_pair(const char *name, const char *fragment_name) {
    return link_stages(name, fragment_name, true);
}

void shader_feed(GLuint first, const int *widths, int count, size_t offset, GLuint divisor) {
    GLsizei stride = 0;
    for (int i = 0; i < count; i++)
        stride += widths[i] * (GLsizei)sizeof(float);
    for (int i = 0; i < count; i++) {
        glEnableVertexAttribArray(first + i);
        /* NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer. */
        glVertexAttribPointer(first + i, widths[i], GL_FLOAT, GL_FALSE, stride, (void *)offset);
        glVertexAttribDivisor(first + i, divisor);
        offset += widths[i] * sizeof(float);
    }
}
