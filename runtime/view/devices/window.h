/* The SDL window and its OpenGL 3.3 context. */
#pragma once
#include <SDL.h>
#include <stdbool.h>

typedef struct {
    int width, height;
    bool offscreen; /* it is never shown, and needs no display */
} WindowSetup;

typedef struct {
    SDL_Window *handle;
    SDL_GLContext context;
    bool is_software; /* the processor draws, so every pixel is dear */
} GameWindow;

/* False, with `*error` the caller's to free and nothing left open. */
bool window_open(GameWindow *window, WindowSetup setup, char **error);
void window_close(GameWindow *window);

void window_set_title(GameWindow *window, const char *title);

bool window_is_full_screen(const GameWindow *window);
void window_set_full_screen(GameWindow *window, bool is_full);

/* Returns when the next picture can be drawn without waiting. */
void window_swap(const GameWindow *window);
