/* Preloaded in place of what Xvfb lacks. A test steers it by files in the folder that DESKTOP
 * names.
 */
#include <SDL.h>
#include <dlfcn.h>
#include <stdio.h>
#include <unistd.h>

static const char *path_of(const char *name) {
    static char path[4096];
    snprintf(path, sizeof path, "%s/%s", getenv("DESKTOP"), name);
    return path;
}

/* It does not return while there is a file `hidden`, as a hidden window's does not. A file
   `composing` is what an input method has so far. */
void SDL_GL_SwapWindow(SDL_Window *window) {
    if (access(path_of("hidden"), F_OK) == 0)
        fputs("the swap is stuck\n", stderr);
    while (access(path_of("hidden"), F_OK) == 0)
        usleep(1000);
    char *text = SDL_LoadFile(path_of("composing"), NULL);
    if (text && text[0]) {
        SDL_Event event = {.type = SDL_TEXTEDITING};
        SDL_strlcpy(event.edit.text, text, sizeof event.edit.text);
        SDL_PushEvent(&event);
        unlink(path_of("composing"));
    }
    SDL_free(text);
    ((void (*)(SDL_Window *))dlsym(RTLD_NEXT, "SDL_GL_SwapWindow"))(window);
}

char *SDL_GetClipboardText(void) {
    return SDL_strdup("6 * 7");
}
