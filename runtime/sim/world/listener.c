#include "sim/world/listener.h"
#include "sim/world/world.h"
#include <assert.h>

/* Where the kind's audience is, or belongs. */
static int place_of(const World *world, Name kind) {
    int low = 0, high = world->audiences.count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (strcmp(world->audiences.items[middle]->kind, kind) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static Audience *audience_of(const World *world, Name kind) {
    int at = place_of(world, kind);
    bool found = at < world->audiences.count && world->audiences.items[at]->kind == kind;
    return found ? world->audiences.items[at] : NULL;
}

void listeners_tell(World *world, int64_t number) {
    const Event *event = event_log_at(&world->host->events, number);
    const Audience *audience = audience_of(world, event->kind);
    for (int i = 0; audience && i < audience->listeners.count; i++) {
        Listener *listener = audience->listeners.items[i];
        if (listener && listener->first_event <= number) {
            world->caller = listener->owned.owner;
            world->host->scripts->event_heard(world, listener, event);
            world->caller = NULL;
        }
    }
}

static Audience *add_audience(World *world, Name kind) {
    Audience *audience = arena_alloc(world->host->arena, sizeof *audience);
    audience->kind = kind;
    int at = place_of(world, kind);
    arena_insert(world->host->arena, &world->audiences, at, audience);
    return audience;
}

static void end_listener(World *world, Owned *owned) {
    (void)world;
    Listener *listener = (Listener *)owned;
    assert(listener->audience->listeners.items[listener->index] == listener);
    listener->audience->listeners.items[listener->index] = NULL;
}

void listener_begin(World *world, Listener *listener, Owner *owner, ScriptRef script) {
    owned_begin(&listener->owned, end_listener, owner, script);
    listener->first_event = world->event_count;
    world->listeners_begun++;
    Audience *audience = audience_of(world, listener->kind);
    listener->audience = audience ? audience : add_audience(world, listener->kind);
    listener->index = listener->audience->listeners.count;
    arena_push(world->host->arena, &listener->audience->listeners, listener);
}

/* Returns how many are left. */
static int compact_audience(Audience *audience) {
    int kept = 0;
    for (int i = 0; i < audience->listeners.count; i++) {
        Listener *listener = audience->listeners.items[i];
        if (listener) {
            listener->index = kept;
            audience->listeners.items[kept++] = listener;
        }
    }
    return audience->listeners.count = kept;
}

void listeners_compact(World *world) {
    assert(world->hold_depth == 0);
    int kept = 0;
    for (int i = 0; i < world->audiences.count; i++) {
        Audience *audience = world->audiences.items[i];
        if (compact_audience(audience) > 0) {
            world->audiences.items[kept++] = audience;
        } else {
            arena_free_list(world->host->arena, &audience->listeners);
            arena_free(world->host->arena, audience, sizeof *audience);
        }
    }
    world->audiences.count = kept;
}
