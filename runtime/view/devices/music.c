#include "view/devices/music.h"
#include "base/text.h"
#include "content/formats/sound_file.h"

/* Even a cut takes this long, so that it does not click. */
#define SHORTEST_FADE 0.03

static const Source *source_of(const MusicPiece *piece) {
    return piece->name ? piece->file.items[0] : NULL;
}

static Hash hash_of(const Source *source) {
    return source ? source->hash : 0;
}

static void set_piece(MusicPiece *piece, Name name, const Source *source) {
    sources_free(&piece->file);
    piece->name = name;
    if (source)
        piece->file = sources_copy(&(Sources){.items = (Source **)&source, .count = 1});
}

static void start_fade(Music *music, double to, double seconds) {
    music->rate = fabs(to - music->level) / greater(seconds, SHORTEST_FADE);
}

void music_want(Music *music, const Content *content, const FxCommand *command) {
    const Sound *sound =
        command && command->name ? content_find(content->sounds, command->name) : NULL;
    Name name = sound ? sound->name : NULL;
    const Source *source = sound ? sound->source : NULL;
    double volume = sound ? command->volume : 0;
    bool changes = name != music->wanted.name || volume != music->volume;
    if (changes || hash_of(source) != hash_of(source_of(&music->wanted)))
        set_piece(&music->wanted, name, source);
    if (!changes)
        return;
    bool is_between_pieces = name && music->playing.name && name != music->playing.name;
    music->volume = volume;
    music->fade = !command ? 0 : is_between_pieces ? command->fade / 2 : command->fade;
    start_fade(music, name == music->playing.name ? volume : 0, music->fade);
}

static void stop_stream(Music *music) {
    if (music->stream)
        Mix_FreeMusic(music->stream);
    music->stream = NULL;
}

static char *start_wanted(Music *music, double position) {
    const Source *source = source_of(&music->wanted);
    stop_stream(music);
    set_piece(&music->playing, music->wanted.name, source);
    if (!source)
        return NULL;
    const char *fault = sound_file_fault(source);
    Mix_VolumeMusic(0);
    if (!fault)
        music->stream = Mix_LoadMUS_RW(SDL_RWFromConstMem(source->bytes, (int)source->size), 1);
    if (!music->stream || Mix_PlayMusic(music->stream, -1) != 0)
        return text_format("%s: not playable as music (%s)", source->path,
                           fault ? fault : Mix_GetError());
    if (position > 0 && position < Mix_MusicDuration(music->stream))
        Mix_SetMusicPosition(position);
    return NULL;
}

char *music_advance(Music *music, double seconds, double gain) {
    char *trouble = NULL;
    bool leaves = music->playing.name != music->wanted.name;
    double step = music->rate * seconds;
    music->level = clamp(leaves ? 0 : music->volume, music->level - step, music->level + step);
    if (leaves && music->level == 0) {
        trouble = start_wanted(music, 0);
        start_fade(music, music->volume, music->fade);
    } else if (!leaves &&
               hash_of(source_of(&music->playing)) != hash_of(source_of(&music->wanted))) {
        trouble = start_wanted(music, music->stream ? Mix_GetMusicPosition(music->stream) : 0);
    }
    Mix_VolumeMusic((int)lround(music->level * gain * MIX_MAX_VOLUME));
    return trouble;
}

void music_free(Music *music) {
    stop_stream(music);
    sources_free(&music->wanted.file);
    sources_free(&music->playing.file);
    *music = (Music){0};
}
