/* A loop is a log that ends with the stretch. Each save cuts the log at the loop's start and lays
   the stretch down again after one reload, so a pass depends only on the newest files. */
#include "timeline/history/timeline_private.h"
#include <stdlib.h>

void loop_note_tick(Timeline *timeline) {
    Looping *loop = timeline->loop;
    const World *world = timeline->game->world;
    if (world->tick != loop->shown.first_tick + loop->path.count)
        return;
    const Actor *actor = actor_find(world, world->players[0].actor);
    list_push(&loop->path, actor ? (PathPoint){actor->entity.position, actor->entity.yaw, true}
                                 : (PathPoint){0});
}

static bool path_is_whole(const Looping *loop) {
    return loop->path.count > loop->shown.last_tick - loop->shown.first_tick;
}

static void keep_path_as_ghost(Looping *loop) {
    Path spare = loop->shown.ghost;
    loop->shown.ghost = loop->path;
    loop->path = (Path){spare.items, 0, spare.capacity};
}

/* Passes under the same files are alike, so a path is taken once for each save. */
void loop_begin_pass(Timeline *timeline) {
    Looping *loop = timeline->loop;
    ScriptError error;
    if (!loop->saved && path_is_whole(loop))
        keep_path_as_ghost(loop);
    loop->shown.pass++;
    travel_to(timeline, loop->shown.first_tick, SIZE_MAX, &error);
    travel_arrive(timeline);
    loop_note_tick(timeline);
}

bool loop_reload(Timeline *timeline, Generation *generation, Problems *problems) {
    Looping *loop = timeline->loop;
    LogCursor here = timeline->cursor;
    travel_back(timeline, &loop->start);
    if (!timeline_lay_tape(timeline, generation, &loop->tape, problems)) {
        travel_back(timeline, &here);
        return false;
    }
    if (path_is_whole(loop))
        keep_path_as_ghost(loop);
    loop->path.count = 0;
    loop->saved = true;
    loop_begin_pass(timeline);
    return true;
}

static void free_loop(Looping *loop) {
    input_log_free(&loop->tape);
    free(loop->path.items);
    free(loop->shown.ghost.items);
    free(loop);
}

void timeline_end_loop(Timeline *timeline) {
    if (timeline->loop)
        free_loop(timeline->loop);
    timeline->loop = NULL;
    timeline->keyframes.pinned_offset = 0;
}

/* The stretch as it was played is the first ghost. */
static Looping *mark_stretch(Timeline *timeline, int64_t first_tick, int64_t last_tick) {
    Looping *loop = memory_alloc(sizeof *loop);
    *loop = (Looping){.shown = {.first_tick = first_tick, .last_tick = last_tick},
                      .start = timeline->cursor,
                      .tape = timeline_take_tape(timeline, last_tick)};
    timeline->keyframes.pinned_offset = loop->start.offset;
    keyframes_add(&timeline->keyframes, timeline->game, &loop->start);
    Looping *other = timeline->loop;
    timeline->loop = loop;
    ScriptError error;
    for (int64_t tick = first_tick; tick <= last_tick; tick++) {
        if (!travel_to(timeline, tick, SIZE_MAX, &error))
            break;
        loop_note_tick(timeline);
    }
    timeline->loop = other;
    keep_path_as_ghost(loop);
    travel_back(timeline, &loop->start);
    return loop;
}

bool timeline_loop(Timeline *timeline, int64_t first_tick, int64_t last_tick, Problems *problems) {
    first_tick = (int64_t)greater((double)first_tick, (double)timeline_first_tick(timeline));
    last_tick = last_tick < timeline->log.end.tick ? last_tick : timeline->log.end.tick;
    if (first_tick >= last_tick) {
        problems_add(problems, "a loop must end after it starts, within what has been played");
        return false;
    }
    LogCursor here = timeline->cursor;
    ScriptError error;
    Looping *loop = NULL;
    if (travel_to(timeline, first_tick, SIZE_MAX, &error))
        loop = mark_stretch(timeline, first_tick, last_tick);
    else
        problems_add(problems, "%s", error.message);
    if (!loop || !timeline_lay_tape(timeline, timeline->newest, &loop->tape, problems)) {
        if (loop)
            free_loop(loop);
        timeline->keyframes.pinned_offset = timeline->loop ? timeline->loop->start.offset : 0;
        travel_back(timeline, &here);
        return false;
    }
    if (timeline->loop)
        free_loop(timeline->loop);
    timeline->loop = loop;
    loop_begin_pass(timeline);
    return true;
}

const Loop *timeline_current_loop(const Timeline *timeline) {
    return timeline->loop ? &timeline->loop->shown : NULL;
}
