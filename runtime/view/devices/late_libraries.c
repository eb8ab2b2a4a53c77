/* The libraries of the window bring some hundred others with them, and loading those would be a
   third of the time of a test run, which opens no window. So the program is not linked with them:
   each function that it calls has a stand-in here, which loads the library on first use. The
   compiler holds each line against the library's header, and the linker names any that is missing.
   tools/package.sh lists the same libraries. */
#include <SDL.h>
#include <SDL_image.h>
#include <SDL_mixer.h>
#include <SDL_ttf.h>
#include <dlfcn.h>
#include <fontconfig/fontconfig.h>
#include <harfbuzz/hb.h>
#include <stdio.h>
#include <stdlib.h>

#define SDL "libSDL2-2.0.so.0"
#define TTF "libSDL2_ttf-2.0.so.0"
#define MIXER "libSDL2_mixer-2.0.so.0"
#define IMAGE "libSDL2_image-2.0.so.0"
#define FONTCONFIG "libfontconfig.so.1"
#define HARFBUZZ "libharfbuzz.so.0"

static void *find(const char *library, const char *name) {
    void *handle = dlopen(library, RTLD_LAZY | RTLD_NODELETE);
    void *function = handle ? dlsym(handle, name) : NULL;
    if (!function) {
        fprintf(stderr, "riposte: %s\n", dlerror());
        exit(1);
    }
    dlclose(handle);
    return function;
}

