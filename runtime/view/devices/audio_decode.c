#include "base/bytes.h"
#include "view/devices/audio_private.h"
#include <stdlib.h>

enum { LOWEST_RATE = 4000 };

/* Past this many decoded bytes, some six minutes, a sound waits to be decoded until it plays. */
enum { MOST_PREPARED = 64 << 20 };

#define MUSIC_FOLDER "content/sounds/music/"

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
            audio_release_voice(audio, channel);
    audio->decoded_size -= decoded->chunk ? decoded->chunk->alen : 0;
    Mix_FreeChunk(decoded->chunk);
    free(decoded->problem);
    decoded->chunk = NULL;
    decoded->problem = NULL;
}

Decoded *audio_decode(Audio *audio, const Sound *sound) {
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
            audio_decode(audio, &content->sounds.items[i]);
    audio->prepared = sounds;
}
