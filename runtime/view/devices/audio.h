/* Positional sound, and music. SDL2_mixer has one device for the process, so there is at most one
   Audio. Every function accepts NULL for it, and then does nothing. */
#pragma once
#include "base/maths/transform.h"
#include "content/kinds/content.h"
#include "view/stage/soundtrack.h"
#include <SDL.h>

typedef struct Audio Audio;

/* With no audio device it prints one notice, and with no audio system at all it is NULL too. */
Audio *audio_create(void);
void audio_destroy(Audio *audio);

/* Call the first for every event and the second once a frame, with the time in seconds. They move
   the sound to the default device when the one in use goes, or when there was none. */
void audio_handle(Audio *audio, const SDL_Event *event);
void audio_mend(Audio *audio, double now);

/* Once a tick: decodes the sounds that are new or saved, so that playing one stalls nothing. */
void audio_prepare(Audio *audio, const Content *content);

/* Once a tick: moves the listener, who faces the +X of `place`. Sounds under way follow. */
void audio_listen(Audio *audio, Transform place);

/* Plays an FX_SOUND; when every voice is busy, in place of the oldest. Past 64 in a tick they are
   dropped. Returns NULL, or the first time that a file proves unplayable, a message that names it,
   which lasts until the next call. */
const char *audio_play(Audio *audio, const Content *content, const FxCommand *sound);

/* Once a tick: makes what is heard follow the soundtrack. Of its loops,
   the 16 loudest play. Returns as audio_play does. */
const char *audio_follow(Audio *audio, const World *world, const Soundtrack *track);

/* Once a frame: lets `seconds` of the music's fade pass. While `held`, the music and the loops
   wait. Returns as audio_play does. */
const char *audio_advance(Audio *audio, double seconds, bool held);

/* The player's factors on all sounds and on the music, each from 0 to 1. */
void audio_set_volume(Audio *audio, double sounds, double music);
