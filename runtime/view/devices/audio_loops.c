#include "view/devices/audio_private.h"
#include <stdlib.h>

enum { LOOP_FADE_MILLISECONDS = 60 };

static double heard_volume(const Audio *audio, const FxCommand *sound) {
    double distance = vec3_distance(sound->position, audio->listener.position);
    return sound->volume * (sound->placed ? audio_loudness(distance, sound->range) : 1);
}

/* Moves the loudest to the front, and returns how many of them are to play. */
static int choose_loops(Audio *audio, int count) {
    SoundLoop *loops = audio->loops;
    for (int chosen = 0; chosen < LOOP_VOICES; chosen++) {
        int best = -1;
        double loudest = 0;
        for (int i = chosen; i < count; i++) {
            double volume = heard_volume(audio, &loops[i].sound);
            best = volume > loudest ? i : best;
            loudest = greater(volume, loudest);
        }
        if (best < 0)
            return chosen;
        SoundLoop loop = loops[best];
        loops[best] = loops[chosen];
        loops[chosen] = loop;
    }
    return LOOP_VOICES;
}

/* The channel that it has, or else a free one, or else -1. */
static int loop_channel(const Audio *audio, uint64_t loop) {
    int unused = -1;
    for (int channel = VOICES; channel < CHANNELS; channel++) {
        if (!Mix_Playing(channel))
            unused = channel;
        else if (audio->voices[channel].loop == loop)
            return channel;
    }
    return unused;
}

/* Returns its channel, or -1 if it must wait for one. */
static int keep_looping(Audio *audio, const Mix_Chunk *chunk, const SoundLoop *loop) {
    const FxCommand *sound = &loop->sound;
    int channel = loop_channel(audio, loop->voice);
    if (channel < 0 || Mix_FadingChannel(channel) == MIX_FADING_OUT)
        return -1;
    SoundVoice *voice = &audio->voices[channel];
    bool starts = !Mix_Playing(channel);
    if (starts) {
        audio_release_voice(audio, channel);
        voice->chunk = chunk;
        voice->loop = loop->voice;
        voice->detune = 1 + sound->variation * random_range(&audio->random, -1, 1);
        Mix_RegisterEffect(channel, audio_resample, NULL, voice);
    }
    voice->pitch = sound->pitch * voice->detune;
    voice->placed = sound->placed;
    voice->position = sound->position;
    voice->range = sound->range;
    Mix_Volume(channel, (int)lround(sound->volume * MIX_MAX_VOLUME));
    audio_place_voice(audio, channel);
    if (starts)
        Mix_PlayChannel(channel, audio->silence, -1);
    return channel;
}

const char *audio_follow(Audio *audio, const World *world, const Soundtrack *track) {
    if (!audio || !audio->is_open)
        return NULL;
    free(audio->message);
    audio->message = NULL;
    music_want(&audio->music, world->content, track->music ? &track->music->command : NULL);
    int count = choose_loops(audio, soundtrack_loops(track, world, audio->loops));
    bool goes_on[CHANNELS] = {0};
    for (int i = 0; i < count; i++) {
        const Sound *file = content_find(world->content->sounds, audio->loops[i].sound.name);
        Decoded *decoded = file ? audio_decode(audio, file) : NULL;
        if (decoded && !audio->message) {
            audio->message = decoded->problem;
            decoded->problem = NULL;
        }
        int channel = decoded && decoded->chunk && decoded->chunk->alen
                          ? keep_looping(audio, decoded->chunk, &audio->loops[i])
                          : -1;
        if (channel >= 0)
            goes_on[channel] = true;
    }
    for (int channel = VOICES; channel < CHANNELS; channel++)
        if (!goes_on[channel])
            Mix_FadeOutChannel(channel, LOOP_FADE_MILLISECONDS);
    return audio->message;
}
