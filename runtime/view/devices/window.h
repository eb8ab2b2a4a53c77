/* The SDL window and its OpenGL 3.3 context. */
#pragma once
#include "view/view.h"
#include <SDL.h>

typedef struct {
    SDL_Window *handle;
    SDL_GLContext context;
    bool is_software; /* the processor draws, so every pixel is dear */
} Screen;

/* False, with `*error` the caller's to free and nothing left open. */
bool window_open(Screen *screen, ViewSetup setup, char **error);
void window_close(Screen *screen);

void window_toggle_full_screen(Screen *screen);
