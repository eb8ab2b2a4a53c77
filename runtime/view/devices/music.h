/* The one piece of music that SDL2_mixer streams. A change of piece fades the old one out and then
   the new one in. Only an Audio uses it, and only while the device is open. */
#pragma once
#include "content/kinds/content.h"
#include "script/presentation/fx.h"
#include <SDL_mixer.h>

typedef struct {
    Name name;    /* NULL for none */
    Sources file; /* holds its bytes through a reload */
} MusicPiece;

/* All zero is silent. */
typedef struct {
    MusicPiece wanted, playing;
    Mix_Music *stream;   /* of `playing`; NULL if that is none or unplayable */
    double volume, fade; /* as wanted */
    double level, rate;  /* the volume now, and its change each second */
} Music;

/* Has it play an FX_MUSIC, or nothing for NULL. The piece that is playing goes on, and a saved
   file takes its place at the same point. */
void music_want(Music *music, const Content *content, const FxCommand *command);

/* Lets `seconds` of a fade pass. `gain` is a factor on the volume. If a file proves unplayable, the
   result says so, and is the caller's to free. */
char *music_advance(Music *music, double seconds, double gain);

/* Leaves it silent. */
void music_free(Music *music);
