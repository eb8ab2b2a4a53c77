/* Many characters driven from Lua through the public API.
   Usage: bench_crowd LEVEL.json SPAWNS.txt COUNT [GAME], where GAME is tests/bench/crowd.
   SPAWNS.txt has a line "x y yaw" for each. Prints the processor time of a tick. */
#include "platform/clock.h"
#include "platform/files/files.h"
#include "platform/files/source_folder.h"
#include "sim/play/spawn.h"
#include "timeline/game/game.h"
#include <stdlib.h>
#include <sys/resource.h>

enum { WARM_UP_TICKS = 60, TIMED_TICKS = 240 };

typedef struct {
    World *world;
    FILE *spawns;
    int count;
} Crowd;

static _Noreturn void give_up(const char *what) {
    fprintf(stderr, "bench_crowd: %s\n", what);
    exit(1);
}

static void print_line(void *context, const char *line) {
    (void)context;
    puts(line);
}

static Game *start_game(const char *folder, const char *level_path, Names *names) {
    Problems problems = {0};
    Sources sources = {0};
    char *level;
    size_t size;
    if (!file_read(level_path, SIZE_MAX - 1, &level, &size))
        give_up("the level cannot be read");
    sources_read(&sources, folder, false, &problems);
    sources_put(&sources, "content/levels/city.json", level, size, &problems);
    free(level);
    Generation *generation = problems.count ? NULL : generation_create(&sources, names, &problems);
    Game *game =
        generation ? game_create(generation, (GameSetup){.log = print_line}, &problems) : NULL;
    if (!game || !game_start(game, NULL, 0, &problems))
        give_up(problems_text(&problems));
    generation_release(generation);
    return game;
}

static void spawn_crowd(void *context) {
    const Crowd *crowd = context;
    for (int i = 0; i < crowd->count; i++) {
        Placement placement = {0};
        if (fscanf(crowd->spawns, "%lf %lf %lf", &placement.position.x, &placement.position.y,
                   &placement.yaw) != 3 ||
            !actor_spawn(crowd->world, crowd->world->content->game.player, &placement))
            give_up("there are not that many spawns");
    }
}

/* Returns the milliseconds that it took. */
static double step(Game *game) {
    ScriptError error;
    double start = clock_cpu_seconds();
    if (game_step(game, &(TickInput){0}, &error) != SCRIPT_OK)
        give_up(error.message);
    return (clock_cpu_seconds() - start) * 1000;
}

int main(int count, char **arguments) {
    if (count != 4 && count != 5)
        give_up("usage: bench_crowd LEVEL.json SPAWNS.txt COUNT [GAME]");
    Names *names = names_create();
    Game *game = start_game(count == 5 ? arguments[4] : "tests/bench/crowd", arguments[1], names);
    Crowd crowd = {game->world, fopen(arguments[2], "r"), atoi(arguments[3])};
    ScriptError error;
    if (!crowd.spawns)
        give_up("the spawns cannot be read");
    if (script_run(game->script, spawn_crowd, &crowd, &error) != SCRIPT_OK)
        give_up(error.message);
    fclose(crowd.spawns);

    for (int tick = 0; tick < WARM_UP_TICKS; tick++)
        step(game);
    double total = 0, worst = 0;
    for (int tick = 0; tick < TIMED_TICKS; tick++) {
        double milliseconds = step(game);
        total += milliseconds;
        worst = greater(worst, milliseconds);
    }
    step(game);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%d characters: %.3f ms a tick, worst %.3f; peak %ld MiB; hash %016llx\n", crowd.count,
           total / TIMED_TICKS, worst, usage.ru_maxrss / 1024,
           (unsigned long long)world_hash(game->world));
    game_destroy(game);
    names_destroy(names);
    return 0;
}
