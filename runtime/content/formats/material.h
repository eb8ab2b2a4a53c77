/* What the view can show of a model's material. */
#pragma once
#include "base/hash.h"
#include "base/maths/maths.h"
#include <stdbool.h>

typedef enum { WRAP_REPEAT, WRAP_CLAMP, WRAP_MIRROR } Wrap;

/* How a texture is looked up. All zero repeats it smoothly. */
typedef struct {
    Wrap wraps[2];              /* across, and down */
    bool sharp_near, sharp_far; /* takes the nearest texel when it is enlarged, or shrunk */
    bool has_no_mipmaps;
} Sampling;

/* Its alpha is that of its colour, times its texture's, times the vertex's. */
typedef struct {
    const char *name;
    float color[4]; /* linear */
    float shine;
    bool is_unlit;
    bool blends;         /* it is as see-through as its alpha says */
    float cutoff;        /* it has holes where its alpha is below this */
    const char *texture; /* the file that it asks for, or NULL */
    Sampling sampling;
    const void *image; /* the bytes of a texture file that is within the model, or NULL */
    size_t image_size;
    Hash image_hash;
} Material;

static inline float material_shine(float metallic, float roughness) {
    return clamp((1 - roughness) * (0.3 + 0.7 * metallic), 0, 1);
}
