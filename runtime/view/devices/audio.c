#include "view/devices/audio.h"
#include "base/bytes.h"
#include "base/random.h"
#include "view/devices/music.h"
#include <stdlib.h>

enum { VOICES = 32, SAMPLE_RATE = 44100, LOWEST_RATE = 4000, BUFFER_FRAMES = 512 };

/* Loops have channels of their own, after the others, so that no burst of sound cuts one off. */
enum { LOOP_VOICES = 16, CHANNELS = VOICES + LOOP_VOICES, LOOP_FADE_MILLISECONDS = 60 };

/* In one tick. Any more would only cut one another off. */
enum { MOST_STARTS = 2 * VOICES };

/* Past this many decoded bytes, some six minutes, a sound waits to be decoded until it plays. */
enum { MOST_PREPARED = 64 << 20 };

#define MUSIC_FOLDER "content/sounds/music/"
#define RETRY_SECONDS 1.0

/* A sound is at full volume within this share of its range, and silent beyond the range. */
#define FULL_VOLUME_SHARE 0.08
/* Nearer than this, in centimetres, a sound moves toward the middle. */
#define PAN_DISTANCE 200.0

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

static void release_voice(Audio *audio, int channel) {
    Mix_HaltChannel(channel);
    Mix_UnregisterAllEffects(channel);
    audio->voices[channel] = (SoundVoice){0};
}

static void close_device(Audio *audio) {
    if (!audio->is_open)
        return;
    for (int channel = 0; channel < CHANNELS; channel++)
        release_voice(audio, channel);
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

static void forget(Audio *audio, Decoded *decoded) {
    for (int channel = 0; decoded->chunk && channel < CHANNELS; channel++)
        if (audio->voices[channel].chunk == decoded->chunk)
            release_voice(audio, channel);
    audio->decoded_size -= decoded->chunk ? decoded->chunk->alen : 0;
    Mix_FreeChunk(decoded->chunk);
    free(decoded->problem);
    decoded->chunk = NULL;
    decoded->problem = NULL;
}

static Decoded *decode(Audio *audio, const Sound *sound) {
    Decoded *decoded = find_or_add(audio, sound->name);
    const Source *source = sound->source;
    if (decoded->hash == source->hash)
        return decoded;
    forget(audio, decoded);
    decoded->hash = source->hash;
    bool too_slow = rate_is_too_low(source);
    /* Asked to close it, the mixer forgets to when the file is very short. */
    SDL_RWops *file = SDL_RWFromConstMem(source->bytes, (int)source->size);
    decoded->chunk = too_slow ? NULL : Mix_LoadWAV_RW(file, 0);
    if (file)
        SDL_RWclose(file);
    if (decoded->chunk)
        audio->decoded_size += decoded->chunk->alen;
    else
        decoded->problem = text_format("%s: not a playable wav or ogg file (%s)", source->path,
                                       too_slow       ? "its rate is below 4000 Hz"
                                       : source->size ? Mix_GetError()
                                                      : "it is empty");
    return decoded;
}

void audio_prepare(Audio *audio, const Content *content) {
    if (!audio || !audio->is_open)
        return;
    Hash sounds = 0;
    for (int i = 0; i < content->sounds.count; i++) {
        const Sound *sound = &content->sounds.items[i];
        sounds = hash_integer(hash_text(sounds, sound->name), (int64_t)sound->source->hash);
    }
    for (int i = 0; sounds != audio->prepared && i < content->sounds.count; i++)
        if (audio->decoded_size < MOST_PREPARED &&
            !text_starts_with(content->sounds.items[i].source->path, MUSIC_FOLDER))
            decode(audio, &content->sounds.items[i]);
    audio->prepared = sounds;
}

static int frame_count(const Mix_Chunk *chunk) {
    return (int)(chunk->alen / (2 * sizeof(Sint16)));
}

/* On the mixer's thread: writes the next of a voice over the silence that its channel plays. */
static void resample(int channel, void *stream, int size, void *context) {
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
        Mix_RegisterEffect(channel, resample, NULL, voice);
    place_voice(audio, channel);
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
    release_voice(audio, oldest);
    return oldest;
}

const char *audio_play(Audio *audio, const Content *content, const FxCommand *sound) {
    const Sound *file = content_find(content->sounds, sound->name);
    if (!audio || !audio->is_open || !file)
        return NULL;
    free(audio->message);
    Decoded *decoded = decode(audio, file);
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

static double heard_volume(const Audio *audio, const FxCommand *sound) {
    double distance = vec3_distance(sound->position, audio->listener.position);
    return sound->volume * (sound->placed ? loudness(distance, sound->range) : 1);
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
        release_voice(audio, channel);
        voice->chunk = chunk;
        voice->loop = loop->voice;
        voice->detune = 1 + sound->variation * random_range(&audio->random, -1, 1);
        Mix_RegisterEffect(channel, resample, NULL, voice);
    }
    voice->pitch = sound->pitch * voice->detune;
    voice->placed = sound->placed;
    voice->position = sound->position;
    voice->range = sound->range;
    Mix_Volume(channel, (int)lround(sound->volume * MIX_MAX_VOLUME));
    place_voice(audio, channel);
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
        Decoded *decoded = file ? decode(audio, file) : NULL;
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
