/* The image that a frame is drawn into, on its way to the window or to a file. */
#pragma once
#include "base/bytes.h"
#include <epoxy/gl.h>
#include <stdbool.h>

/* All zero is empty. */
typedef struct {
    int width, height;
    GLuint drawn, resolved; /* framebuffers; `resolved` is 0 without anti-aliasing */
    GLuint storage[3];
} Picture;

/* Makes it this size, unless it is. */
void picture_fit(Picture *picture, int width, int height, bool anti_aliased);
void picture_free(Picture *picture);

/* Makes it what is drawn on. */
void picture_bind(const Picture *picture);

/* Stretches it over a part of the window's back buffer, in pixels from the bottom left, and makes
   that buffer what is drawn on. */
void picture_show(const Picture *picture, int bottom, int width, int height);

/* RGB from the top row down, for the caller to free. */
char *picture_pixels(const Picture *picture);

/* For the caller to free. */
Bytes picture_jpeg(const Picture *picture);

/* As a PNG. False, with `*error` the caller's to free. */
bool picture_save(const Picture *picture, const char *path, char **error);
