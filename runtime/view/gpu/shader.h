/* Programs from runtime/view/shaders/NAME.glsl. One file holds both stages, under `#ifdef VERTEX`
   and `#ifdef FRAGMENT`. Before it come the #version line and shaders/scene.glsl, whose uniforms
   (the camera, the sun) are set for the whole frame. Shaders write display colours: sRGB. */
#pragma once
#include <epoxy/gl.h>
#include <stdbool.h>

enum { SHADER_SCENE_BINDING = 0, SHADER_SHADOW_UNIT = 1 };

/* Release it with glDeleteProgram. A shader that does not compile ends the process, with the
   driver's message. */
GLuint shader_load(const char *name);

/* Without `fine` it is compiled with COARSE defined, for cheaper light. */
GLuint shader_load_lit(const char *name, bool fine);

/* The same vertex stage, drawing depth alone. */
GLuint shader_load_depth(const char *name);

/* The vertex stage of one file with the fragment stage of another. */
GLuint shader_load_pair(const char *name, const char *fragment_name);

/* Feeds attributes `first` onward from records of floats, `widths[i]` to each attribute, that start
   `offset` bytes into the bound array buffer. `divisor` is 1 for a record to each instance. */
void shader_feed(GLuint first, const int *widths, int count, size_t offset, GLuint divisor);
