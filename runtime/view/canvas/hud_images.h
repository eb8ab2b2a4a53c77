/* The textures of the pictures that the HUD draws, each decoded when it is first asked for. */
#pragma once
#include "base/sources/sources.h"

typedef struct {
    Hash hash;
    unsigned texture;
    int idle_frames;
} KeptImage;

/* All zero is empty. */
typedef struct {
    LIST(KeptImage) kept;
    char *trouble; /* why the latest could not be decoded, for the caller to take and free */
} HudImages;

/* As canvas_image takes it. A file that cannot be decoded is plain magenta. */
unsigned hud_images_texture(HudImages *images, const Source *file);

/* Once a frame: drops what has not been drawn in a long while. */
void hud_images_age(HudImages *images);
void hud_images_free(HudImages *images);
