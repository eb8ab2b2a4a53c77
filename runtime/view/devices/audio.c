#include "view/devices/audio_private.h"
#include <stdlib.h>

enum { SAMPLE_RATE = 44100, BUFFER_FRAMES = 512 };

/* In one tick. Any more would only cut one another off. */
enum { MOST_STARTS = 2 * VOICES };

#define RETRY_SECONDS 1.0

/* A sound is at full volume within this share of its range, and silent beyond the range. */
#define FULL_VOLUME_SHARE 0.08
/* Nearer than this, in centimetres, a sound moves toward the middle. */
#define PAN_DISTANCE 200.0

static bool open_device(Audio *audio) {
    /* With no changes allowed, SDL converts to whatever the device wants. */
    audio->is_open = Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) == 0;
    if (!audio->is_open)
        return false;
    static Sint16 silence[BUFFER_FRAMES][2];
    Mix_AllocateChannels(CHANNELS);
    audio_set_volume(audio, audio->sound_volume, audio->music_volume);
    audio->silence = Mix_QuickLoad_RAW((Uint8 *)silence, sizeof silence);
    return true;
}

void audio_release_voice(Audio *audio, int channel) {
    Mix_HaltChannel(channel);
    Mix_UnregisterAllEffects(channel);
    audio->voices[channel] = (SoundVoice){0};
}

static void close_device(Audio *audio) {
    if (!audio->is_open)
        return;
    for (int channel = 0; channel < CHANNELS; channel++)
        audio_release_voice(audio, channel);
    music_free(&audio->music);
    Mix_FreeChunk(audio->silence);
    Mix_CloseAudio();
    audio->is_open = false;
}

Audio *audio_create(void) {
    Audio *audio = NULL;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
        audio = memory_alloc(sizeof *audio);
        audio->listener = TRANSFORM_IDENTITY;
        audio->retry_time = INFINITY;
        audio->sound_volume = audio->music_volume = 1;
    }
    if (!audio || !open_device(audio))
        fprintf(stderr, "riposte: no audio device, so the game is silent (%s)\n", SDL_GetError());
    return audio;
}

void audio_destroy(Audio *audio) {
    if (!audio)
        return;
    close_device(audio);
    for (int i = 0; i < audio->decoded.count; i++) {
        Mix_FreeChunk(audio->decoded.items[i].chunk);
        free(audio->decoded.items[i].problem);
    }
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(audio->decoded.items);
    free(audio->message);
    free(audio);
}

/* SDL tells of the removal only of a device that is open. */
void audio_handle(Audio *audio, const SDL_Event *event) {
    bool is_removal = event->type == SDL_AUDIODEVICEREMOVED;
    if (!audio || (!is_removal && event->type != SDL_AUDIODEVICEADDED) || event->adevice.iscapture)
        return;
    if (is_removal)
        close_device(audio);
    audio->was_lost |= is_removal;
    audio->retry_time = 0;
}

void audio_mend(Audio *audio, double now) {
    if (audio && !audio->is_open && now >= audio->retry_time && !open_device(audio))
        audio->retry_time = audio->was_lost ? now + RETRY_SECONDS : INFINITY;
}

double audio_loudness(double distance, double range) {
    double near = range * FULL_VOLUME_SHARE;
    return near / greater(distance, near) * clamp(4 * (1 - distance / range), 0, 1);
}

void audio_place_voice(const Audio *audio, int channel) {
    const SoundVoice *voice = &audio->voices[channel];
    double gain = 1, pan = 0;
    if (voice->placed) {
        Vec3 heard = transform_point(transform_inverse(audio->listener), voice->position);
        gain = audio_loudness(vec3_length(heard), voice->range);
        pan = 0.8 * heard.y / greater(vec3_length(heard), PAN_DISTANCE);
    }
    Mix_SetPanning(channel, (Uint8)(255 * gain * lesser(1, 1 - pan)),
                   (Uint8)(255 * gain * lesser(1, 1 + pan)));
}

void audio_listen(Audio *audio, Transform place) {
    if (!audio)
        return;
    audio->listener = place;
    audio->starts = 0;
    for (int channel = 0; channel < VOICES; channel++) {
        if (audio->voices[channel].placed && Mix_Playing(channel))
            audio_place_voice(audio, channel);
    }
}