/* NOLINTBEGIN(bugprone-macro-parentheses): the last two are lists, with their parentheses */
#define LATE(library, Result, name, parameters, arguments)                                         \
    Result name parameters {                                                                       \
        static _Thread_local __typeof__(&name) real;                                               \
        if (!real)                                                                                 \
            real = (__typeof__(&name))find(library, #name);                                        \
        return real arguments;                                                                     \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

LATE(SDL, int, SDL_BuildAudioCVT,
     (SDL_AudioCVT * a, SDL_AudioFormat b, Uint8 c, int d, SDL_AudioFormat e, Uint8 f, int g),
     (a, b, c, d, e, f, g))
LATE(SDL, int, SDL_ConvertAudio, (SDL_AudioCVT * a), (a))
LATE(SDL, SDL_Surface *, SDL_CreateRGBSurfaceWithFormat, (Uint32 a, int b, int c, int d, Uint32 e),
     (a, b, c, d, e))
LATE(SDL, SDL_Window *, SDL_CreateWindow, (const char *a, int b, int c, int d, int e, Uint32 f),
     (a, b, c, d, e, f))
LATE(SDL, void, SDL_DestroyWindow, (SDL_Window * a), (a))
LATE(SDL, void, SDL_FreeSurface, (SDL_Surface * a), (a))
LATE(SDL, SDL_GLContext, SDL_GL_CreateContext, (SDL_Window * a), (a))
LATE(SDL, void, SDL_GL_DeleteContext, (SDL_GLContext a), (a))
LATE(SDL, void, SDL_GL_GetDrawableSize, (SDL_Window * a, int *b, int *c), (a, b, c))
LATE(SDL, int, SDL_GL_SetAttribute, (SDL_GLattr a, int b), (a, b))
LATE(SDL, int, SDL_GL_SetSwapInterval, (int a), (a))
LATE(SDL, void, SDL_GL_SwapWindow, (SDL_Window * a), (a))
LATE(SDL, void, SDL_GameControllerClose, (SDL_GameController * a), (a))
LATE(SDL, SDL_GameController *, SDL_GameControllerFromInstanceID, (SDL_JoystickID a), (a))
LATE(SDL, SDL_GameController *, SDL_GameControllerOpen, (int a), (a))
LATE(SDL, char *, SDL_GetClipboardText, (void), ())
LATE(SDL, const char *, SDL_GetCurrentVideoDriver, (void), ())
LATE(SDL, const char *, SDL_GetError, (void), ())
LATE(SDL, const char *, SDL_GetHint, (const char *a), (a))
LATE(SDL, SDL_Window *, SDL_GetKeyboardFocus, (void), ())
LATE(SDL, SDL_Keymod, SDL_GetModState, (void), ())
LATE(SDL, SDL_bool, SDL_GetRelativeMouseMode, (void), ())
LATE(SDL, Uint32, SDL_GetWindowFlags, (SDL_Window * a), (a))
LATE(SDL, void, SDL_GetWindowSize, (SDL_Window * a, int *b, int *c), (a, b, c))
LATE(SDL, int, SDL_InitSubSystem, (Uint32 a), (a))
LATE(SDL, int, SDL_PollEvent, (SDL_Event * a), (a))
LATE(SDL, void, SDL_QuitSubSystem, (Uint32 a), (a))
LATE(SDL, SDL_RWops *, SDL_RWFromConstMem, (const void *a, int b), (a, b))
LATE(SDL, SDL_RWops *, SDL_RWFromMem, (void *a, int b), (a, b))
LATE(SDL, int, SDL_RWclose, (SDL_RWops * a), (a))
LATE(SDL, Sint64, SDL_RWtell, (SDL_RWops * a), (a))
LATE(SDL, SDL_bool, SDL_SetHint, (const char *a, const char *b), (a, b))
LATE(SDL, SDL_bool, SDL_SetHintWithPriority, (const char *a, const char *b, SDL_HintPriority c),
     (a, b, c))
LATE(SDL, int, SDL_SetRelativeMouseMode, (SDL_bool a), (a))
LATE(SDL, int, SDL_SetSurfaceBlendMode, (SDL_Surface * a, SDL_BlendMode b), (a, b))
LATE(SDL, int, SDL_SetWindowFullscreen, (SDL_Window * a, Uint32 b), (a, b))
LATE(SDL, void, SDL_SetWindowMinimumSize, (SDL_Window * a, int b, int c), (a, b, c))
LATE(SDL, void, SDL_StartTextInput, (void), ())
LATE(SDL, void, SDL_StopTextInput, (void), ())
LATE(SDL, int, SDL_UpperBlit, (SDL_Surface * a, const SDL_Rect *b, SDL_Surface *c, SDL_Rect *d),
     (a, b, c, d))
LATE(SDL, void, SDL_free, (void *a), (a))

LATE(TTF, void, TTF_CloseFont, (TTF_Font * a), (a))
LATE(TTF, int, TTF_FontAscent, (const TTF_Font *a), (a))
LATE(TTF, int, TTF_Init, (void), ())
LATE(TTF, TTF_Font *, TTF_OpenFontIndex, (const char *a, int b, long c), (a, b, c))
LATE(TTF, void, TTF_Quit, (void), ())
LATE(TTF, SDL_Surface *, TTF_RenderUTF8_Blended, (TTF_Font * a, const char *b, SDL_Color c),
     (a, b, c))
LATE(TTF, int, TTF_SetFontDirection, (TTF_Font * a, TTF_Direction b), (a, b))
LATE(TTF, void, TTF_SetFontHinting, (TTF_Font * a, int b), (a, b))
LATE(TTF, int, TTF_SetFontScriptName, (TTF_Font * a, const char *b), (a, b))
LATE(TTF, int, TTF_SetFontSize, (TTF_Font * a, int b), (a, b))
LATE(TTF, int, TTF_SizeUTF8, (TTF_Font * a, const char *b, int *c, int *d), (a, b, c, d))

LATE(MIXER, int, Mix_AllocateChannels, (int a), (a))
LATE(MIXER, void, Mix_CloseAudio, (void), ())
LATE(MIXER, void, Mix_FreeChunk, (Mix_Chunk * a), (a))
LATE(MIXER, int, Mix_HaltChannel, (int a), (a))
LATE(MIXER, Mix_Chunk *, Mix_LoadWAV_RW, (SDL_RWops * a, int b), (a, b))
LATE(MIXER, int, Mix_OpenAudioDevice, (int a, Uint16 b, int c, int d, const char *e, int f),
     (a, b, c, d, e, f))
LATE(MIXER, int, Mix_PlayChannel, (int a, Mix_Chunk *b, int c), (a, b, c))
LATE(MIXER, int, Mix_Playing, (int a), (a))
LATE(MIXER, Mix_Chunk *, Mix_QuickLoad_RAW, (Uint8 * a, Uint32 b), (a, b))
LATE(MIXER, void, Mix_Quit, (void), ())
LATE(MIXER, int, Mix_SetPanning, (int a, Uint8 b, Uint8 c), (a, b, c))
LATE(MIXER, int, Mix_Volume, (int a, int b), (a, b))

LATE(IMAGE, int, IMG_SavePNG_RW, (SDL_Surface * a, SDL_RWops *b, int c), (a, b, c))

LATE(FONTCONFIG, FcBool, FcCharSetHasChar, (const FcCharSet *a, FcChar32 b), (a, b))
LATE(FONTCONFIG, void, FcConfigDestroy, (FcConfig * a), (a))
LATE(FONTCONFIG, FcBool, FcConfigSubstitute, (FcConfig * a, FcPattern *b, FcMatchKind c), (a, b, c))
LATE(FONTCONFIG, void, FcDefaultSubstitute, (FcPattern * a), (a))
LATE(FONTCONFIG, FcFontSet *, FcFontSetCreate, (void), ())
LATE(FONTCONFIG, void, FcFontSetDestroy, (FcFontSet * a), (a))
LATE(FONTCONFIG, FcFontSet *, FcFontSort,
     (FcConfig * a, FcPattern *b, FcBool c, FcCharSet **d, FcResult *e), (a, b, c, d, e))
LATE(FONTCONFIG, FcConfig *, FcInitLoadConfigAndFonts, (void), ())
LATE(FONTCONFIG, FcPattern *, FcNameParse, (const FcChar8 *a), (a))
LATE(FONTCONFIG, FcBool, FcPatternAddInteger, (FcPattern * a, const char *b, int c), (a, b, c))
LATE(FONTCONFIG, void, FcPatternDestroy, (FcPattern * a), (a))
LATE(FONTCONFIG, FcResult, FcPatternGetCharSet,
     (const FcPattern *a, const char *b, int c, FcCharSet **d), (a, b, c, d))
LATE(FONTCONFIG, FcResult, FcPatternGetInteger, (const FcPattern *a, const char *b, int c, int *d),
     (a, b, c, d))
LATE(FONTCONFIG, FcResult, FcPatternGetString,
     (const FcPattern *a, const char *b, int c, FcChar8 **d), (a, b, c, d))

LATE(HARFBUZZ, hb_tag_t, hb_script_to_iso15924_tag, (hb_script_t a), (a))
LATE(HARFBUZZ, void, hb_tag_to_string, (hb_tag_t a, char *b), (a, b))
LATE(HARFBUZZ, hb_unicode_funcs_t *, hb_unicode_funcs_get_default, (void), ())
LATE(HARFBUZZ, hb_script_t, hb_unicode_script, (hb_unicode_funcs_t * a, hb_codepoint_t b), (a, b))
