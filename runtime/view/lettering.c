#include "view/lettering.h"

enum { KEPT_FRAMES = 120, ROOMY_COUNT = 512 };

static Lettering lettering_make(Hash key, SDL_Surface *image) {
    Lettering lettering = {.key = key};
    if (!image)
        return lettering;
    lettering.width = image->w;
    lettering.height = image->h;
    glGenTextures(1, &lettering.texture);
    glBindTexture(GL_TEXTURE_2D, lettering.texture);
    /* Read as RGBA from the top byte down, ARGB has its alpha where red is. */
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, image->w, image->h, 0, GL_RGBA, GL_UNSIGNED_INT_8_8_8_8,
                 image->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, 3);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_BORDER);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_BORDER);
    SDL_FreeSurface(image);
    return lettering;
}

Lettering lettering_get(LetteringCache *cache, Fonts *fonts, const char *text, size_t length,
                        Typeface typeface) {
    Hash style = hash_integer(0, typeface.pixels * 4 + typeface.bold * 2 + typeface.monospace);
    Hash key = hash_bytes(style, text, length);
    for (int i = 0; i < cache->count; i++)
        if (cache->items[i].key == key) {
            cache->items[i].idle_frames = 0;
            return cache->items[i];
        }
    Lettering lettering = lettering_make(key, fonts_render(fonts, text, length, typeface));
    list_push(cache, lettering);
    return lettering;
}

void lettering_age(LetteringCache *cache) {
    int most_idle = cache->count > ROOMY_COUNT ? 1 : KEPT_FRAMES, kept = 0;
    for (int i = 0; i < cache->count; i++) {
        if (++cache->items[i].idle_frames <= most_idle)
            cache->items[kept++] = cache->items[i];
        else
            glDeleteTextures(1, &cache->items[i].texture);
    }
    cache->count = kept;
}

void lettering_free(LetteringCache *cache) {
    for (int i = 0; i < cache->count; i++)
        glDeleteTextures(1, &cache->items[i].texture);
    free(cache->items);
    *cache = (LetteringCache){0};
}
