#include "tools/monkey/shrink.h"
#include <stdlib.h>

enum { PLAIN_CHOICES = 8 };

typedef struct {
    Moves *best;
    Trial *trial;
    void *context;
    bool improved, exhausted;
} Shrinker;

/* Takes over the candidate, and keeps it if it still fails. */
static bool attempt(Shrinker *shrinker, Moves candidate) {
    TrialOutcome outcome =
        shrinker->exhausted ? TRIAL_GIVE_UP : shrinker->trial(shrinker->context, &candidate);
    shrinker->exhausted = outcome == TRIAL_GIVE_UP;
    if (outcome != TRIAL_FAILS_ALIKE) {
        moves_free(&candidate);
        return false;
    }
    moves_free(shrinker->best);
    *shrinker->best = candidate;
    return shrinker->improved = true;
}

static Moves without_run(const Moves *moves, int first, int count) {
    Moves rest = {.ticks = moves->ticks};
    for (int i = 0; i < moves->list.count; i++)
        if (i < first || i >= first + count)
            list_push(&rest.list, moves->list.items[i]);
    return rest;
}

static void drop_kinds(Shrinker *shrinker) {
    const Moves *best = shrinker->best;
    for (int kind = MOVE_CHOICE; kind >= MOVE_PRESS; kind--) {
        Moves rest = {.ticks = best->ticks};
        for (int i = 0; i < best->list.count; i++)
            if ((int)best->list.items[i].kind != kind)
                list_push(&rest.list, best->list.items[i]);
        if (rest.list.count < best->list.count)
            attempt(shrinker, rest);
        else
            moves_free(&rest);
    }
}

static void drop_runs(Shrinker *shrinker) {
    const Moves *best = shrinker->best;
    for (int size = best->list.count; size > 0; size = size == 3 ? 2 : size / 2)
        for (int first = 0; first < best->list.count && !shrinker->exhausted;)
            if (!attempt(shrinker, without_run(best, first, size)))
                first += size;
}

/* The gap before the move at `index`; or, past the last move, before the end. */
static int gap_before(const Moves *moves, int index) {
    int from = index > 0 ? moves->list.items[index - 1].tick : 1;
    return (index < moves->list.count ? moves->list.items[index].tick : moves->ticks) - from;
}

static Moves brought_forward(const Moves *moves, int index, int ticks) {
    Moves sooner = moves_copy(moves);
    for (int i = index; i < sooner.list.count; i++)
        sooner.list.items[i].tick -= ticks;
    sooner.ticks -= ticks;
    return sooner;
}

static void close_gaps(Shrinker *shrinker) {
    const Moves *best = shrinker->best;
    for (int i = 0; i <= best->list.count; i++)
        for (int step = gap_before(best, i); step > 0 && i <= best->list.count;)
            if (step > gap_before(best, i) || !attempt(shrinker, brought_forward(best, i, step)))
                step /= 2;
}

static bool attempt_change(Shrinker *shrinker, int index, int amount, int pitch) {
    if (index >= shrinker->best->list.count)
        return false;
    const Move *move = &shrinker->best->list.items[index];
    if (move->amount == amount && move->pitch == pitch)
        return false;
    Moves changed = moves_copy(shrinker->best);
    changed.list.items[index].amount = amount;
    changed.list.items[index].pitch = pitch;
    return attempt(shrinker, changed);
}

static void lower_choice(Shrinker *shrinker, int index, int choice) {
    for (int lower = 1; lower < choice && lower <= PLAIN_CHOICES; lower++)
        if (attempt_change(shrinker, index, lower, 0))
            return;
}

/* Holds become taps or shorter, axes go all the way, aims become level, and choices small. */
static void make_plainer(Shrinker *shrinker) {
    for (int i = 0; i < shrinker->best->list.count; i++) {
        Move move = shrinker->best->list.items[i];
        if (move.kind == MOVE_AIM)
            attempt_change(shrinker, i, move.amount, 0);
        else if (move.kind == MOVE_CHOICE)
            lower_choice(shrinker, i, move.amount);
        else if (move.kind == MOVE_AXIS)
            attempt_change(shrinker, i, ((move.amount > 0) - (move.amount < 0)) * AXIS_STEPS, 0);
        else if (!attempt_change(shrinker, i, 0, 0))
            attempt_change(shrinker, i, move.amount / 2, 0);
    }
}

void shrink(Moves *moves, Trial *trial, void *context) {
    Shrinker shrinker = {moves, trial, context, .improved = true};
    drop_kinds(&shrinker);
    while (shrinker.improved && !shrinker.exhausted) {
        shrinker.improved = false;
        drop_runs(&shrinker);
        close_gaps(&shrinker);
        make_plainer(&shrinker);
    }
}
