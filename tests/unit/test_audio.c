/* Listens to the mixer's output, on SDL's dummy device. */
#include "support/content_fixture.h"
#include "support/near.h"
#include "view/devices/audio.h"
#include <SDL.h>
#include <SDL_mixer.h>

enum { RATE = 44100, LEVEL = 8000, FRAMES = 1024 };

typedef struct {
    double left, right; /* the sum of the samples, over that of the plain sound */
} Heard;

static void hear(void *context, Uint8 *stream, int size) {
    Heard *heard = context;
    const Sint16 *samples = (const Sint16 *)stream;
    for (int i = 0; i < size / 2; i += 2) {
        heard->left += fabs((double)samples[i]) / LEVEL / FRAMES;
        heard->right += fabs((double)samples[i + 1]) / LEVEL / FRAMES;
    }
}

static void put_sound(void **state, const char *path, const void *bytes, size_t size) {
    Problems problems = {0};
    assert_true(sources_put(&FIXTURE->sources, path, bytes, size, &problems));
    LOADS();
}

/* A mono wav that holds one level. */
static void put_wav(void **state, int level, int frames) {
    SDL_RWops *file = SDL_RWFromMem(memory_alloc(44 + 2 * (size_t)frames), 44 + 2 * frames);
    const Uint32 format[] = {16, 0x10001, RATE, 2 * RATE, 0x100002};
    SDL_RWwrite(file, "RIFF", 4, 1);
    SDL_WriteLE32(file, 36 + 2 * frames);
    SDL_RWwrite(file, "WAVEfmt ", 8, 1);
    for (int i = 0; i < COUNT_OF(format); i++)
        SDL_WriteLE32(file, format[i]);
    SDL_RWwrite(file, "data", 4, 1);
    SDL_WriteLE32(file, 2 * frames);
    for (int i = 0; i < frames; i++)
        SDL_WriteLE16(file, (Uint16)level);
    put_sound(state, "content/sounds/beep.wav", file->hidden.mem.base, (size_t)SDL_RWtell(file));
    free(file->hidden.mem.base);
    SDL_RWclose(file);
}

static const FxCommand BEEP = {FX_SOUND, .name = "beep", .volume = 1, .pitch = 1, .range = 5000};

static Heard listen_to(void **state, Audio *audio, FxCommand sound) {
    Heard heard = {0};
    Mix_SetPostMix(hear, &heard);
    assert_null(audio_play(audio, CONTENT, &sound));
    for (int waited = 0; Mix_Playing(-1) && waited < 5000; waited++)
        SDL_Delay(1);
    Mix_SetPostMix(NULL, NULL);
    return heard;
}

static Heard listen_from(void **state, Audio *audio, Vec3 position) {
    FxCommand sound = BEEP;
    sound.placed = true;
    sound.position = position;
    return listen_to(state, audio, sound);
}

static void a_sound_is_panned_and_fades_with_distance(void **state) {
    Audio *audio = audio_create();
    put_wav(state, LEVEL, FRAMES);
    Heard heard = listen_from(state, audio, (Vec3){0, 300, 0});
    assert_near(heard.right, 1, 0.01);
    assert_near(heard.left, 0.2, 0.01);
    audio_listen(audio, transform_upright((Vec3){0, 0, 0}, 180));
    assert_near(listen_from(state, audio, (Vec3){0, 300, 0}).right, 0.2, 0.01);
    heard = listen_from(state, audio, (Vec3){1600, 0, 0});
    assert_near(heard.left, 400.0 / 1600, 0.01);
    assert_near(heard.right, 400.0 / 1600, 0.01);
    assert_near(listen_from(state, audio, (Vec3){5000, 0, 0}).left, 0, 0);
    assert_near(listen_to(state, audio, BEEP).left, 1, 0.01);
    audio_destroy(audio);
}

static void pitch_shortens_a_sound_and_volume_lowers_it(void **state) {
    Audio *audio = audio_create();
    put_wav(state, LEVEL, FRAMES);
    FxCommand sound = BEEP;
    sound.pitch = 0.5;
    assert_near(listen_to(state, audio, sound).left, 2, 0.1);
    sound.pitch = 1;
    sound.volume = 0.25;
    assert_near(listen_to(state, audio, sound).left, 0.25, 0.01);
    sound.variation = 0.3;
    double first = listen_to(state, audio, sound).left;
    assert_between(fabs(listen_to(state, audio, sound).left - first), 0.002, 0.25);
    audio_destroy(audio);
}

static void a_long_sound_is_decoded_ahead_and_retuned_without_a_copy(void **state) {
    Audio *audio = audio_create();
    put_wav(state, LEVEL, 30 * RATE);
    audio_prepare(audio, CONTENT);
    FxCommand sound = BEEP;
    sound.pitch = 0.25;
    /* It is not read again, so it may as well be spoilt. */
    ((char *)FIND(sounds, "beep")->source->bytes)[0] = 0;
    assert_null(audio_play(audio, CONTENT, &sound));
    assert_true(Mix_Playing(0));
    assert_in_range(Mix_GetChunk(0)->alen, 1, RATE);
    put_wav(state, LEVEL, FRAMES);
    audio_prepare(audio, CONTENT);
    assert_false(Mix_Playing(0));
    sound.pitch = 4;
    assert_near(listen_to(state, audio, sound).left, 0.25, 0.01);
    audio_destroy(audio);
}

