/* The starter beside itself with 50 MB of script data. All times are processor time.
   Usage: bench_large [MINUTES OF PLAY] */
#include "net/server/server.h"
#include "support/large_game.h"
#include "timeline/history/timeline.h"
#include "tools/inspect/inspect.h"

enum { ITEMS = 170000, INDEXED_ITEMS = 150000, MINUTE = 60 * TICK_RATE, STEPS_BACK = 61 };

static double milliseconds_since(double start) {
    return (clock_cpu_seconds() - start) * 1000;
}

typedef struct {
    double longest;
    int slow_count; /* of those that took longer than a tick lasts */
} TickTimes;

/* A tick's time includes its keyframe's. */
static void play_to(Timeline *timeline, Game *game, Bot *bot, int64_t tick, TickTimes *times) {
    for (ScriptError error; game->world->tick < tick;) {
        TickInput input = rig_bot_input(bot, game->world);
        double start = clock_cpu_seconds();
        rig_expect(timeline_step(timeline, &input, &error), NULL, error.message);
        double taken = milliseconds_since(start);
        times->longest = greater(times->longest, taken);
        times->slow_count += taken > TICK_SECONDS * 1000;
    }
}

static double longest_step_back(Timeline *timeline) {
    int64_t last = timeline_last_tick(timeline);
    double longest = 0;
    ScriptError error;
    for (int back = 1; back <= STEPS_BACK; back++) {
        double start = clock_cpu_seconds();
        rig_expect(timeline_seek(timeline, last - back, &error), NULL, error.message);
        longest = greater(longest, milliseconds_since(start));
    }
    rig_expect(timeline_seek(timeline, last, &error), NULL, error.message);
    return longest;
}

typedef enum { NO_GARBAGE, BRIEF_GARBAGE, LASTING_GARBAGE } Garbage;

static const char *const WITH[] = {"", " with brief garbage", " with lasting garbage"};

static Game *start_game(Generation *files, uint16_t players, Garbage garbage) {
    Game *game = rig_start(files, (GameSetup){.seed = 1}, players);
    if (garbage)
        rig_start_garbage(game, garbage == LASTING_GARBAGE);
    return game;
}

static void measure_play(Generation *files, Garbage garbage, int minutes) {
    Game *game = start_game(files, 1, garbage);
    Timeline *timeline = timeline_create(game);
    Bot bot = {.random = {1}};
    double start = clock_cpu_seconds();
    TickTimes times = {0};
    play_to(timeline, game, &bot, 2L * MINUTE, &times);
    double early = longest_step_back(timeline);
    play_to(timeline, game, &bot, (int64_t)minutes * MINUTE, &times);
    printf("  %d minutes%s: a tick %.3f ms, the longest %.1f ms, %d slow; %zu MB of snapshots\n",
           minutes, WITH[garbage], milliseconds_since(start) / minutes / MINUTE, times.longest,
           times.slow_count, timeline_snapshot_bytes(timeline) >> 20);
    printf("    the longest step back: %.1f ms at 2 minutes, %.1f ms at the end\n", early,
           longest_step_back(timeline));
    timeline_destroy(timeline);
    game_destroy(game);
}

static void measure_idle_server(Generation *files) {
    Problems problems = {0};
    Transport *listener = local_listen();
    Server *server =
        server_create((ServerSetup){.seed = 1, .last_tick = -1}, files, listener, &problems);
    rig_expect(server, &problems, "the server starts");
    double total = 0, longest = 0;
    for (int tick = 0; tick <= MINUTE; tick++) {
        double start = clock_cpu_seconds();
        server_update(server, tick * TICK_SECONDS);
        double taken = milliseconds_since(start);
        total += taken;
        longest = greater(longest, taken);
    }
    printf("  an idle server: %.1f ms a second; its longest tick %.1f ms\n", total / 60, longest);
    server_destroy(server);
    listener->destroy(listener);
}

static void measure_rollback(Generation *files, int players, Garbage garbage) {
    uint16_t mask = (uint16_t)((1U << players) - 1);
    Game *game = start_game(files, mask, garbage);
    printf("  a rollback of %d ticks, %d playing%s: %.3f ms\n", ROLLBACK_TICKS, players,
           WITH[garbage], rig_time_rollbacks(game, mask, MINUTE) * 1000);
    game_destroy(game);
}

static void measure_tools(Generation *files) {
    double start = clock_cpu_seconds();
    Game *game = rig_start(files, (GameSetup){.seed = 1}, 1);
    Snapshot first = {0};
    game_save(game, &first);
    printf("  loading, and the first snapshot: %.0f ms, for %.1f MB\n", milliseconds_since(start),
           (double)first.image.size / (1 << 20));
    start = clock_cpu_seconds();
    for (int frame = 0; frame < MINUTE; frame++) {
        LiveFields fields = inspect_entity(game, game->world->players[0].actor);
        live_fields_free(&fields);
    }
    printf("  the inspector, a frame: %.3f ms\n", milliseconds_since(start) / MINUTE);
    start = clock_cpu_seconds();
    game_deep_hash(game);
    printf("  a whole deep hash: %.1f ms\n", milliseconds_since(start));
    snapshot_free(&first);
    game_destroy(game);
}

/* Takes over `sources`. */
static void measure(const char *title, Sources sources, int minutes, bool with_garbage) {
    Names *names = names_create();
    Generation *files = rig_files(sources, names);
    puts(title);
    measure_tools(files);
    measure_idle_server(files);
    measure_rollback(files, 1, NO_GARBAGE);
    measure_rollback(files, MOST_PLAYERS, NO_GARBAGE);
    measure_play(files, NO_GARBAGE, minutes);
    if (with_garbage) {
        measure_rollback(files, 1, BRIEF_GARBAGE);
        measure_play(files, BRIEF_GARBAGE, 2 + minutes * 3 / 10);
        measure_play(files, LASTING_GARBAGE, 2 + minutes * 3 / 10);
    }
    generation_release(files);
    names_destroy(names);
}

int main(int count, char **arguments) {
    int minutes = count > 1 ? (int)strtol(arguments[1], NULL, 10) : 60;
    setvbuf(stdout, NULL, _IOLBF, 0);
    measure("The starter", rig_starter_sources(false), minutes, true);
    measure("With a list", rig_with_items(rig_starter_sources(false), ITEMS, false), minutes, true);
    measure("With a list and an index",
            rig_with_items(rig_starter_sources(false), INDEXED_ITEMS, true), minutes, false);
    return 0;
}
