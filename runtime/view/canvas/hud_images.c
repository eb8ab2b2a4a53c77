#include "view/canvas/hud_images.h"
#include "base/text.h"
#include "content/rig/skin.h"
#include <epoxy/gl.h>
#include <stdlib.h>

enum { KEPT_FRAMES = 3600 };

/* Colours are multiplied by their alpha, or unseen pixels would bleed into an edge. */
static GLuint send(const Texture *picture) {
    size_t size = (size_t)picture->width * (size_t)picture->height * 4;
    uint8_t *pixels = memory_alloc(size);
    for (size_t i = 0; i < size; i++)
        pixels[i] =
            (uint8_t)(picture->pixels[i] * (i % 4 == 3 ? 255 : picture->pixels[i | 3]) / 255);
    GLuint texture;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, picture->width, picture->height, 0, GL_RGBA,
                 GL_UNSIGNED_BYTE, pixels);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    free(pixels);
    return texture;
}

static GLuint decode(HudImages *images, const Source *file) {
    char *failure;
    IsolatedJob *job = texture_decode(file, &failure);
    if (job) {
        GLuint texture = send(isolated_result(job));
        isolated_destroy(job);
        return texture;
    }
    free(images->trouble);
    images->trouble = text_format("%s: cannot show this image: %s", file->path, failure);
    free(failure);
    return send(&(Texture){.width = 1, .height = 1, .pixels = (uint8_t[]){255, 0, 220, 255}});
}

unsigned hud_images_texture(HudImages *images, const Source *file) {
    for (int i = 0; i < images->kept.count; i++) {
        KeptImage *image = &images->kept.items[i];
        if (image->hash == file->hash) {
            image->idle_frames = 0;
            return image->texture;
        }
    }
    KeptImage image = {file->hash, .texture = decode(images, file)};
    list_push(&images->kept, image);
    return image.texture;
}

void hud_images_age(HudImages *images) {
    for (int i = images->kept.count - 1; i >= 0; i--) {
        if (++images->kept.items[i].idle_frames > KEPT_FRAMES) {
            glDeleteTextures(1, &images->kept.items[i].texture);
            list_remove(&images->kept, i);
        }
    }
}

void hud_images_free(HudImages *images) {
    for (int i = 0; i < images->kept.count; i++)
        glDeleteTextures(1, &images->kept.items[i].texture);
    free(images->kept.items);
    free(images->trouble);
    *images = (HudImages){0};
}
