/* What the parts of an Audio share: audio.c has the device and its voices, audio_decode.c the
   decoded files, and audio_loops.c the sounds that repeat. */
#pragma once
#include "base/maths/random.h"
#include "view/devices/audio.h"
#include "view/devices/music.h"

/* Loops have channels of their own, after the others, so that no burst of sound cuts one off. */
enum { VOICES = 32, LOOP_VOICES = 16, CHANNELS = VOICES + LOOP_VOICES };

typedef struct {
    Name name;
    Hash hash;
    Mix_Chunk *chunk; /* NULL if the file is bad */
    char *problem;    /* why, until that has been said */
} Decoded;

typedef struct {
    const Mix_Chunk *chunk;
    _Atomic double pitch;
    double frame; /* how far the mixer's thread has got, if it resamples */
    uint64_t order;
    bool placed;
    Vec3 position;
    double range;
    uint64_t loop; /* a SoundLoop's `voice`, or 0 */
    double detune; /* a loop's factor on its pitch */
} SoundVoice;

struct Audio {
    bool is_open;
    double retry_time; /* when to open a device, if none is */
    bool was_lost;     /* so it is worth trying again and again */
    Mix_Chunk *silence;
    size_t decoded_size;
    Hash prepared; /* of the sounds that were last decoded ahead */
    LIST(Decoded) decoded;
    SoundVoice voices[CHANNELS];
    SoundLoop loops[MOST_LOOPS];
    Music music;
    double sound_volume, music_volume;
    uint64_t play_count;
    int starts; /* since audio_listen */
    Transform listener;
    Random random;
    char *message;
};

/* Decodes it if it is new or has changed. The result lasts until the next call. */
Decoded *audio_decode(Audio *audio, const Sound *sound);

/* The share of its volume at which a sound is heard, from 0 to 1. */
double audio_loudness(double distance, double range);

/* Sets the channel's gain in each ear from where its voice and the listener are. */
void audio_place_voice(const Audio *audio, int channel);

/* Silences the channel and clears its voice. */
void audio_release_voice(Audio *audio, int channel);

/* On the mixer's thread: writes the next of a voice over the silence that its channel plays. */
void audio_resample(int channel, void *stream, int size, void *context);
