/* What the graphics card holds of model files. */
#pragma once
#include "content/rig/skin.h"
#include <epoxy/gl.h>

typedef struct {
    Hash hash;
    int64_t last_frame; /* on which it was asked for */
    GLuint texture;
    GLuint layout, buffers[2];
    /* By piece: where its vertices and its indices start. */
    GLint *first_vertices;
    size_t *first_indices;
} Stored;

/* All zero is empty. */
typedef struct {
    LIST(Stored) items;
    int64_t frame;
} SkinStore;

/* Each sends the thing if it is not there yet. */
Stored skin_store_asset(SkinStore *store, const Asset *asset);

/* NULL gives the checks that stand for a missing texture. */
GLuint skin_store_texture(SkinStore *store, const Texture *texture);

/* Binds one of those, or 0, for a material. Several may look the same texture up differently. */
void skin_store_bind(GLuint texture, Sampling sampling);

/* Starts a frame, and drops what has not been asked for in a long while. */
void skin_store_advance(SkinStore *store);
void skin_store_free(SkinStore *store);
