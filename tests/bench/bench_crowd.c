/* Many characters driven from Lua through the public API.
   Usage: bench_crowd (LEVEL.json SPAWNS.txt COUNT GAME)..., where the plain GAME is
   tests/bench/crowd. SPAWNS.txt has a line "x y yaw" for each. Prints the processor time of a tick.
   Several games take short turns, so that whatever else the machine does slows them alike. */
#include "platform/clock.h"
#include "platform/files/files.h"
#include "platform/files/source_folder.h"
#include "sim/play/spawn.h"
#include "timeline/game/game.h"
#include <stdlib.h>
#include <sys/resource.h>

enum { WARM_UP_TICKS = 60, TIMED_TICKS = 240, TURN_TICKS = 20 };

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

typedef struct {
    Game *game;
    int count;
    double total, worst; /* milliseconds */
} Contender;

static Contender make_contender(char **arguments, Names *names) {
    Game *game = start_game(arguments[3], arguments[0], names);
    Crowd crowd = {game->world, fopen(arguments[1], "r"), atoi(arguments[2])};
    ScriptError error;
    if (!crowd.spawns)
        give_up("the spawns cannot be read");
    if (script_run(game->script, spawn_crowd, &crowd, &error) != SCRIPT_OK)
        give_up(error.message);
    fclose(crowd.spawns);
    for (int tick = 0; tick < WARM_UP_TICKS; tick++)
        step(game);
    return (Contender){game, .count = crowd.count};
}

static void take_turn(Contender *contender) {
    for (int tick = 0; tick < TURN_TICKS; tick++) {
        double milliseconds = step(contender->game);
        contender->total += milliseconds;
        contender->worst = greater(contender->worst, milliseconds);
    }
}

static void finish(const Contender *contender) {
    step(contender->game);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%d characters: %.3f ms a tick, worst %.3f; peak %ld MiB; hash %016llx\n",
           contender->count, contender->total / TIMED_TICKS, contender->worst,
           usage.ru_maxrss / 1024, (unsigned long long)world_hash(contender->game->world));
    game_destroy(contender->game);
}

int main(int count, char **arguments) {
    if (count == 1 || count % 4 != 1)
        give_up("usage: bench_crowd (LEVEL.json SPAWNS.txt COUNT GAME)...");
    Names *names = names_create();
    LIST(Contender) all = {0};
    for (int i = 1; i < count; i += 4)
        list_push(&all, make_contender(&arguments[i], names));
    for (int tick = 0; tick < TIMED_TICKS; tick += TURN_TICKS)
        for (int i = 0; i < all.count; i++)
            take_turn(&all.items[i]);
    for (int i = 0; i < all.count; i++)
        finish(&all.items[i]);
    free(all.items);
    names_destroy(names);
    return 0;
}
