#include "view/devices/window.h"
#include "base/text.h"
#include <epoxy/gl.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
/* SDL's look for a session bus leaks inside D-Bus. */
const char *__lsan_default_suppressions(void) {
    return "leak:libdbus";
}
#endif

static bool refuse(GameWindow *window, char **error, char *message) {
    *error = message;
    window_close(window);
    return false;
}

/* With no display SDL picks a driver that shows nothing, and says nothing of it. */
static bool is_unseen_by_accident(void) {
    const char *driver = SDL_GetCurrentVideoDriver(), *asked = SDL_GetHint(SDL_HINT_VIDEODRIVER);
    return !(asked && *asked) && (!strcmp(driver, "offscreen") || !strcmp(driver, "dummy"));
}

static bool is_software(void) {
    const char *renderer = (const char *)glGetString(GL_RENDERER);
    return strstr(renderer, "llvmpipe") || strstr(renderer, "softpipe");
}

bool window_open(GameWindow *window, WindowSetup setup, char **error) {
    *window = (GameWindow){0};
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_IME_SUPPORT_EXTENDED_TEXT, "1");
    if (setup.offscreen)
        SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "offscreen", SDL_HINT_OVERRIDE);
    if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return refuse(window, error, text_format("cannot open a window: %s", SDL_GetError()));
    if (is_unseen_by_accident())
        return refuse(window, error,
                      text_copy("cannot open a window: there is no display; set DISPLAY, or "
                                "play with --headless or --screenshot"));

    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
    Uint32 flags = SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI;
    window->handle = SDL_CreateWindow("Riposte", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                      setup.width, setup.height, flags);
    if (window->handle)
        window->context = SDL_GL_CreateContext(window->handle);
    if (!window->context)
        return refuse(window, error, text_format("cannot start OpenGL 3.3: %s", SDL_GetError()));

    window->is_software = is_software();
    SDL_GL_SetSwapInterval(window->is_software ? 0 : 1);
    SDL_SetWindowMinimumSize(window->handle, 320, 180);
    /* Or an input method would take the keys that move the hero. */
    SDL_StopTextInput();
    return true;
}

void window_close(GameWindow *window) {
    if (window->context)
        SDL_GL_DeleteContext(window->context);
/* This unloads the driver, after which all that its globals held would be reported as leaked. */
#ifndef __SANITIZE_ADDRESS__
    if (window->handle)
        SDL_DestroyWindow(window->handle);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
#endif
    *window = (GameWindow){0};
}

void window_set_title(GameWindow *window, const char *title) {
    if (SDL_strcmp(SDL_GetWindowTitle(window->handle), title) != 0)
        SDL_SetWindowTitle(window->handle, title);
}

bool window_is_full_screen(const GameWindow *window) {
    return SDL_GetWindowFlags(window->handle) & SDL_WINDOW_FULLSCREEN;
}

void window_set_full_screen(GameWindow *window, bool is_full) {
    SDL_SetWindowFullscreen(window->handle, is_full ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void window_swap(const GameWindow *window) {
    SDL_GL_SwapWindow(window->handle);
    /* Some drivers do their waiting at the first use of the next buffer. */
    if (!window->is_software)
        glClear(GL_COLOR_BUFFER_BIT);
}
