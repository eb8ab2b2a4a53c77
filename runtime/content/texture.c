#include "content/skin.h"
#include <stb/stb_image.h>

typedef struct {
    const void *bytes;
    int size;
    Hash hash;
} Picture;

static const void *decode(Parcel *parcel, const void *context) {
    const Picture *picture = context;
    int width = 0, height = 0, channels;
    stbi_info_from_memory(picture->bytes, picture->size, &width, &height, &channels);
    if (width > MOST_TEXTURE_SIDE || height > MOST_TEXTURE_SIDE)
        parcel_fail(parcel, "it is %d by %d, but the limit is %d a side", width, height,
                    MOST_TEXTURE_SIDE);
    const uint8_t *pixels =
        stbi_load_from_memory(picture->bytes, picture->size, &width, &height, &channels, 4);
    if (!pixels)
        parcel_fail(parcel, "it is cut short, damaged or not a PNG, JPEG, TGA or BMP picture");
    size_t size = (size_t)width * height * 4;
    Texture *texture = parcel_alloc(parcel, 1, sizeof *texture);
    *texture = (Texture){picture->hash, width, height,
                         memcpy(parcel_alloc(parcel, size, 1), pixels, size)};
    return texture;
}

Parcel *texture_decode(const void *bytes, size_t size, Hash hash, char **failure) {
    return parcel_make(decode, &(Picture){bytes, (int)size, hash}, failure);
}
