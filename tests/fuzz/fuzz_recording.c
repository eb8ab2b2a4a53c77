/* The recording loader, and the replay of whatever it accepts. An input that starts with RAW is the
   file itself. Any other holds the blocks unpacked, each after its size, since a change to a packed
   one only ever fails its checksum. */
#include "fuzz/fuzz.h"
#include "platform/files/files.h"
#include "support/game_rig.h"
#include "timeline/history/timeline.h"
#include "timeline/recording/replay.h"
#include <sys/mman.h>
#include <unistd.h>
#include <zstd.h>

enum { RAW = 'r', UNPACKED = 'u', RECORDED_TICKS = 4 * 8 - 2, MOST_TICKS_REPLAYED = 300 };

static const char title[] = RECORDING_TITLE "2\n";
static const char *const tiny_game[][2] = {
    {"content/game.json", "{\"player\": \"a\", \"start_level\": \"a\"}"},
    {"content/input.json", "{\"actions\": {\"jump\": []}, \"axes\": {\"walk\": {}}}"},
    {"content/characters/a.json", "{}"},
    {"content/levels/a.json", "{}"},
    {"scripts/a.lua", "State('Idle').update = function(_, a) a:move(a.aim * a.input:axis('walk')) "
                      "if a.input:pressed('jump') then a:jump() end end"},
};

static Bytes raw_seed, unpacked_seed;

static Generation *tiny_generation(Names *names, const char *extra) {
    Sources sources = {0};
    for (int i = 0; i < COUNT_OF(tiny_game); i++)
        rig_put(&sources, tiny_game[i][0], tiny_game[i][1]);
    if (extra)
        rig_put(&sources, "scripts/b.lua", extra);
    return rig_files(sources, names);
}

static void play(Timeline *timeline, const World *world, Bot *bot) {
    ScriptError error;
    for (int i = 0; i < 8; i++) {
        TickInput input = rig_bot_input(bot, world);
        rig_expect(timeline_step(timeline, &input, &error), NULL, error.message);
    }
}

/* With a console line, a branch, and reloads that add, delete and bring back a file. */
static void record(const char *path) {
    Problems problems = {0};
    Names *names = names_create();
    Generation *files[] = {tiny_generation(names, NULL), tiny_generation(names, "return 1")};
    Game *game = rig_start(files[0], (GameSetup){.seed = 1}, 1);
    Timeline *timeline = timeline_create(game);
    const InputLog *log = timeline_log(timeline);
    Recorder *recorder = recorder_create(path, log, &log->end, game, &problems);
    timeline_set_recorder(timeline, recorder);
    Bot bot = {.random = {1}};
    for (int i = 1; i <= 3; i++) {
        play(timeline, game->world, &bot);
        timeline_reload(timeline, files[i % 2], &problems);
    }
    timeline_seek(timeline, game->world->tick - 2, &(ScriptError){0});
    char *answer;
    timeline_console(timeline, &(ConsoleLine){.text = "me:jump()"}, &answer);
    play(timeline, game->world, &bot);
    timeline_destroy(timeline);
    rig_expect(recorder_close(recorder, &problems) && problems.count == 0, &problems, "it records");
    free(answer);
    game_destroy(game);
    generation_release(files[0]);
    generation_release(files[1]);
    names_destroy(names);
}

static Bytes pack(ByteReader blocks) {
    Bytes file = {0};
    bytes_add(&file, title, strlen(title));
    for (;;) {
        size_t size = bytes_read_unsigned(&blocks, SIZE_MAX);
        const uint8_t *block = bytes_read(&blocks, size);
        if (blocks.failed)
            return file;
        size_t room = ZSTD_compressBound(size);
        size_t packed = ZSTD_compress(bytes_extend(&file, room), room, block, size, 1);
        file.size -= room - packed;
    }
}

/* Returns the ticks that replayed with no difference. */
static int64_t read_and_replay(const uint8_t *bytes, size_t size) {
    int file = memfd_create("recording", 0);
    if (write(file, bytes, size) != (ssize_t)size)
        abort();
    char *path = text_format("/proc/self/fd/%d", file);
    Problems problems = {0};
    Recording *recording = recording_read(path, &problems);
    rig_expect(recording || problems.count > 0, NULL, "a refusal says why");
    ReplayResult result = {0};
    if (recording && recording_log(recording)->end.tick <= MOST_TICKS_REPLAYED)
        replay_recording(recording, NULL, (GameSetup){0}, &result, &problems);
    if (recording)
        recording_destroy(recording);
    int64_t ticks = result.difference ? 0 : result.tick;
    replay_result_free(&result);
    problems_clear(&problems);
    free(path);
    close(file);
    return ticks;
}

static int64_t replay_input(const uint8_t *data, size_t size) {
    if (data[0] == RAW)
        return read_and_replay(data + 1, size - 1);
    Bytes file = pack((ByteReader){.data = data, .size = size, .at = 1});
    int64_t ticks = read_and_replay(file.data, file.size);
    free(file.data);
    return ticks;
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    (void)count;
    (void)arguments;
    char path[] = "/tmp/riposte-fuzz-XXXXXX", *file;
    size_t size;
    close(mkstemp(path));
    record(path);
    if (!file_read(path, SIZE_MAX - 1, &file, &size))
        abort();
    unlink(path);
    bytes_add_unsigned(&raw_seed, RAW);
    bytes_add(&raw_seed, file, size);
    bytes_add_unsigned(&unpacked_seed, UNPACKED);
    for (size_t at = strlen(title), packed; at < size; at += packed) {
        packed = ZSTD_findFrameCompressedSize(file + at, size - at);
        size_t block = ZSTD_getFrameContentSize(file + at, packed);
        bytes_add_unsigned(&unpacked_seed, block);
        ZSTD_decompress(bytes_extend(&unpacked_seed, block), block, file + at, packed);
    }
    free(file);
    rig_expect(replay_input(raw_seed.data, raw_seed.size) == RECORDED_TICKS &&
                   replay_input(unpacked_seed.data, unpacked_seed.size) == RECORDED_TICKS,
               NULL, "both seeds replay to their end");
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size > 0)
        replay_input(data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Random random = {seed};
    const Bytes *start = random_below(&random, 8) ? &unpacked_seed : &raw_seed;
    if ((size < 2 || random_below(&random, 64) == 0) && start->size <= room) {
        memcpy(data, start->data, start->size);
        return start->size;
    }
    /* Sizes are written ahead of what they measure, so a change in place gets further. */
    if (size > 0 && random_below(&random, 2)) {
        size_t at = random_below(&random, size), length = size - at < 8 ? size - at : 8;
        LLVMFuzzerMutate(data + at, length, length);
        return size;
    }
    return LLVMFuzzerMutate(data, size, room);
}