static int frame_count(const Mix_Chunk *chunk) {
    return (int)(chunk->alen / (2 * sizeof(Sint16)));
}

void audio_resample(int channel, void *stream, int size, void *context) {
    (void)channel;
    SoundVoice *voice = context;
    const Sint16 *from = (const Sint16 *)voice->chunk->abuf;
    size_t count = (size_t)frame_count(voice->chunk);
    double pitch = voice->pitch;
    for (Sint16 *to = stream, *end = to + size / sizeof *to; to < end;
         to += 2, voice->frame += pitch) {
        while (voice->loop && voice->frame >= (double)count)
            voice->frame -= (double)count;
        size_t before = (size_t)voice->frame;
        size_t after = before + 1 < count ? before + 1 : voice->loop ? 0 : before;
        for (int ear = 0; ear < 2 && before < count; ear++)
            to[ear] = (Sint16)lerp(from[2 * before + ear], from[2 * after + ear],
                                   voice->frame - (double)before);
    }
}

/* The mixer has no pitch, and a resampled copy of a long sound would stall the frame. */
static void start_voice(Audio *audio, int channel, Mix_Chunk *chunk) {
    SoundVoice *voice = &audio->voices[channel];
    bool is_retuned = voice->pitch != 1;
    if (is_retuned)
        Mix_RegisterEffect(channel, audio_resample, NULL, voice);
    audio_place_voice(audio, channel);
    int repeats = (int)(frame_count(chunk) / voice->pitch / BUFFER_FRAMES);
    Mix_PlayChannel(channel, is_retuned ? audio->silence : chunk, is_retuned ? repeats : 0);
}

static int take_voice(Audio *audio) {
    int oldest = 0;
    for (int channel = 0; channel < VOICES; channel++) {
        if (!Mix_Playing(channel)) {
            oldest = channel;
            break;
        }
        if (audio->voices[channel].order < audio->voices[oldest].order)
            oldest = channel;
    }
    audio_release_voice(audio, oldest);
    return oldest;
}

const char *audio_play(Audio *audio, const Content *content, const FxCommand *sound) {
    const Sound *file = content_find(content->sounds, sound->name);
    if (!audio || !audio->is_open || !file)
        return NULL;
    free(audio->message);
    Decoded *decoded = audio_decode(audio, file);
    Mix_Chunk *chunk = decoded->chunk;
    audio->message = decoded->problem;
    decoded->problem = NULL;
    bool out_of_range =
        sound->placed && vec3_distance(sound->position, audio->listener.position) >= sound->range;
    if (!chunk || !chunk->alen || out_of_range || ++audio->starts > MOST_STARTS)
        return audio->message;

    double pitch = sound->pitch * (1 + sound->variation * random_range(&audio->random, -1, 1));
    double volume = sound->volume * (1 - sound->variation * random_unit(&audio->random));
    int channel = take_voice(audio);
    audio->voices[channel] = (SoundVoice){chunk,
                                          pitch,
                                          0,
                                          ++audio->play_count,
                                          sound->placed,
                                          sound->position,
                                          .range = sound->range};
    Mix_Volume(channel, (int)lround(volume * MIX_MAX_VOLUME));
    start_voice(audio, channel, chunk);
    return NULL;
}

const char *audio_advance(Audio *audio, double seconds, bool held) {
    if (!audio || !audio->is_open)
        return NULL;
    free(audio->message);
    audio->message = held ? NULL : music_advance(&audio->music, seconds, audio->music_volume);
    (held ? Mix_PauseMusic : Mix_ResumeMusic)();
    for (int channel = VOICES; channel < CHANNELS; channel++)
        if (held != (bool)Mix_Paused(channel))
            (held ? Mix_Pause : Mix_Resume)(channel);
    return audio->message;
}

void audio_set_volume(Audio *audio, double sounds, double music) {
    if (!audio)
        return;
    audio->sound_volume = sounds;
    audio->music_volume = music;
    Mix_MasterVolume((int)lround(sounds * MIX_MAX_VOLUME));
}
