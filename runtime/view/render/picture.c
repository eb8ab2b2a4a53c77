#include "view/render/picture.h"
#include "base/memory.h"
#include "base/text.h"
#include "platform/files/files.h"
#include <errno.h>
#include <stb/stb_image_write.h>
#include <stdlib.h>

enum { SAMPLES = 4, JPEG_QUALITY = 85 };

static void attach(const Picture *picture, int index, GLenum point, GLenum format, int samples) {
    glBindRenderbuffer(GL_RENDERBUFFER, picture->storage[index]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, picture->width,
                                     picture->height);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, point, GL_RENDERBUFFER, picture->storage[index]);
}

void picture_fit(Picture *picture, int width, int height, bool anti_aliased) {
    if (picture->width == width && picture->height == height)
        return;
    picture_free(picture);
    *picture = (Picture){.width = width, .height = height};
    int samples = anti_aliased ? SAMPLES : 0;
    glGenRenderbuffers(COUNT_OF(picture->storage), picture->storage);
    glGenFramebuffers(1, &picture->drawn);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->drawn);
    attach(picture, 0, GL_COLOR_ATTACHMENT0, GL_RGB8, samples);
    attach(picture, 1, GL_DEPTH_ATTACHMENT, GL_DEPTH_COMPONENT24, samples);
    if (!anti_aliased)
        return;
    glGenFramebuffers(1, &picture->resolved);
    glBindFramebuffer(GL_FRAMEBUFFER, picture->resolved);
    attach(picture, 2, GL_COLOR_ATTACHMENT0, GL_RGB8, 0);
}

void picture_free(Picture *picture) {
    glDeleteFramebuffers(1, &picture->drawn);
    glDeleteFramebuffers(1, &picture->resolved);
    glDeleteRenderbuffers(COUNT_OF(picture->storage), picture->storage);
    *picture = (Picture){0};
}

void picture_bind(const Picture *picture) {
    glBindFramebuffer(GL_FRAMEBUFFER, picture->drawn);
    glViewport(0, 0, picture->width, picture->height);
}

static void copy_to(const Picture *picture, GLuint framebuffer, int bottom, int width, int height) {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    glBlitFramebuffer(0, 0, picture->width, picture->height, 0, bottom, width, bottom + height,
                      GL_COLOR_BUFFER_BIT, width == picture->width ? GL_NEAREST : GL_LINEAR);
}

static void bind_for_reading(const Picture *picture) {
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->drawn);
    if (!picture->resolved)
        return;
    copy_to(picture, picture->resolved, 0, picture->width, picture->height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, picture->resolved);
}

void picture_show(const Picture *picture, int bottom, int width, int height) {
    bind_for_reading(picture);
    copy_to(picture, 0, bottom, width, height);
}

static void gather(void *png, void *bytes, int size) {
    bytes_add(png, bytes, (size_t)size);
}

char *picture_pixels(const Picture *picture) {
    size_t pitch = (size_t)picture->width * 3;
    char *pixels = memory_alloc(pitch * picture->height);
    bind_for_reading(picture);
    /* OpenGL's rows run upward. */
    for (int row = 0; row < picture->height; row++)
        glReadPixels(0, picture->height - 1 - row, picture->width, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     pixels + row * pitch);
    return pixels;
}

Bytes picture_jpeg(const Picture *picture) {
    char *pixels = picture_pixels(picture);
    Bytes jpeg = {0};
    stbi_write_jpg_to_func(gather, &jpeg, picture->width, picture->height, 3, pixels, JPEG_QUALITY);
    free(pixels);
    return jpeg;
}

bool picture_save(const Picture *picture, const char *path, char **error) {
    char *pixels = picture_pixels(picture);
    /* Through memory, so that a failed write leaves an earlier file whole. */
    Bytes png = {0};
    bool saved =
        stbi_write_png_to_func(gather, &png, picture->width, picture->height, 3, pixels, 0) &&
        file_write(path, png.data, png.size);
    if (!saved)
        *error = text_format("%s: cannot save the screenshot: %s", path, strerror(errno));
    free(png.data);
    free(pixels);
    return saved;
}