static void sound_comes_back_after_its_device_was_unplugged(void **state) {
    Audio *audio = audio_create();
    put_wav(state, LEVEL, FRAMES);
    audio_play(audio, CONTENT, &BEEP);
    audio_handle(audio, &(SDL_Event){.adevice = {SDL_AUDIODEVICEREMOVED, .iscapture = true}});
    assert_true(Mix_QuerySpec(NULL, NULL, NULL));
    audio_handle(audio, &(SDL_Event){.type = SDL_AUDIODEVICEREMOVED});
    assert_false(Mix_QuerySpec(NULL, NULL, NULL));

    /* SDL has room for 16 open devices, so with these there is none to be had. */
    SDL_AudioDeviceID taken[16];
    SDL_AudioSpec wanted = {.freq = RATE, AUDIO_S16SYS, 2};
    for (int i = 0; i < COUNT_OF(taken); i++)
        taken[i] = SDL_OpenAudioDevice(NULL, false, &wanted, NULL, 0);
    audio_mend(audio, 100);
    audio_listen(audio, TRANSFORM_IDENTITY);
    assert_null(audio_play(audio, CONTENT, &BEEP));
    for (int i = 0; i < COUNT_OF(taken); i++)
        SDL_CloseAudioDevice(taken[i]);
    audio_mend(audio, 100.5);
    assert_false(Mix_QuerySpec(NULL, NULL, NULL));
    audio_mend(audio, 101);
    assert_near(listen_to(state, audio, BEEP).left, 1, 0.01);
    audio_destroy(audio);
}

static void a_saved_file_replaces_the_sound_and_a_bad_one_is_named_once(void **state) {
    Audio *audio = audio_create();
    put_wav(state, LEVEL, FRAMES);
    assert_near(listen_to(state, audio, BEEP).left, 1, 0.01);
    const char *const bad[] = {"RIFF, but no more", "OggS, but no more", "short", ""};
    for (int i = 0; i < COUNT_OF(bad); i++) {
        put_sound(state, "content/sounds/beep.wav", bad[i], strlen(bad[i]));
        assert_true(text_starts_with(audio_play(audio, CONTENT, &BEEP),
                                     "content/sounds/beep.wav: not a playable wav or ogg file"));
        assert_near(listen_to(state, audio, BEEP).left, 0, 0);
    }
    put_wav(state, LEVEL, FRAMES);
    char slow[44 + 2 * FRAMES];
    memcpy(slow, FIND(sounds, "beep")->source->bytes, sizeof slow);
    slow[25] = 0; /* 0xac44 samples a second become 0x44 */
    put_sound(state, "content/sounds/beep.wav", slow, sizeof slow);
    assert_non_null(strstr(audio_play(audio, CONTENT, &BEEP), "its rate is below 4000 Hz"));
    put_wav(state, LEVEL / 2, FRAMES);
    assert_near(listen_to(state, audio, BEEP).left, 0.5, 0.01);
    audio_destroy(audio);
}

/* beep.ogg is 1,024 frames of a sine of 1 kHz whose peak is LEVEL, so its mean is 2 / pi of that.
 */
static void an_ogg_plays(void **state) {
    Audio *audio = audio_create();
    size_t size;
    void *bytes = SDL_LoadFile("tests/support/beep.ogg", &size);
    assert_non_null(bytes);
    put_sound(state, "content/sounds/beep.ogg", bytes, size);
    SDL_free(bytes);
    assert_near(listen_to(state, audio, BEEP).left, 0.637, 0.05);
    audio_destroy(audio);
}

static void a_new_sound_takes_the_oldest_voice(void **state) {
    Audio *audio = audio_create();
    put_wav(state, 1, 60 * RATE);
    FxCommand sound = BEEP;
    for (int i = 0; i < 32 + 5; i++) {
        sound.volume = i < 32 ? 1 : 0.5;
        audio_play(audio, CONTENT, &sound);
    }
    assert_int_equal(Mix_Playing(-1), 32);
    for (int channel = 0; channel < 32; channel++)
        assert_int_equal(Mix_Volume(channel, -1), MIX_MAX_VOLUME / (channel < 5 ? 2 : 1));
    audio_destroy(audio);
}

static void a_flood_of_sounds_is_cut_short_until_the_next_tick(void **state) {
    Audio *audio = audio_create();
    put_wav(state, 1, 60 * RATE);
    FxCommand sound = BEEP;
    for (int i = 0; i < 2000; i++) {
        sound.volume = i < 64 ? 1 : 0.5;
        audio_play(audio, CONTENT, &sound);
    }
    assert_int_equal(Mix_Volume(-1, -1), MIX_MAX_VOLUME);
    audio_listen(audio, TRANSFORM_IDENTITY);
    audio_play(audio, CONTENT, &sound);
    assert_int_equal(Mix_Volume(0, -1), MIX_MAX_VOLUME / 2);
    audio_destroy(audio);
}

