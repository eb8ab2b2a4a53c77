/* Positional sound. SDL2_mixer has one device for the process, so there is at most one Audio. Every
   function accepts NULL for it, and then does nothing. */
#pragma once
#include "base/transform.h"
#include "content/kinds/content.h"
#include "script/presentation/fx.h"

typedef struct Audio Audio;

/* NULL, after one notice on standard error, if there is no audio device. */
Audio *audio_create(void);
void audio_destroy(Audio *audio);

/* Once a tick: moves the listener, who faces the +X of `place`. Sounds under way follow. */
void audio_listen(Audio *audio, Transform place);

/* Plays an FX_SOUND; when every voice is busy, in place of the oldest. Past 64 in a tick they are
   dropped. Returns NULL, or the first time that a file proves unplayable, a message that names it,
   which lasts until the next call. */
const char *audio_play(Audio *audio, const Content *content, const FxCommand *sound);
