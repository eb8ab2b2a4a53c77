#include "view/text/lettering.h"

enum { KEPT_FRAMES = 40 };

/* In pixels. A line counts for LINE_COST more than it has, which limits their number too. */
enum { LINE_COST = 4096, MOST_SPENT = 100000000, ROOMY = MOST_SPENT / 4 };

static int cost_of(Lettering lettering) {
    return lettering.width * lettering.height + LINE_COST;
}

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

/* Where the key is, or would go. */
static int place_of(const LetteringCache *cache, Hash key) {
    int low = 0;
    for (int high = cache->lines.count; low < high;) {
        int middle = (low + high) / 2;
        if (cache->lines.items[middle].key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

Lettering lettering_get(LetteringCache *cache, Fonts *fonts, const char *text, size_t length,
                        Typeface typeface) {
    if (cache->spent > MOST_SPENT)
        return (Lettering){0};
    Hash style = hash_integer(0, typeface.pixels * 4 + typeface.bold * 2 + typeface.monospace);
    Hash key = hash_bytes(style, text, SDL_min(length, MOST_LINE_BYTES));
    int at = place_of(cache, key), later = cache->lines.count - at;
    if (later == 0 || cache->lines.items[at].key != key) {
        list_push(&cache->lines, (Lettering){0});
        memmove(cache->lines.items + at + 1, cache->lines.items + at, later * sizeof(Lettering));
        cache->lines.items[at] = lettering_make(key, fonts_render(fonts, text, length, typeface));
    }
    cache->lines.items[at].idle_frames = 0;
    cache->spent += cost_of(cache->lines.items[at]);
    return cache->lines.items[at];
}

void lettering_age(LetteringCache *cache) {
    Lettering *lines = cache->lines.items;
    int64_t held = 0;
    for (int i = 0; i < cache->lines.count; i++)
        held += cost_of(lines[i]);
    int most_idle = held > ROOMY ? 1 : KEPT_FRAMES, kept = 0;
    for (int i = 0; i < cache->lines.count; i++) {
        if (++lines[i].idle_frames <= most_idle)
            lines[kept++] = lines[i];
        else
            glDeleteTextures(1, &lines[i].texture);
    }
    cache->lines.count = kept;
}

void lettering_free(LetteringCache *cache) {
    for (int i = 0; i < cache->lines.count; i++)
        glDeleteTextures(1, &cache->lines.items[i].texture);
    free(cache->lines.items);
    *cache = (LetteringCache){0};
}