static void note_last(void *last, Uint8 *stream, int size) {
    SDL_AtomicSet(last, ((const Sint16 *)stream)[size / 2 - 1]);
}

/* Waits until the mixer puts out this share of LEVEL. */
static void hear_level(double share) {
    static SDL_atomic_t last;
    SDL_AtomicSet(&last, -LEVEL);
    Mix_SetPostMix(note_last, &last);
    for (int waited = 0; fabs(SDL_AtomicGet(&last) - share * LEVEL) > 80 && waited < 5000; waited++)
        SDL_Delay(1);
    assert_near(SDL_AtomicGet(&last), share * LEVEL, 80);
    Mix_SetPostMix(NULL, NULL);
}

static void follow(void **state, Audio *audio, Soundtrack *track, const FxCommand *cue) {
    World world = {.content = CONTENT, .level = CONTENT->game.start_level};
    if (cue)
        soundtrack_note(track, &world, cue);
    assert_null(audio_follow(audio, &world, track));
    assert_null(audio_advance(audio, 0, false));
}

static void music_fades_repeats_and_follows_a_save_and_the_players_volume(void **state) {
    Audio *audio = audio_create();
    Soundtrack track = {0};
    put_wav(state, LEVEL / 2, FRAMES);
    const Source *quiet = FIND(sounds, "beep")->source;
    put_sound(state, "content/sounds/music/quiet.wav", quiet->bytes, quiet->size);
    put_wav(state, LEVEL, FRAMES);
    follow(state, audio, &track, &(FxCommand){FX_MUSIC, .name = "beep", .volume = 1, .fade = 4});
    audio_advance(audio, 1, false);
    hear_level(0.25);
    audio_advance(audio, 100, true);
    hear_level(0);
    audio_advance(audio, 100, false);
    SDL_Delay(4 * 1000 * FRAMES / RATE);
    hear_level(1);
    audio_set_volume(audio, 1, 0.5);
    put_wav(state, LEVEL / 4, FRAMES);
    follow(state, audio, &track, NULL);
    hear_level(0.125);
    audio_set_volume(audio, 1, 1);
    follow(state, audio, &track, &(FxCommand){FX_MUSIC, .name = "quiet", .volume = 1, .fade = 4});
    const double each_second[] = {0.125, 0, 0.25, 0.5, 0.5};
    for (int i = 0; i < COUNT_OF(each_second); i++) {
        audio_advance(audio, 1, false);
        hear_level(each_second[i]);
    }
    follow(state, audio, &track, &(FxCommand){FX_MUSIC, .fade = 2});
    audio_advance(audio, 1, false);
    hear_level(0.25);
    audio_advance(audio, 1, false);
    assert_false(Mix_PlayingMusic());
    soundtrack_free(&track);
    audio_destroy(audio);
}

static void a_loop_outlasts_its_file_and_a_flood_of_sounds_until_it_is_stopped(void **state) {
    Audio *audio = audio_create();
    Soundtrack track = {0};
    put_wav(state, LEVEL, FRAMES);
    FxCommand sound = BEEP;
    sound.loop = true;
    follow(state, audio, &track, &sound);
    FxCommand silent = BEEP;
    silent.volume = 0;
    for (int i = 0; i < 64; i++)
        audio_play(audio, CONTENT, &silent);
    SDL_Delay(4 * 1000 * FRAMES / RATE);
    hear_level(1);
    sound.volume = 0.5;
    put_wav(state, LEVEL / 2, FRAMES);
    follow(state, audio, &track, &sound);
    hear_level(0.25);
    follow(state, audio, &track, &(FxCommand){FX_STOP_SOUND, .name = "beep"});
    hear_level(0);
    soundtrack_free(&track);
    audio_destroy(audio);
}

int main(void) {
    setenv("SDL_AUDIODRIVER", "dummy", 1);
    const struct CMUnitTest tests[] = {
        CONTENT_TEST(a_sound_is_panned_and_fades_with_distance),
        CONTENT_TEST(pitch_shortens_a_sound_and_volume_lowers_it),
        CONTENT_TEST(a_long_sound_is_decoded_ahead_and_retuned_without_a_copy),
        CONTENT_TEST(sound_comes_back_after_its_device_was_unplugged),
        CONTENT_TEST(a_saved_file_replaces_the_sound_and_a_bad_one_is_named_once),
        CONTENT_TEST(an_ogg_plays),
        CONTENT_TEST(a_new_sound_takes_the_oldest_voice),
        CONTENT_TEST(a_flood_of_sounds_is_cut_short_until_the_next_tick),
        CONTENT_TEST(music_fades_repeats_and_follows_a_save_and_the_players_volume),
        CONTENT_TEST(a_loop_outlasts_its_file_and_a_flood_of_sounds_until_it_is_stopped),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
