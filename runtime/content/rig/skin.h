/* A model file as content shows it: on a character, as a prop or as a solid. */
#pragma once
#include "base/maths/color.h"
#include "content/import/asset.h"

enum { MOST_TEXTURE_SIDE = 8192 };

typedef struct {
    Hash hash;
    int width, height;
    const uint8_t *pixels; /* sRGB and alpha, from the top row down */
} Texture;

typedef struct Skin {
    const Asset *asset;
    /* For each material. NULL if it has no texture, and also if its texture is missing. */
    const Texture *const *textures;
    const bool *hidden; /* for each piece */
    Box box;            /* about the pieces that show, at rest, before `scale` */
    int triangle_count; /* of those */
    double scale;
    Color tint; /* multiplies its colours, unless its alpha is 0 */
} Skin;

/* Decodes a PNG, JPEG, TGA or BMP file. The job's result is a Texture. NULL if that fails,
   with the reason in `*failure` for the caller to free. */
IsolatedJob *texture_decode(const Source *file, char **failure);
