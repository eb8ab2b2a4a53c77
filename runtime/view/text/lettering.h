/* Lines of text as textures, kept for as long as they are being shown. */
#pragma once
#include "base/hash.h"
#include "base/memory.h"
#include "view/text/fonts.h"
#include <epoxy/gl.h>

typedef struct {
    Hash key;
    GLuint texture; /* coverage, in red; 0 if there is nothing to see */
    int width, height;
    int idle_frames;
} Lettering;

/* All zero is empty. */
typedef struct {
    LIST(Lettering) lines; /* by key */
    int64_t spent; /* pixels given out; for the caller to clear, for each layer that it draws */
} LetteringCache;

/* Leaves its own texture bound, if it has to make one. Once some hundred screens of text have been
   `spent` it gives nothing, so that no script can make a frame take minutes or gigabytes. */
Lettering lettering_get(LetteringCache *cache, Fonts *fonts, const char *text, size_t length,
                        Typeface typeface);

/* Once a frame: drops what has not been asked for lately. */
void lettering_age(LetteringCache *cache);

void lettering_free(LetteringCache *cache);
