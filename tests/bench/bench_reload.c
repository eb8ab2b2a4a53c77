/* From save to live on the starter game, as `play` does it: the watcher, reading every file,
   loading the content, and reloading both Lua states. Also the cost of a seek. */
#include "platform/clock.h"
#include "platform/files/files.h"
#include "support/game_rig.h"
#include "timeline/history/timeline.h"
#include "tools/session/game_folder.h"
#include <ftw.h>

enum { ROUNDS = 21, PLAYED_TICKS = 10 * 60 * TICK_RATE };

/* How often `play` looks. */
#define FRAME_SECONDS (1.0 / 144)

static void write_file(const char *folder, const char *path, const char *bytes, size_t size) {
    char *full_path = text_format("%s/%s", folder, path);
    rig_expect(file_write(full_path, bytes, size), NULL, full_path);
    free(full_path);
}

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void print_times(const char *what, double *seconds) {
    qsort(seconds, ROUNDS, sizeof *seconds, compare_times);
    printf("%-50s median %6.2f ms, worst %6.2f ms\n", what, seconds[ROUNDS / 2] * 1000,
           seconds[ROUNDS - 1] * 1000);
}

static void time_saves(GameFolder *folder, Game *game, Timeline *timeline, const char *path) {
    double elapsed[ROUNDS], work[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        char *text = text_format("%s\n", sources_find(&game->generation->sources, path)->bytes);
        write_file(folder->path, path, text, strlen(text));
        double start = clock_seconds(), start_work = clock_cpu_seconds();
        Save save;
        while (!game_folder_poll(folder, game->generation, &save))
            clock_sleep(FRAME_SECONDS);
        Generation *files = save_load(&save, folder->names, game->generation);
        rig_expect(files && timeline_reload(timeline, files, &save.problems), &save.problems,
                   "a save loads");
        elapsed[round] = clock_seconds() - start;
        work[round] = clock_cpu_seconds() - start_work;
        generation_release(files);
        save_free(&save);
        free(text);
    }
    print_times(path, elapsed);
    print_times("  of which processor time", work);
}

static void play(Game *game, Timeline *timeline) {
    Bot bot = {.random = {1}};
    ScriptError error;
    while (game->world->tick < PLAYED_TICKS) {
        TickInput input = rig_bot_input(&bot, game->world);
        rig_expect(timeline_step(timeline, &input, &error), NULL, error.message);
    }
}

static void time_seeks(Timeline *timeline, const char *what, int64_t reach) {
    Random random = {1};
    ScriptError error;
    double seconds[ROUNDS];
    for (int round = 0; round < ROUNDS; round++) {
        int64_t tick = PLAYED_TICKS - (int64_t)random_below(&random, (uint64_t)reach);
        double start = clock_cpu_seconds();
        rig_expect(timeline_seek(timeline, tick, &error), NULL, error.message);
        seconds[round] = clock_cpu_seconds() - start;
    }
    print_times(what, seconds);
}

static Generation *with_script(const Generation *files, const char *path, const char *text) {
    Problems problems = {0};
    Sources sources = sources_copy(&files->sources);
    rig_expect(sources_put(&sources, path, text, strlen(text), &problems), &problems, path);
    return rig_files(sources, files->content->names);
}

static double seconds_to_save(Game *game, const char *path, const char *text) {
    Problems problems = {0};
    Generation *files = with_script(game->generation, path, text);
    double start = clock_cpu_seconds();
    rig_expect(game_reload(game, files, &problems), &problems, "a save loads");
    double seconds = clock_cpu_seconds() - start;
    generation_release(files);
    return seconds;
}

static const char TILES[] = "local tiles = {} for i = 1, 250000 do\n"
                            "  tiles[i] = { x = i %% 500, y = i // 500, %s }\n"
                            "end return tiles";

static double seconds_to_save_tiles(Game *game, const char *fields) {
    char *text = text_format(TILES, fields);
    double seconds = seconds_to_save(game, "scripts/tiles.lua", text);
    free(text);
    return seconds;
}

/* With 50 MB of small tables that a file makes as it loads. */
static void time_large_saves(const Generation *starter) {
    static const struct {
        const char *what, *fields;
    } EDITS[] = {{"a number in one of them", "kind = 'grass', cost = i == 9 and 3 or 1"},
                 {"a number in each", "kind = 'grass', cost = 4"},
                 {"a string in each", "kind = 'sand', cost = 4"}};
    char *data = text_format(TILES, "kind = 'grass', cost = i == 9 and 2 or 1");
    Generation *files = with_script(starter, "scripts/tiles.lua", data);
    double start = clock_cpu_seconds();
    Game *game = rig_start(files, (GameSetup){.seed = 1, .presents = true}, 1);
    double start_up = clock_cpu_seconds() - start, longest = 0;
    for (int round = 0; round < 5; round++)
        longest = greater(longest, seconds_to_save(game, "scripts/other.lua",
                                                   round % 2 ? "return 1" : "return 2"));
    printf("with 250,000 tables made at load: start-up %.0f ms; saving another file, worst of 5, "
           "%.0f ms (%.1fx)\n",
           start_up * 1000, longest * 1000, longest / start_up);
    for (int i = 0; i < COUNT_OF(EDITS); i++) {
        double seconds = seconds_to_save_tiles(game, EDITS[i].fields);
        printf("  saving an edit of %s: %.0f ms (%.1fx)\n", EDITS[i].what, seconds * 1000,
               seconds / start_up);
    }
    game_destroy(game);
    generation_release(files);
    free(data);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk) {
    (void)status, (void)type, (void)walk;
    return remove(path);
}

int main(void) {
    char folder[] = "/tmp/riposte-bench-XXXXXX";
    Problems problems = {0};
    rig_expect(mkdtemp(folder), NULL, folder);
    for (const EmbeddedFile *file = embedded_starter; file->path; file++)
        write_file(folder, file->path, file->bytes, file->size);
    GameFolder watched = game_folder_open(folder, false);
    Generation *files = generation_read(folder, false, watched.names, &problems);
    rig_expect(files, &problems, "the content loads");
    Game *game = rig_start(files, (GameSetup){.seed = 1, .presents = true}, 1);
    Timeline *timeline = timeline_create(game);
    size_t opening = timeline_log(timeline)->bytes.size;
    play(game, timeline);
    printf("10 minutes of random play: %zu KB of inputs, %zu MB of snapshots\n",
           (timeline_log(timeline)->bytes.size - opening) >> 10,
           timeline_snapshot_bytes(timeline) >> 20);
    time_saves(&watched, game, timeline, "scripts/actions/combo.lua");
    time_saves(&watched, game, timeline, "content/weapons/sword.json");
    time_seeks(timeline, "seek within the last 10 seconds", 10L * TICK_RATE);
    time_seeks(timeline, "seek anywhere", PLAYED_TICKS);
    timeline_destroy(timeline);
    game_destroy(game);
    time_large_saves(files);
    generation_release(files);
    game_folder_close(&watched);
    return nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}
