/* Programs from runtime/view/shaders/NAME.glsl. One file holds both stages, under `#ifdef VERTEX`
   and `#ifdef FRAGMENT`. Before it come the #version line and shaders/scene.glsl, whose uniforms
   (the camera, the sun) are set for the whole frame. Shaders write display colours: sRGB. */
#pragma once
#include <epoxy/gl.h>

enum { SHADER_SCENE_BINDING = 0, SHADER_SHADOW_UNIT = 1 };

/* Release it with glDeleteProgram. A shader that does not compile ends the process, with the
   driver's message. */
GLuint shader_load(const char *name);
