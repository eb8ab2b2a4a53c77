#include "content/rig/skin.h"
#include <stb/stb_image.h>
#include <stdlib.h>

typedef struct {
    const uint8_t *bytes;
    int size;
    int position;
    bool ran_out; /* stb fills in what a TGA or BMP lacks, and does not say so */
} EncodedPicture;

static int picture_read(void *context, char *target, int count) {
    EncodedPicture *picture = context;
    int given = (int)lesser(count, picture->size - picture->position);
    memcpy(target, picture->bytes + picture->position, (size_t)given);
    picture->position += given;
    picture->ran_out |= count > 0 && given == 0;
    return given;
}

static void picture_skip(void *context, int count) {
    EncodedPicture *picture = context;
    picture->position = (int)clamp((double)picture->position + count, 0, picture->size);
}

static int picture_is_over(void *context) {
    const EncodedPicture *picture = context;
    return picture->position == picture->size;
}

static const void *decode(IsolatedJob *job, const Source *file) {
    static const stbi_io_callbacks reader = {picture_read, picture_skip, picture_is_over};
    EncodedPicture picture = {(const uint8_t *)file->bytes, .size = (int)file->size};
    int width = 0, height = 0, channels;
    stbi_info_from_memory(picture.bytes, picture.size, &width, &height, &channels);
    /* A BMP whose top row comes first has a negative height. */
    if (labs(width) > MOST_TEXTURE_SIDE || labs(height) > MOST_TEXTURE_SIDE)
        isolated_fail(job, "it is %ld by %ld, but the limit is %d a side", labs(width),
                      labs(height), MOST_TEXTURE_SIDE);
    const uint8_t *pixels =
        stbi_load_from_callbacks(&reader, &picture, &width, &height, &channels, 4);
    size_t size = (size_t)width * height * 4;
    if (!pixels || size == 0 || picture.ran_out)
        isolated_fail(job, "it is cut short, damaged or not a PNG, JPEG, TGA or BMP picture");
    Texture *texture = isolated_alloc(job, 1, sizeof *texture);
    *texture =
        (Texture){file->hash, width, height, memcpy(isolated_alloc(job, size, 1), pixels, size)};
    return texture;
}

static void relocate(const IsolatedJob *job, void *texture) {
    isolated_relocate(job, &((Texture *)texture)->pixels);
}

ISOLATED_READER(TEXTURE_READER, decode, relocate)

IsolatedJob *texture_decode(const Source *file, char **failure) {
    return isolated_run(&TEXTURE_READER, (IsolatedInput){.file = file}, failure);
}
