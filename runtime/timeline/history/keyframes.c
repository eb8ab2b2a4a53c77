#include "timeline/history/keyframes.h"
#include <stdlib.h>

size_t keyframes_bytes(const Keyframes *keyframes, const Generation *in_use) {
    size_t bytes = 0;
    const Generation *previous = NULL;
    for (int i = 0; i < keyframes->list.count; i++) {
        const Snapshot *snapshot = &keyframes->list.items[i].snapshot;
        bytes += keyframes->list.items[i].bytes;
        if (snapshot->generation != previous && snapshot->generation != in_use)
            bytes += snapshot->generation->bytes;
        previous = snapshot->generation;
    }
    return bytes;
}

/* The one whose loss leaves the smallest gap for the chance of a seek into it; or -1. A seek is
   taken to be as likely a drag to anywhere as a move from `cursor` by some seconds or minutes. So
   gaps grow in proportion to their distance, but only up to an even spacing. */
static int least_missed(const Keyframes *keyframes, const LogCursor *cursor) {
    enum { SCALES = 8 }; /* about the logarithm of a play's length, which balances the two */
    const Keyframe *items = keyframes->list.items;
    int best = -1, last = keyframes->list.count - 1;
    double least = INFINITY;
    double anywhere = SCALES / (double)(items[last].cursor.tick - items[0].cursor.tick + 1);
    for (int i = 1; i < last; i++) {
        double gap = (double)(items[i + 1].cursor.tick - items[i - 1].cursor.tick);
        double nearby = 1 / (double)(llabs(items[i].cursor.tick - cursor->tick) + TICK_RATE);
        double loss = gap * (nearby + anywhere);
        size_t offset = items[i].cursor.offset;
        if (loss < least && offset != keyframes->pinned_offset && offset != cursor->offset) {
            least = loss;
            best = i;
        }
    }
    return best;
}

static int index_at(const Keyframes *keyframes, int64_t tick, size_t offset) {
    int index = keyframes->list.count - 1;
    while (index > 0 && (keyframes->list.items[index].cursor.tick > tick ||
                         keyframes->list.items[index].cursor.offset > offset))
        index--;
    return index;
}

/* After a change to what comes before `index`, which may be the end. */
static void weigh(Keyframes *keyframes, int index) {
    Keyframe *items = keyframes->list.items;
    if (index < keyframes->list.count)
        items[index].bytes =
            arena_image_bytes(&items[index].snapshot.image,
                              index ? &items[index - 1].snapshot.image : &(ArenaImage){0});
}

static void thin(Keyframes *keyframes, const Game *game, const LogCursor *cursor) {
    size_t least = keyframes->least_heaps * arena_used(game->host.arena);
    size_t budget = keyframes->budget > least ? keyframes->budget : least;
    while (keyframes_bytes(keyframes, game->generation) > budget) {
        int dropped = least_missed(keyframes, cursor);
        if (dropped < 0)
            break;
        snapshot_free(&keyframes->list.items[dropped].snapshot);
        list_remove(&keyframes->list, dropped);
        weigh(keyframes, dropped);
    }
}

void keyframes_add(Keyframes *keyframes, const Game *game, const LogCursor *cursor) {
    int before = index_at(keyframes, cursor->tick, cursor->offset);
    if (before >= 0 && keyframes->list.items[before].cursor.offset == cursor->offset)
        return;
    Keyframe keyframe = {.cursor = *cursor};
    game_save(game, &keyframe.snapshot);
    list_push(&keyframes->list, keyframe);
    Keyframe *place = &keyframes->list.items[before + 1];
    memmove(place + 1, place, (size_t)(keyframes->list.count - before - 2) * sizeof *place);
    *place = keyframe;
    weigh(keyframes, before + 1);
    weigh(keyframes, before + 2);
    thin(keyframes, game, cursor);
}

const Keyframe *keyframes_find(const Keyframes *keyframes, int64_t tick, size_t offset) {
    return &keyframes->list.items[index_at(keyframes, tick, offset)];
}

void keyframes_cut(Keyframes *keyframes, size_t offset) {
    while (keyframes->list.count &&
           keyframes->list.items[keyframes->list.count - 1].cursor.offset > offset)
        snapshot_free(&keyframes->list.items[--keyframes->list.count].snapshot);
}

void keyframes_free(Keyframes *keyframes) {
    keyframes_cut(keyframes, 0);
    free(keyframes->list.items);
}
