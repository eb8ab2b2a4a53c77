/* SDL2_mixer and SDL2_image bring some fifty codec libraries with them, and loading those is a
   quarter of the time of a test run, which plays no sound. These stand-ins load each on first use.
   The linker takes any function that is not listed here from the real library, as usual. */
#include <SDL_image.h>
#include <SDL_mixer.h>
#include <dlfcn.h>
#include <stdio.h>
#include <stdlib.h>

#define MIXER "libSDL2_mixer-2.0.so.0"
#define IMAGE "libSDL2_image-2.0.so.0"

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

#define REAL(library, name) ((__typeof__(&(name)))find(library, #name))

int IMG_SavePNG_RW(SDL_Surface *surface, SDL_RWops *dst, int freedst) {
    return REAL(IMAGE, IMG_SavePNG_RW)(surface, dst, freedst);
}

int Mix_OpenAudioDevice(int frequency, Uint16 format, int channels, int chunksize,
                        const char *device, int allowed_changes) {
    return REAL(MIXER, Mix_OpenAudioDevice)(frequency, format, channels, chunksize, device,
                                            allowed_changes);
}

void Mix_CloseAudio(void) {
    REAL(MIXER, Mix_CloseAudio)();
}

void Mix_Quit(void) {
    REAL(MIXER, Mix_Quit)();
}

int Mix_AllocateChannels(int numchans) {
    return REAL(MIXER, Mix_AllocateChannels)(numchans);
}

Mix_Chunk *Mix_LoadWAV_RW(SDL_RWops *src, int freesrc) {
    return REAL(MIXER, Mix_LoadWAV_RW)(src, freesrc);
}

Mix_Chunk *Mix_QuickLoad_RAW(Uint8 *mem, Uint32 len) {
    return REAL(MIXER, Mix_QuickLoad_RAW)(mem, len);
}

void Mix_FreeChunk(Mix_Chunk *chunk) {
    REAL(MIXER, Mix_FreeChunk)(chunk);
}

int Mix_PlayChannel(int channel, Mix_Chunk *chunk, int loops) {
    return REAL(MIXER, Mix_PlayChannel)(channel, chunk, loops);
}

int Mix_HaltChannel(int channel) {
    return REAL(MIXER, Mix_HaltChannel)(channel);
}

int Mix_Playing(int channel) {
    return REAL(MIXER, Mix_Playing)(channel);
}

int Mix_SetPanning(int channel, Uint8 left, Uint8 right) {
    return REAL(MIXER, Mix_SetPanning)(channel, left, right);
}

int Mix_Volume(int channel, int volume) {
    return REAL(MIXER, Mix_Volume)(channel, volume);
}
