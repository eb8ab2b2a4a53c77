#include "tools/live/profiler.h"
#include "platform/clock.h"
#include <limits.h>
#include <stdlib.h>

#define REFRESH_SECONDS 0.5
enum { HOOKS_ON_SCREEN = 14 };

void profiler_follow(Profiler *profiler, Game *game) {
    Generation *generation = game && profiler->on ? game->generation : NULL;
    if (generation != profiler->generation) {
        profile_clear(&profiler->profile);
        generation_release(profiler->generation);
        profiler->generation = generation ? generation_retain(generation) : NULL;
        free(profiler->table);
        profiler->table = NULL;
    }
    if (game)
        script_set_profile(game->script, generation ? &profiler->profile : NULL);
}

const char *profiler_table(Profiler *profiler, bool at_once) {
    double now = clock_seconds();
    bool stale = at_once || !profiler->table || now > profiler->table_time + REFRESH_SECONDS;
    if (profiler->generation && stale) {
        free(profiler->table);
        profiler->table =
            profile_text(&profiler->profile, &profiler->generation->sources, HOOKS_ON_SCREEN);
        profiler->table_time = now;
    }
    return profiler->table;
}

void profiler_finish(Profiler *profiler, Game *game) {
    if (profiler->generation) {
        char *table = profile_text(&profiler->profile, &profiler->generation->sources, INT_MAX);
        puts(table);
        free(table);
    }
    profiler->on = false;
    profiler_follow(profiler, game);
}
