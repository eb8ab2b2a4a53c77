#include "view/devices/audio.h"
#include "base/bytes.h"
#include "base/random.h"
#include <SDL.h>
#include <SDL_mixer.h>
#include <stdlib.h>

enum { VOICES = 32, SAMPLE_RATE = 44100, LOWEST_RATE = 4000, BUFFER_FRAMES = 512 };

/* In one tick. Each may need resampling, and any more would only cut one another off. */
enum { MOST_STARTS = 2 * VOICES };

/* A sound is at full volume within this share of its range, and silent beyond the range. */
#define FULL_VOLUME_SHARE 0.08
/* Nearer than this, in centimetres, a sound moves toward the middle. */
#define PAN_DISTANCE 200.0

typedef struct {
    Name name;
    Hash hash;
    Mix_Chunk *chunk; /* NULL if the file is bad */
} Decoded;

typedef struct {
    Mix_Chunk *retuned; /* the voice's own copy, if its pitch is not 1 */
    uint64_t order;
    bool placed;
    Vec3 position;
    double range;
} SoundVoice;

struct Audio {
    LIST(Decoded) decoded;
    SoundVoice voices[VOICES];
    uint64_t play_count;
    int starts; /* since audio_listen */
    Transform listener;
    Random random;
    char *message;
};

Audio *audio_create(void) {
    /* With no changes allowed, SDL converts to whatever the device wants. */
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) != 0 ||
        Mix_OpenAudioDevice(SAMPLE_RATE, AUDIO_S16SYS, 2, BUFFER_FRAMES, NULL, 0) != 0) {
        fprintf(stderr, "riposte: no audio device, so the game is silent (%s)\n", SDL_GetError());
        SDL_QuitSubSystem(SDL_INIT_AUDIO);
        return NULL;
    }
    Mix_AllocateChannels(VOICES);
    Audio *audio = memory_alloc(sizeof *audio);
    audio->listener = TRANSFORM_IDENTITY;
    return audio;
}

static void release_voice(Audio *audio, int channel) {
    Mix_HaltChannel(channel);
    Mix_Chunk *retuned = audio->voices[channel].retuned;
    if (retuned) {
        Uint8 *samples = retuned->abuf;
        Mix_FreeChunk(retuned);
        free(samples);
    }
    audio->voices[channel] = (SoundVoice){0};
}

void audio_destroy(Audio *audio) {
    if (!audio)
        return;
    for (int channel = 0; channel < VOICES; channel++)
        release_voice(audio, channel);
    for (int i = 0; i < audio->decoded.count; i++)
        Mix_FreeChunk(audio->decoded.items[i].chunk);
    Mix_CloseAudio();
    Mix_Quit();
    SDL_QuitSubSystem(SDL_INIT_AUDIO);
    free(audio->decoded.items);
    free(audio->message);
    free(audio);
}

static double loudness(double distance, double range) {
    double near = range * FULL_VOLUME_SHARE;
    return near / greater(distance, near) * clamp(4 * (1 - distance / range), 0, 1);
}

static void place_voice(const Audio *audio, int channel) {
    const SoundVoice *voice = &audio->voices[channel];
    double gain = 1, pan = 0;
    if (voice->placed) {
        Vec3 heard = transform_point(transform_inverse(audio->listener), voice->position);
        gain = loudness(vec3_length(heard), voice->range);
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
            place_voice(audio, channel);
    }
}

static Decoded *find_or_add(Audio *audio, Name name) {
    for (int i = 0; i < audio->decoded.count; i++) {
        if (audio->decoded.items[i].name == name)
            return &audio->decoded.items[i];
    }
    list_push(&audio->decoded, (Decoded){.name = name});
    return &audio->decoded.items[audio->decoded.count - 1];
}

/* A damaged rate would stretch a short wav over gigabytes. An ogg's has a checksum. */
static bool rate_is_too_low(const Source *source) {
    enum { RATE_OFFSET = 12 };
    Uint32 rate;
    const char *format = bytes_find(source->bytes, source->size, "fmt ", 4);
    if (!text_starts_with(source->bytes, "RIFF") || !format ||
        source->size - (size_t)(format - source->bytes) < RATE_OFFSET + sizeof rate)
        return false;
    memcpy(&rate, format + RATE_OFFSET, sizeof rate);
    return SDL_SwapLE32(rate) < LOWEST_RATE;
}

static Mix_Chunk *decode(Audio *audio, const Sound *sound) {
    Decoded *decoded = find_or_add(audio, sound->name);
    const Source *source = sound->source;
    if (decoded->hash == source->hash)
        return decoded->chunk;
    Mix_FreeChunk(decoded->chunk); /* which stops the voices that play it */
    decoded->hash = source->hash;
    bool too_slow = rate_is_too_low(source);
    /* Asked to close it, the mixer forgets to when the file is very short. */
    SDL_RWops *file = SDL_RWFromConstMem(source->bytes, (int)source->size);
    decoded->chunk = too_slow ? NULL : Mix_LoadWAV_RW(file, 0);
    if (file)
        SDL_RWclose(file);
    if (!decoded->chunk)
        audio->message = text_format("%s: not a playable wav or ogg file (%s)", source->path,
                                     too_slow       ? "its rate is below 4000 Hz"
                                     : source->size ? Mix_GetError()
                                                    : "it is empty");
    return decoded->chunk;
}

/* A copy that plays `pitch` times as fast, or NULL if it would be the same. */
static Mix_Chunk *retune(const Mix_Chunk *chunk, double pitch) {
    SDL_AudioCVT conversion;
    if (SDL_BuildAudioCVT(&conversion, AUDIO_S16SYS, 2, (int)(SAMPLE_RATE * pitch), AUDIO_S16SYS, 2,
                          SAMPLE_RATE) != 1)
        return NULL;
    conversion.len = (int)chunk->alen;
    conversion.buf = memory_alloc((size_t)conversion.len * (size_t)conversion.len_mult);
    memcpy(conversion.buf, chunk->abuf, chunk->alen);
    SDL_ConvertAudio(&conversion);
    return Mix_QuickLoad_RAW(conversion.buf, (Uint32)conversion.len_cvt);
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
    release_voice(audio, oldest);
    return oldest;
}

const char *audio_play(Audio *audio, const Content *content, const FxCommand *sound) {
    const Sound *file = content_find(content->sounds, sound->name);
    if (!audio || !file)
        return NULL;
    free(audio->message);
    audio->message = NULL;
    Mix_Chunk *chunk = decode(audio, file);
    bool out_of_range =
        sound->placed && vec3_distance(sound->position, audio->listener.position) >= sound->range;
    if (!chunk || !chunk->alen || out_of_range || ++audio->starts > MOST_STARTS)
        return audio->message;

    double pitch = sound->pitch * (1 + sound->variation * random_range(&audio->random, -1, 1));
    double volume = sound->volume * (1 - sound->variation * random_unit(&audio->random));
    int channel = take_voice(audio);
    SoundVoice *voice = &audio->voices[channel];
    *voice = (SoundVoice){retune(chunk, pitch), ++audio->play_count, sound->placed, sound->position,
                          sound->range};
    Mix_Volume(channel, (int)lround(volume * MIX_MAX_VOLUME));
    place_voice(audio, channel);
    Mix_PlayChannel(channel, voice->retuned ? voice->retuned : chunk, 0);
    return NULL;
}
