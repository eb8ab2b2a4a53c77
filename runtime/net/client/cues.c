#include "net/client/cues.h"
#include <stdlib.h>

/* How long past its tick a cued event may still turn up, before it is taken never to have been. */
enum { GRACE_TICKS = 12 };

static bool is_own(const SteppedTick *tick, ActorId actor) {
    return actor && (actor == tick->actors[0] || actor == tick->actors[1]);
}

static ActorId cause_of(const Event *event) {
    Value source = value_get(event->fields, "source");
    return source.type == VALUE_ACTOR ? source.actor : event->actor;
}

/* What an event is, without what a correction may change: places, amounts, whom a shot struck, and
   the id that the player's actor was given. */
static Hash key_of(const Event *event, const SteppedTick *tick) {
    static const char *const naming[] = {"name", "montage", "to", "what"};
    Hash key = hash_text(0, event->kind);
    for (int i = 0; i < COUNT_OF(naming); i++) {
        Value value = value_get(event->fields, naming[i]);
        key = hash_text(key, value.type == VALUE_TEXT ? value.text : NULL);
    }
    Value object = value_get(event->fields, "object");
    if (object.type == VALUE_OBJECT && (!event->actor || text_starts_with(event->kind, "trigger_")))
        key = hash_integer(key, object.object);
    return hash_integer(key, is_own(tick, event->actor) ? -1 : (int64_t)event->actor);
}

/* Like events pair off in order, except that two different presses never cause the same one. */
static int find_foreseen(const Cues *cues, Hash key, int64_t press) {
    int found = -1;
    for (int i = 0; i < cues->foreseen.count; i++) {
        const Foreseen *foreseen = &cues->foreseen.items[i];
        if (foreseen->claimed || foreseen->key != key)
            continue;
        if (press && foreseen->press == press)
            return i;
        if (found < 0 && !(press && foreseen->press))
            found = i;
    }
    return found;
}

/* Whether it is news. */
static bool add_own(Cues *cues, const Event *event, const SteppedTick *tick) {
    Foreseen seen = {key_of(event, tick), tick->press, event->tick, .claimed = true};
    int index = find_foreseen(cues, seen.key, seen.press);
    if (index >= 0 && tick->confirmed)
        list_remove(&cues->foreseen, index);
    else if (index >= 0)
        cues->foreseen.items[index] = seen;
    else if (!tick->confirmed)
        list_push(&cues->foreseen, seen);
    return index < 0;
}

void cues_add_tick(Cues *cues, const World *world, const SteppedTick *tick) {
    for (int64_t number = tick->first_event; number < world->event_count; number++) {
        const Event *event = event_log_at(&world->host->events, number);
        bool is_theirs = !is_own(tick, cause_of(event));
        if (is_theirs ? !tick->confirmed : !add_own(cues, event, tick))
            continue;
        if (is_theirs && tick->holds)
            list_push(&cues->held, event_copy(event));
        else
            list_push(&cues->waiting, event_copy(event));
    }
}

void cues_rewind(Cues *cues, int64_t confirmed_tick) {
    int kept = 0;
    for (int i = 0; i < cues->foreseen.count; i++) {
        Foreseen foreseen = cues->foreseen.items[i];
        bool lasts = foreseen.claimed || foreseen.tick + GRACE_TICKS > confirmed_tick;
        foreseen.was_claimed = foreseen.claimed;
        foreseen.claimed = false;
        if (lasts)
            cues->foreseen.items[kept++] = foreseen;
    }
    cues->foreseen.count = kept;
}

void cues_resume(Cues *cues, int64_t confirmed_tick) {
    for (int i = 0; i < cues->foreseen.count; i++) {
        Foreseen *foreseen = &cues->foreseen.items[i];
        foreseen->claimed = foreseen->was_claimed && foreseen->tick > confirmed_tick;
    }
}

void cues_release(Cues *cues, int64_t shown_tick) {
    int kept = 0;
    for (int i = 0; i < cues->held.count; i++) {
        Event *event = cues->held.items[i];
        if (event->tick <= shown_tick)
            list_push(&cues->waiting, event);
        else
            cues->held.items[kept++] = event;
    }
    cues->held.count = kept;
}

void cues_clear_waiting(Cues *cues) {
    while (cues->waiting.count > 0)
        free(cues->waiting.items[--cues->waiting.count]);
}

void cues_free(Cues *cues) {
    cues_release(cues, INT64_MAX);
    cues_clear_waiting(cues);
    free(cues->held.items);
    free(cues->waiting.items);
    free(cues->foreseen.items);
    *cues = (Cues){0};
}
