#include "timeline/timeline.h"
#include <stdlib.h>

enum { SNAPSHOT_INTERVAL = 30 };

struct Timeline {
    Game *game;
    Snapshot snapshot;
    TickInput inputs[SNAPSHOT_INTERVAL]; /* since the snapshot */
    int input_count;
};

static void take_snapshot(Timeline *timeline) {
    game_save(timeline->game, &timeline->snapshot);
    timeline->input_count = 0;
}

Timeline *timeline_create(Game *game) {
    Timeline *timeline = memory_alloc(sizeof *timeline);
    timeline->game = game;
    take_snapshot(timeline);
    return timeline;
}

void timeline_destroy(Timeline *timeline) {
    snapshot_free(&timeline->snapshot);
    free(timeline);
}

/* A tick that once passed close to the time limit may fail this time; play then stops earlier. */
static void go_back(Timeline *timeline) {
    Game *game = timeline->game;
    ScriptError error;
    game->quiet = true;
    game_restore(game, &timeline->snapshot);
    for (int i = 0; i < timeline->input_count; i++) {
        if (game_step(game, &timeline->inputs[i], &error) != SCRIPT_OK) {
            game_restore(game, &timeline->snapshot);
            timeline->input_count = 0;
        }
    }
    game->quiet = false;
    game->events_presented = game->world->event_count;
}

bool timeline_step(Timeline *timeline, const TickInput *input, ScriptError *error) {
    if (game_step(timeline->game, input, error) != SCRIPT_OK) {
        go_back(timeline);
        return false;
    }
    timeline->inputs[timeline->input_count++] = *input;
    if (timeline->input_count == SNAPSHOT_INTERVAL)
        take_snapshot(timeline);
    return true;
}

bool timeline_reload(Timeline *timeline, Generation *generation, Problems *problems) {
    if (!game_reload(timeline->game, generation, problems))
        return false;
    take_snapshot(timeline);
    return true;
}
