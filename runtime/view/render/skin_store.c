#include "view/render/skin_store.h"
#include <stdlib.h>

enum { KEPT_FRAMES = 3600, CHECKS = 16, CHECKER_SIDE = 128 };

static Stored *find(SkinStore *store, Hash hash) {
    for (int i = 0; i < store->items.count; i++)
        if (store->items.items[i].hash == hash) {
            store->items.items[i].last_frame = store->frame;
            return &store->items.items[i];
        }
    return NULL;
}

static void describe_vertices(void) {
    static const struct {
        GLint width;
        GLenum type;
        bool is_share;
        size_t offset;
    } attributes[] = {{3, GL_FLOAT, false, offsetof(Vertex, position)},
                      {3, GL_FLOAT, false, offsetof(Vertex, normal)},
                      {2, GL_FLOAT, false, offsetof(Vertex, uv)},
                      {4, GL_UNSIGNED_BYTE, true, offsetof(Vertex, color)},
                      {4, GL_UNSIGNED_BYTE, false, offsetof(Vertex, joints)},
                      {4, GL_UNSIGNED_BYTE, true, offsetof(Vertex, weights)}};
    for (int i = 0; i < COUNT_OF(attributes); i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(
            i, attributes[i].width, attributes[i].type, attributes[i].is_share, sizeof(Vertex),
            (const void *)attributes[i].offset); // NOLINT(performance-no-int-to-ptr)
    }
}

static void send_asset(Stored *stored, const Asset *asset) {
    size_t room = (size_t)asset->piece_count + 1;
    GLint *vertices = stored->first_vertices = memory_alloc(room * sizeof *vertices);
    size_t *indices = stored->first_indices = memory_alloc(room * sizeof *indices);
    for (int i = 0; i < asset->piece_count; i++) {
        vertices[i + 1] = vertices[i] + asset->pieces[i].vertex_count;
        indices[i + 1] = indices[i] + (size_t)asset->pieces[i].index_count;
    }
    glGenVertexArrays(1, &stored->layout);
    glGenBuffers(2, stored->buffers);
    glBindVertexArray(stored->layout);
    glBindBuffer(GL_ARRAY_BUFFER, stored->buffers[0]);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, stored->buffers[1]);
    glBufferData(GL_ARRAY_BUFFER, vertices[room - 1] * sizeof(Vertex), NULL, GL_STATIC_DRAW);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, indices[room - 1] * sizeof(uint32_t), NULL,
                 GL_STATIC_DRAW);
    for (int i = 0; i < asset->piece_count; i++) {
        const Piece *piece = &asset->pieces[i];
        glBufferSubData(GL_ARRAY_BUFFER, vertices[i] * sizeof(Vertex),
                        piece->vertex_count * sizeof(Vertex), piece->vertices);
        glBufferSubData(GL_ELEMENT_ARRAY_BUFFER, indices[i] * sizeof(uint32_t),
                        piece->index_count * sizeof(uint32_t), piece->indices);
    }
    describe_vertices();
    glBindVertexArray(0);
}

Stored skin_store_asset(SkinStore *store, const Asset *asset) {
    const Stored *found = find(store, asset->hash);
    if (found)
        return *found;
    Stored stored = {.hash = asset->hash, .last_frame = store->frame};
    send_asset(&stored, asset);
    list_push(&store->items, stored);
    return stored;
}

static void send_checker(void) {
    static const uint8_t colors[2][4] = {{255, 0, 220, 255}, {30, 30, 30, 255}};
    uint8_t pixels[CHECKER_SIDE][CHECKER_SIDE][4];
    for (int y = 0; y < CHECKER_SIDE; y++)
        for (int x = 0; x < CHECKER_SIDE; x++)
            memcpy(pixels[y][x],
                   colors[(x * CHECKS / CHECKER_SIDE + y * CHECKS / CHECKER_SIDE) % 2], 4);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, CHECKER_SIDE, CHECKER_SIDE, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
}

GLuint skin_store_texture(SkinStore *store, const Texture *texture) {
    Hash hash = texture ? texture->hash : 0;
    const Stored *found = find(store, hash);
    if (found)
        return found->texture;
    Stored stored = {.hash = hash, .last_frame = store->frame};
    glGenTextures(1, &stored.texture);
    glBindTexture(GL_TEXTURE_2D, stored.texture);
    if (texture)
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, texture->width, texture->height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, texture->pixels);
    else
        send_checker();
    glGenerateMipmap(GL_TEXTURE_2D);
    list_push(&store->items, stored);
    return stored.texture;
}

void skin_store_bind(GLuint texture, Sampling sampling) {
    static const GLint wraps[] = {[WRAP_REPEAT] = GL_REPEAT,
                                  [WRAP_CLAMP] = GL_CLAMP_TO_EDGE,
                                  [WRAP_MIRROR] = GL_MIRRORED_REPEAT};
    static const GLint filters[2][2] = {{GL_LINEAR_MIPMAP_NEAREST, GL_NEAREST_MIPMAP_NEAREST},
                                        {GL_LINEAR, GL_NEAREST}};
    glBindTexture(GL_TEXTURE_2D, texture);
    if (!texture)
        return;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, wraps[sampling.wraps[0]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, wraps[sampling.wraps[1]]);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER,
                    sampling.sharp_near ? GL_NEAREST : GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                    filters[sampling.has_no_mipmaps][sampling.sharp_far]);
}

static void drop(Stored *stored) {
    glDeleteTextures(1, &stored->texture);
    glDeleteVertexArrays(1, &stored->layout);
    glDeleteBuffers(2, stored->buffers);
    free(stored->first_vertices);
    free(stored->first_indices);
}

void skin_store_advance(SkinStore *store) {
    store->frame++;
    for (int i = store->items.count - 1; i >= 0; i--)
        if (store->items.items[i].last_frame < store->frame - KEPT_FRAMES) {
            drop(&store->items.items[i]);
            list_remove(&store->items, i);
        }
}

void skin_store_free(SkinStore *store) {
    for (int i = 0; i < store->items.count; i++)
        drop(&store->items.items[i]);
    free(store->items.items);
    *store = (SkinStore){0};
}
